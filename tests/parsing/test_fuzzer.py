"""The fuzzer runs outside CI, so this sees to it that it still starts."""

import importlib

from tests.support.acts import ROOT


def test_every_target_of_the_fuzzer_takes_its_first_seed(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    fuzz = importlib.import_module("fuzz")
    for use, seeds in fuzz.TARGETS.values():
        use("\n\n".join(each[0] for each in seeds))  # a refusal would fail here, as a crash does
