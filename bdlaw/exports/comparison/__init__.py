"""A comparison as a file to send on: HTML, Word or Excel."""

from pathlib import Path

from bdlaw import Comparison
from bdlaw.exports.comparison import excel, html, word
from bdlaw.exports.writing import new_file
from bdlaw.model.errors import InputError

WRITERS = {".html": html.write, ".docx": word.write, ".xlsx": excel.write}


def write_comparison(comparison: Comparison, path: Path) -> None:
    if (write := WRITERS.get(path.suffix.lower())) is None:
        raise InputError(f"The file's name must end in {', '.join(WRITERS)}; got {path.name!r}.")
    with new_file(path) as file:
        write(comparison, file)
