"""The Laws of Bangladesh as a checked corpus. docs/python.md shows how to read it.

>>> import bdlaw
>>> with bdlaw.open("data") as corpus:
...     print(corpus.section("Penal Code", "302").text)
"""

__version__ = "0.2.0"

from bdlaw.corpus import Corpus, open, parse
from bdlaw.model.act import Section
from bdlaw.model.answers.amended import AsAmended
from bdlaw.model.answers.caveats import ActWithCaveats as Act
from bdlaw.model.answers.caveats import Caveat, Provenance
from bdlaw.model.answers.effect import Effect
from bdlaw.model.answers.english import EnglishSection
from bdlaw.model.answers.life import Stage, Standing
from bdlaw.model.capture import Source, Summary
from bdlaw.model.errors import BdlawError, InputError, StoreError
from bdlaw.query.changes.answers import ActChange
from bdlaw.query.changes.diff import Diff
from bdlaw.query.changes.discrepancies import Discrepancy
from bdlaw.query.check.answers import CheckedCitation, CheckedDocument
from bdlaw.query.history.answers import ActOn, TextOn
from bdlaw.query.history.comparison import ComparedSection, Comparison, Wording
from bdlaw.query.history.timeline import Event
from bdlaw.query.names.citation import Citation
from bdlaw.query.provisions.attachments import ActFile, FileText
from bdlaw.query.provisions.cited_by import Citer
from bdlaw.query.provisions.provision import Provision
from bdlaw.query.search.act_list import ListedAct
from bdlaw.query.search.definitions import DefinedTerm
from bdlaw.query.search.exact import Hit
from bdlaw.query.search.find_hits import Findings, FoundHit
from bdlaw.query.status import Status

__all__ = [
    "Act",
    "ActChange",
    "ActFile",
    "ActOn",
    "AsAmended",
    "BdlawError",
    "Caveat",
    "CheckedCitation",
    "CheckedDocument",
    "Citation",
    "Citer",
    "ComparedSection",
    "Comparison",
    "Corpus",
    "DefinedTerm",
    "Diff",
    "Discrepancy",
    "Effect",
    "EnglishSection",
    "Event",
    "FileText",
    "Findings",
    "FoundHit",
    "Hit",
    "InputError",
    "ListedAct",
    "Provenance",
    "Provision",
    "Section",
    "Source",
    "Stage",
    "Standing",
    "Status",
    "StoreError",
    "Summary",
    "TextOn",
    "Wording",
    "open",
    "parse",
]
