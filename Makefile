# Each target does its own set-up, in .venv. That needs a package index once.
PYTHON ?= python3
BIN := .venv/bin
# The tests start many processes, and each would otherwise compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help install demo crawl test lint wheel-check messages axe

help:
	@echo 'make demo              crawl and deliver a sample site of invented acts, offline'
	@echo 'make crawl ACTS=11,26  crawl the real site (ARGS="-a pace=auto" adds options)'
	@echo 'make install           only set up .venv'
	@echo 'make test, make lint, make wheel-check, make messages, make axe'

$(BIN)/pip:
	@command -v $(PYTHON) >/dev/null || { echo 'bdlaw needs Python 3.11 or newer, and $(PYTHON) was not found. Use make PYTHON=...'; exit 2; }
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { echo 'bdlaw needs Python 3.11 or newer. Use make PYTHON=python3.11'; exit 2; }
	@$(PYTHON) -m venv .venv || { echo 'Python lacks its venv module. On Debian or Ubuntu: apt install python3-venv'; exit 2; }

pip_install = @echo 'Installing into .venv ...'; $(BIN)/pip install -q --disable-pip-version-check -e '$(1)' || { echo 'The install failed. It needs a package index, once.'; exit 2; }

.venv/installed: pyproject.toml | $(BIN)/pip
	$(call pip_install,.)
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(call pip_install,.[dev])
	@touch $@ .venv/installed

install: .venv/installed

demo: .venv/installed
	@$(BIN)/bdlaw demo

crawl: .venv/installed
	$(BIN)/scrapy crawl bdlaw $(if $(ACTS),-a 'acts=$(ACTS)') $(ARGS)

# Most tests wait on a crawl that is being polite, so there are more processes than cores.
test: .venv/installed-dev
	$(BIN)/pytest -n 5 --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# For the tests of accessibility, which are skipped without it.
axe: | $(BIN)/pip
	npm install --silent --no-save --no-package-lock --prefix .venv axe-core@4

# Brings the Bengali catalogue up to date with the code. Then fill in its empty entries.
messages: .venv/installed-dev
	$(BIN)/pybabel -q extract -F babel.cfg --no-default-keywords -k 'say say_count:1,2 storable' \
		--no-location --ignore-dirs 'cli demo' -o .venv/messages.pot bdlaw
	$(BIN)/pybabel -q update -i .venv/messages.pot -o bdlaw/web/locale/bn.po -l bn \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap

wheel-check: .venv/installed-dev
	PYTHON=$(BIN)/python bash .ci/check-install
