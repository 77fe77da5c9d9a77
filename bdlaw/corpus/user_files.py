"""Files that users hand in."""

import re
from pathlib import Path

from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.parsing.decoding import decode_file
from bdlaw.parsing.queue_text import Listed, read_queue_file


def read_text_file(path: Path, limit: int) -> str:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {limit // limits.MB} MB.")
    # Pasted from a chat or a wiki, the text may still have its code fence around it.
    return re.sub(r"(?m)^```\w*(?=\r?$)", "", decode_file(data, str(path)))


def acts_in_file(path: Path, origin: str) -> Listed:
    return read_queue_file(read_text_file(path, limits.QUEUE_FILE_BYTES), str(path), origin)
