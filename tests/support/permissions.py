"""Makes file permissions bind a test's own child process, also when the tests run as root."""

import ctypes
import os

_PR_CAPBSET_DROP = 24
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1, 2


def as_ordinary_user():
    """This process gives up root's right to ignore permissions, also for programs that it runs."""
    if os.geteuid() != 0:
        return
    libc = ctypes.CDLL(None, use_errno=True)
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    held = (ctypes.c_uint32 * 6)()  # it begins with the effective set and the permitted set
    _check(libc.capget(header, held))
    for capability in (_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH):
        _check(libc.prctl(_PR_CAPBSET_DROP, capability, 0, 0, 0))
        held[0] &= ~(1 << capability)
        held[1] &= ~(1 << capability)
    _check(libc.capset(header, held))


def _check(result):
    if result:
        raise OSError(ctypes.get_errno(), "cannot give up a capability")


def run(cli, *words, status=0):
    return cli.finish(cli.start(*words, ordinary=True), status)


def make_read_only(folder):
    for path in (*folder.rglob("*"), folder):
        path.chmod(0o555 if path.is_dir() else 0o444)
