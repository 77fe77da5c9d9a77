import io

import pytest

from bdlaw.inputs.text_files import read_prose
from bdlaw.model import limits
from bdlaw.model.errors import InputError
from bdlaw.query.names.known_laws import NAMES_FILE, own_names


def prose(data):
    return read_prose(io.BytesIO(data), limits.CHECKED_TEXT_BYTES)


def test_text_saved_from_a_terminal_loses_its_colours():
    assert prose(b"\x1b[1;32mSection 7\x1b[0m applies") == "Section 7 applies"


def test_a_text_to_check_is_read_up_to_its_limit():
    assert len(prose(b"a" * limits.CHECKED_TEXT_BYTES)) == limits.CHECKED_TEXT_BYTES
    with pytest.raises(InputError, match="The input is over the limit of 1 MB"):
        prose(b"a" * (limits.CHECKED_TEXT_BYTES + 1))


def test_a_names_file_over_its_limit_is_refused(tmp_path):
    (tmp_path / NAMES_FILE).write_bytes(b"\n" * (limits.NAMES_FILE_BYTES + 1))
    with pytest.raises(InputError, match=r"names\.txt is over the limit of 1 MB"):
        own_names(tmp_path)
