import gc
import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock
from hypothesis import settings

from bdlaw.crawling.retry.browser import find_chromium
from bdlaw.demo.site import sample_sources
from bdlaw.ingest.embedding import DEFAULT_MODEL
from bdlaw.ingest.importing import import_folder
from bdlaw.store.folder import Store
from tests.support import forks
from tests.support.acts import FIXTURES, bring_in, copy_into
from tests.support.commands import Commands
from tests.support.servers import TestSite

pytest.register_assert_rewrite("tests.support.readback")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
settings.load_profile("seeded")

_OUTER_ENVIRONMENT = dict(os.environ)


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Crawls keep their ledger of requests in the home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def no_certificates(tmp_path_factory):
    """No test reaches an outside host, and each Worker's client would load every authority."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("SSL_CERT_FILE", raising=False)
        patch.setenv("SSL_CERT_DIR", str(tmp_path_factory.mktemp("certificates")))
        yield


def pytest_collection_modifyitems(items):
    """Importing the real archives is the longest step, so it begins first."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/real/"))


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk all that the tests have imported
    gc.set_threshold(20_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    forks.require_server()  # one for all workers


@pytest.fixture
def bench(tmp_path):
    from tests.support.parts import Bench  # Scrapy is slow to import

    yield (made := Bench(tmp_path / "data"))
    made.close()


@pytest.fixture
def site():
    with TestSite() as running:
        yield running


@pytest.fixture
def cli(tmp_path, site):
    commands = Commands(tmp_path, site.url)
    yield commands
    commands.end_all()


@pytest.fixture(scope="session")
def empty_folder(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("empty") / "data")
    store.db.close()
    return store.folder


@pytest.fixture
def store(tmp_path, empty_folder):
    """The same store that `cli` works on. Copying an empty one is quicker than making it."""
    if not (tmp_path / "data" / "bdlaw.sqlite3").exists():
        shutil.copytree(empty_folder, tmp_path / "data", dirs_exist_ok=True)
    return Store(tmp_path / "data")


@pytest.fixture(scope="session")
def samples_file(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("samples") / "data")
    bring_in(store, sample_sources(), "2025-01-01")
    store.db.close()
    return store.folder / "bdlaw.sqlite3"


@pytest.fixture
def samples(store, samples_file):
    """`store`, with the sample acts as they were imported once for all tests."""
    copy_into(store, samples_file)
    return store


@pytest.fixture
def all_fixtures(samples):
    import_folder(samples, FIXTURES / "pages", "2025-01-01")
    return samples


@pytest.fixture(scope="session")
def chromium():
    if (path := find_chromium(os.environ.get("BDLAW_CHROMIUM"))) is None:
        hint = "needs Chromium: `apt install chromium`, or set BDLAW_CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(hint)
    return path


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory, worker_id):
    """The default model, from the hub, once for all workers. Only CI must be able to reach that."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "model"
    # A process of its own has the machine's certificates, which these tests otherwise do without.
    fetch = (
        "import sys, huggingface_hub as hub;"
        " hub.snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=sys.argv[3:])"
    )
    files = ["tokenizer.json", "onnx/model_quantized.onnx"]
    with FileLock(folder.with_suffix(".lock")):
        if not all((folder / file).exists() for file in files):
            command = [sys.executable, "-c", fetch, DEFAULT_MODEL, folder, *files]
            done = subprocess.run(command, env=_OUTER_ENVIRONMENT, capture_output=True, text=True)
            if done.returncode:
                why = f"needs {DEFAULT_MODEL} from the hub: {done.stderr[-200:]}"
                (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    return folder


@pytest.fixture(scope="session")
def outer_environment():
    """As it was before the tests took away the home folder and the certificates."""
    return _OUTER_ENVIRONMENT
