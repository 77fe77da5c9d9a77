"""Which acts an export writes, given what was asked for and what is in its place already."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bdlaw import Corpus
from bdlaw.exports.documents import FILE_FOR_EACH_ACT
from bdlaw.exports.manifest import manifest
from bdlaw.exports.view import ExportView
from bdlaw.exports.writing import EarlierManifest
from bdlaw.model.errors import InputError
from bdlaw.model.place import Place, Since


def require_updatable(
    path: Path,
    earlier: EarlierManifest,
    name: str,
    is_folder: bool,
    since: str | None,
    acts: Sequence[str],
    living: bool,
) -> None:
    """A file that is named for some acts, with no `since`, is simply to be written anew."""
    if is_folder and earlier.format != name:
        raise InputError(f"{path} holds an export as {earlier.format}. Choose another folder.")
    if (is_folder or since) and earlier.fields.get("only_living", False) != living:
        how = "without" if living else "with"
        raise InputError(f"{path} holds an export {how} --living. Choose another place.")
    is_whole_table = name not in FILE_FOR_EACH_ACT and earlier.is_whole and not earlier.only_acts
    if acts and is_whole_table and (is_folder or since):
        raise InputError(
            f"{path} holds the whole corpus, which --act would replace by a part."
            " Choose another place."
        )


def select(
    corpus: Corpus,
    name: str,
    as_of: str | None,
    since: Since | None,
    acts: Sequence[str],
    living: bool,
    earlier: EarlierManifest | None,
) -> tuple[ExportView, dict[str, Any]]:
    """A view of the acts to write, and the manifest."""
    whole = ExportView(corpus.library(as_of), living=living)
    selection: dict[str, Any] = {"only_living": True} if living else {}
    if named := {corpus.reading(act).act.act_id for act in acts}:
        whole = whole.narrowed_to(named)
        selection["only_acts"] = sorted(named)
    view = whole
    if since:
        selection["since"] = str(since)
    if since and name != "audit":  # the log only grows, so its increment is its later entries
        if isinstance(since, Place) and not since.holds_for(named):
            since = Place(since.day)  # nothing is known of the acts that its export left out
        increment = whole.increment(since)
        in_whole = {entry.act_id for entry in whole.each_in_queue()}
        written = increment.written & in_whole
        ended = increment.written & whole.left_out
        removed = ended & named if named else ended | increment.removed
        # An increment never takes the place of the export that it is to bring up to date.
        if earlier and earlier.format == name and (earlier.is_whole or earlier.act_files):
            selection["updated_in_place"] = True
            if name not in FILE_FOR_EACH_ACT:
                written = in_whole  # so that it is still right to delete these and load the rows
        else:
            view = whole.narrowed_to(written)
        selection |= {"delete": sorted(written | removed), "removed": sorted(removed)}
    next_since = whole.place().only_for(named) if as_of is None else None
    return view, manifest(view, whole, name, next_since) | selection
