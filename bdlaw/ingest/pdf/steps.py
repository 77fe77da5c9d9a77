"""Runs each step of the reading in a process of its own, under limits of time and memory."""

import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from bdlaw.model import limits
from bdlaw.model.errors import InputError, KilledProcessError, MissingExtraError
from bdlaw.model.pdf import FailureReason, PdfError, PdfPage

PAGES_A_STEP = 20  # of a text layer; the limits of time and memory are for so many
_PACKAGE_PARENT = Path(__file__).parents[3]


class ReadingStep(NamedTuple):
    sha256: str
    path: Path
    pages: list[int]
    by_ocr: bool = False


class StepResult(BaseModel):
    page_count: int = 0
    pages: list[PdfPage] = []
    reason: FailureReason | None = None
    detail: str = ""


def require_extra() -> None:
    if not all(map(importlib.util.find_spec, ("pdfplumber", "pypdfium2"))):
        raise MissingExtraError("Reading PDFs", "pdf")


def require_tesseract() -> None:
    cure = "On Debian or Ubuntu: apt-get install tesseract-ocr tesseract-ocr-ben"
    if not shutil.which("tesseract"):
        raise InputError(f"OCR needs the program tesseract, which is not on the PATH. {cure}")
    said = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True)
    if lacking := sorted({"ben", "eng"} - set(said.stdout.split())):
        raise InputError(f"Tesseract lacks the language {' and '.join(lacking)}. {cure}")


class StepRunner:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._is_closed = False

    def run(self, step: ReadingStep) -> StepResult:
        seconds, memory = limits.PDF_STEP_SECONDS, limits.PDF_MEMORY_BYTES
        asked = step._asdict() | {"path": str(step.path), "seconds": seconds, "memory": memory}
        with self._start() as process:
            try:
                answer, said = process.communicate(json.dumps(asked).encode(), timeout=seconds)
            except subprocess.TimeoutExpired:
                _kill(process)
                detail = f"the pages from {step.pages[0]} on took more than {seconds} s"
                raise PdfError("out_of_time", detail) from None
            finally:
                with self._lock:
                    self._running.discard(process)
        if process.returncode == 1:  # it answers for all that a file can cause, so this is ours
            cause = said.decode(errors="replace").strip().rpartition("\n")[2]
            raise KilledProcessError(f"The process that reads PDFs failed: {cause}")
        if process.returncode:
            # pdfium aborts when it is refused memory, and the system kills when it has none.
            is_memory = process.returncode in (-6, -9)
            detail = f"its reader ended with status {process.returncode}, from page {step.pages[0]}"
            raise PdfError("out_of_memory" if is_memory else "damaged", detail)
        result = StepResult.model_validate_json(answer)
        if result.reason:
            raise PdfError(result.reason, result.detail)
        return result

    def _start(self) -> subprocess.Popen[bytes]:
        path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(_PACKAGE_PARENT)]))
        with self._lock:
            if self._is_closed:
                raise InterruptedError
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bdlaw.ingest.pdf.child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": path},
                start_new_session=True,  # so that Ctrl-C is no failure of the file
            )
            self._running.add(process)
            return process

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._running:
                _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With the Tesseract that it may have started."""
    with suppress(ProcessLookupError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()
