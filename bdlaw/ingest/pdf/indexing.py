"""Derives the index of PDFs from what was read of them. It opens no PDF, and needs no extra."""

from contextlib import suppress

from bdlaw.model.errors import StoreError
from bdlaw.parsing.structure.translation import read_translation
from bdlaw.store.folder import Store


def finish(store: Store, sha256: str) -> None:
    """Find the sections of a file, if all its pages have been read."""
    pages = store.pdf_texts.pages(sha256)
    if len(pages) == store.pdf_texts.progress(sha256).page_count:
        translation = read_translation(pages)
        with store.db.transaction():
            store.pdf_index.put_translation(sha256, translation)


def index_all(store: Store) -> None:
    """Fill the tables, which are new and empty."""
    for sha256 in store.pdf_texts.hashes():
        with suppress(StoreError):  # `verify` names a damaged one
            store.pdf_index.put_pages(sha256, store.pdf_texts.pages(sha256))
            finish(store, sha256)
