"""A BatchRetry entity, from JSON or from arguments."""

import json
from collections.abc import Mapping

from pydantic import ValidationError

from bdlaw.inputs.queue_text import read_acts
from bdlaw.model.batch_retry import BatchRetry
from bdlaw.model.errors import InputError

_REQUIRED = ("batchId", "retryAttempt", "failedItems", "retryStrategy", "retryReason")
# The entity's own platform sends these along.
_FOREIGN = ("attachEntity", "calculationNodesTags", "responseTimeoutMs", "processParamId")
_ITEM_KEYS = ("act_id", "actId", "itemId", "id", "url")


def batch_retry_of(fields: Mapping[str, object]) -> BatchRetry:
    try:
        return BatchRetry.model_validate({k: v for k, v in fields.items() if v is not None})
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:10])
        raise InputError("; ".join(problems)) from None


def read_batch_retry(text: str, name: str, origin: str) -> BatchRetry:
    try:
        entity = json.loads(text)
    except RecursionError:
        raise InputError(f"{name} is nested too deeply to be a BatchRetry entity.") from None
    except ValueError as error:
        raise InputError(f"{name} is not valid JSON: {error}") from None
    if not isinstance(entity, dict):
        raise InputError(f"{name} must hold one JSON object, a BatchRetry entity.")
    if missing := [field for field in _REQUIRED if entity.get(field) is None]:
        raise InputError(f"{name} lacks {', '.join(missing)}.")
    if not isinstance(entity["failedItems"], list):
        raise InputError(f"{name}: failedItems must be a list of act ids or URLs.")
    try:
        acts = read_acts(",".join(_item(item) for item in entity["failedItems"]), origin)
        fields = {key: value for key, value in entity.items() if key not in _FOREIGN}
        return batch_retry_of(fields | {"failedItems": acts})
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _item(item: object) -> str:
    if isinstance(item, dict):
        item = next((item[key] for key in _ITEM_KEYS if key in item), None)
    if not isinstance(item, str | int | float):
        raise InputError(f"each of failedItems must be an id, a URL, or have one of {_ITEM_KEYS}")
    return str(item)
