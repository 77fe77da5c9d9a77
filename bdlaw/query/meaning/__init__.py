"""Finding by meaning. Of these modules, `encoder` and `vectors` need the extra `semantic`."""

import importlib.util

from bdlaw.model.errors import MissingExtraError

_PACKAGES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")


def require_extra() -> None:
    if not all(map(importlib.util.find_spec, _PACKAGES)):
        raise MissingExtraError("Finding by meaning", "semantic")
