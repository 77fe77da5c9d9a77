"""Finding by meaning. Of these modules, `encoder` and `vectors` need the extra `semantic`."""

import importlib.util

from bdlaw.model.errors import MissingExtraError
from bdlaw.query.names.catalogue import Catalogue

_PACKAGES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")


def require_extra() -> None:
    if not all(map(importlib.util.find_spec, _PACKAGES)):
        raise MissingExtraError("Finding by meaning", "semantic")


def acts_to_embed(catalogue: Catalogue) -> set[int]:
    """An amending act's sections mean little without the act that they change."""
    return {act.act_id for act in catalogue.acts.values() if not act.amending}
