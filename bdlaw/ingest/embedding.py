"""`bdlaw embed`: makes the vectors of each act that lacks them. Each act is stored as it ends."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bdlaw.ingest.parallel import cores
from bdlaw.ingest.progress import Progress, no_progress
from bdlaw.model import limits
from bdlaw.model.errors import BdlawError, InputError
from bdlaw.model.hints import command
from bdlaw.query.library import Library
from bdlaw.query.meaning import acts_to_embed, require_extra
from bdlaw.query.meaning.passages import passages_of, recipe
from bdlaw.store.folder import Store
from bdlaw.store.meanings import ActVectors, StoredModel
from bdlaw.text.display import counted

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
# Where a model keeps its weights, the smallest first.
_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"


@dataclass
class EmbedReport:
    model: str
    acts: int  # that the index is for; an amending act is found by its words alone
    embedded: int = 0  # in this run


def embed(store: Store, name: str | None = None, progress: Progress = no_progress) -> EmbedReport:
    """With no model's name, the index keeps its own. It takes no lock, and works beside a crawl."""
    require_extra()
    from bdlaw.query.meaning.encoder import Encoder

    stored = store.meanings.model()
    model = stored if stored and not name else _fetched(name or DEFAULT_MODEL)
    encoder = Encoder(model)
    if model != stored:
        store.meanings.set_model(model)
    library, done = Library(store), store.meanings.sources(model)
    with store.db.snapshot():
        acts = sorted(acts_to_embed(library.catalogue))
        sources = {act_id: f"{store.index.document(act_id)} {recipe()}" for act_id in acts}
    store.meanings.remove(done.keys() - sources.keys())
    due = [act_id for act_id, source in sources.items() if done.get(act_id) != source]
    report = EmbedReport(model.name, len(sources))
    with ThreadPoolExecutor(cores()) as threads:
        for act_id in due:
            progress(report.embedded, len(due))
            reading = library.read(act_id)
            passages = list(passages_of(reading.act)) if reading else []
            vectors = b"".join(threads.map(encoder.packed, [text for _, text in passages]))
            keys = [key for key, _ in passages]
            store.meanings.put(model, sources[act_id], ActVectors(act_id, keys, vectors))
            report.embedded += 1
    return report


def keep_current(store: Store, progress: Progress = no_progress) -> str | None:
    """For the end of whatever stores acts, if there is an index. Gives a line to tell, if any."""
    try:
        report = embed(store, progress=progress) if store.meanings.model() else None
    except BdlawError as error:
        return f"The index of meanings is behind; `{command('embed')}` catches up. {error}"
    return f"Embedded {counted(report.embedded, 'act')}." if report and report.embedded else None


def _fetched(name: str) -> StoredModel:
    folder = Path(name).expanduser()
    tokenizer, weights = _in_folder(folder) if folder.is_dir() else _from_hub(name)
    if weights.stat().st_size > limits.MODEL_BYTES:
        raise InputError(f"{name} is over the limit of {limits.MODEL_BYTES // limits.MB} MB.")
    try:
        words, data = tokenizer.read_text("utf-8", "replace"), weights.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
    digest = hashlib.sha256(words.encode() + data).hexdigest()
    return StoredModel(digest, folder.resolve().name if folder.is_dir() else name, words, data)


def _in_folder(folder: Path) -> tuple[Path, Path]:
    weights = next((folder / file for file in _WEIGHTS if (folder / file).is_file()), None)
    if weights is None:
        raise InputError(f"{folder} has no model in ONNX form: none of {', '.join(_WEIGHTS)}.")
    return folder / _TOKENIZER, weights


def _from_hub(name: str) -> tuple[Path, Path]:
    from huggingface_hub import hf_hub_download, list_repo_files

    try:
        files = list_repo_files(name)
        if weights := next((file for file in _WEIGHTS if file in files), None):
            return Path(hf_hub_download(name, _TOKENIZER)), Path(hf_hub_download(name, weights))
    except Exception as error:  # of the hub, of HTTP or of the network
        cause = str(error).strip().partition("\n")[0][:200]
        raise InputError(
            f"{name!r} is no folder, and could not be fetched from the Hugging Face hub: {cause}"
        ) from None
    raise InputError(f"{name} has no model in ONNX form: none of {', '.join(_WEIGHTS)}.")
