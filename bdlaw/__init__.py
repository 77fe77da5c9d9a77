"""The Laws of Bangladesh as a checked corpus. docs/python.md shows how to read it.

>>> import bdlaw
>>> with bdlaw.open("data") as corpus:
...     print(corpus.section("Penal Code", "302").text)
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bdlaw.corpus import (
        Act,
        ActChange,
        ActFile,
        BdlawError,
        CheckedCitation,
        Citation,
        Citer,
        Corpus,
        DefinedTerm,
        Diff,
        Effect,
        EnglishSection,
        Event,
        FileText,
        Findings,
        FoundHit,
        Hit,
        InputError,
        Provision,
        Section,
        Source,
        Standing,
        Status,
        StoreError,
        Summary,
        TextOn,
        open,
        parse,
    )

__version__ = "0.1.0"
__all__ = [
    "Act",
    "ActChange",
    "ActFile",
    "BdlawError",
    "CheckedCitation",
    "Citation",
    "Citer",
    "Corpus",
    "DefinedTerm",
    "Diff",
    "Effect",
    "EnglishSection",
    "Event",
    "FileText",
    "Findings",
    "FoundHit",
    "Hit",
    "InputError",
    "Provision",
    "Section",
    "Source",
    "Standing",
    "Status",
    "StoreError",
    "Summary",
    "TextOn",
    "open",
    "parse",
]

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        """The names load on first use, so that `import bdlaw` and `bdlaw --help` are quick."""
        if name not in __all__:
            raise AttributeError(f"module 'bdlaw' has no attribute {name!r}")
        from bdlaw import corpus

        return getattr(corpus, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
