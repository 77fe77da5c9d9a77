"""Real pages and checking tools, which are kept beside the checkout and are no part of it."""

import importlib.util
import sys
import tarfile

import pytest

from tests.support.acts import ROOT

SHARED = ROOT.parent / "shared"


def shared_file(name):
    if not (path := SHARED / name).is_file():
        pytest.skip(f"needs ../shared/{name}, which is not part of the project")
    return path


def tool(name):
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, shared_file(f"tools/{name}.py"))
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        exec(compile(spec.loader.get_source(name), spec.origin, "exec"), module.__dict__)
    return sys.modules[name]


def unpack(name, folder):
    with tarfile.open(shared_file(f"pages/{name}.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder / name
