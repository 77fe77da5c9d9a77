"""How pages and parsed acts are compressed in the store.

They are written with Zstandard. It is three times quicker than zlib's quickest level, and it
looks far enough back to see that an act holds its text twice, in sections and in `content_raw`.
Schema 1 used zlib, and a page stays as it was first stored, so both are read.
"""

import sys
import zlib

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LEVEL = 3  # level 5 saves a further tenth, and takes three times as long
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


def compress(content: bytes) -> bytes:
    return zstd.compress(content, _LEVEL)


def decompress(data: object) -> bytes | None:
    """The content of a stored value, or None if the value is damaged or missing."""
    if not isinstance(data, bytes):
        return None
    try:
        if data.startswith(_ZSTD_MAGIC):
            return zstd.decompress(data)
        return zlib.decompress(data)
    except (zstd.ZstdError, zlib.error):
        return None
