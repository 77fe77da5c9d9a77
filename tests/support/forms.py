"""A slow test has a long form, and a quick one that guards the same behaviour."""

import os

import pytest

long_form = pytest.mark.skipif(
    not os.environ.get("BDLAW_LONG_TESTS"), reason="a long form; set BDLAW_LONG_TESTS=1"
)


def every_nth_act(step):
    """Gives a test `step`: its quick form takes every so many acts, and its long form all."""
    return pytest.mark.parametrize("step", [step, pytest.param(1, marks=long_form)])
