"""Runs `bdlaw` as a user does, and measures the run."""

import os
import platform
import subprocess
import sys
import time
from typing import NamedTuple

# The measured command is started by this small process: a child inherits its parent's peak memory.
_STARTER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process

    def __str__(self):
        return f"{self.seconds:6.2f} s, {self.megabytes:3.0f} MB"


def bdlaw(data, *arguments, **environment):
    clean = {name: value for name, value in os.environ.items() if not name.startswith("BDLAW_")}
    # Nothing listens on port 9, so a benchmark cannot reach the real site by mistake.
    defaults = {"BDLAW_DATA_DIR": str(data), "BDLAW_BASE_URL": "http://127.0.0.1:9"}
    command = [
        sys.executable,
        "-S",
        "-c",
        _STARTER,
        sys.executable,
        "-m",
        "bdlaw",
        *map(str, arguments),
    ]
    started = time.perf_counter()
    done = subprocess.run(
        command, env=clean | defaults | environment, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"bdlaw {arguments} ended with {done.returncode}:\n{done.stderr}")
    unit = 1024 * 1024 if sys.platform == "darwin" else 1024
    return Measured(time.perf_counter() - started, int(done.stdout) / unit)


def machine():
    return f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
