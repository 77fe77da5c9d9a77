"""What `check` gives. docs/checking.md describes each field."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, get_args

from pydantic import BaseModel

from bdlaw.model.act import Act, Section
from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.naming import law_name
from bdlaw.text.message import Message, joined, say, say_count, verbatim

# From the best to the worst.
CitationStatus = Literal["found", "unchecked", "doubtful", "misquoted", "repealed", "unknown"]
_STATUSES: tuple[CitationStatus, ...] = get_args(CitationStatus)
_FOOTNOTE = re.compile(r"\[\^(\w?\d+)\]:")
STATUS_WORDS: dict[CitationStatus, Message] = {
    "found": say("found"),
    "unchecked": say("unchecked"),
    "doubtful": say("doubtful"),
    "misquoted": say("misquoted"),
    "repealed": say("repealed"),
    "unknown": say("unknown"),
}
_WHAT_FOUND_MEANS = say(
    "Found means that it is in the corpus, and that nothing was seen against its quotations or its"
    " subject. The text may still be wrong about what it means."
)


class Meant(BaseModel):
    """A provision that the text may have meant."""

    act_id: int
    key: str | None
    citation: str
    heading: str | None

    @classmethod
    def of(cls, act: Act, section: Section) -> "Meant":
        return cls(
            act_id=act.act_id, key=section.key, citation=act.cite(section), heading=section.heading
        )

    def describe(self, without: str = "") -> Message:
        """`without` is a start of the citation that need not be said again."""
        cited = self.citation.removeprefix(without)
        return law_name(
            f"{cited} ({self.heading})" if self.heading else cited, self.act_id, self.key
        )


class WordsDiffer(BaseModel):
    quoted: str  # empty for words that were left out with no mark
    enacted: str  # empty for words that were put in

    def describe(self) -> Message:
        quoted, enacted = verbatim(self.quoted), verbatim(self.enacted)
        if not quoted:
            return say("leaves out “{enacted}”", enacted=enacted)
        if not enacted:
            return say("adds “{quoted}”", quoted=quoted)
        return say("has “{quoted}” for “{enacted}”", quoted=quoted, enacted=enacted)


class Quotation(BaseModel):
    """Words that the text quotes from a provision."""

    words: str
    start: int  # in the text that was checked
    end: int
    is_right: bool = False
    differences: list[WordsDiffer] = []  # none, if the provision has nothing like these words
    stood_on: str | None = None  # the last day on which an earlier text is known to have had them


class CheckedCitation(BaseModel, WithWarnings):
    text: str
    line: int
    page: int | None = None  # if the text has form feeds, as that of a PDF does
    footnote: str | None = None  # the label of the footnote that it is in
    start: int = 0  # in characters of the text that was checked
    end: int = 0
    status: CitationStatus
    exists: bool | None  # None where that cannot be told
    act_id: int | None = None
    title: str | None = None
    provision: str | None = None  # as it is cited
    key: str | None = None
    heading: str | None = None
    quotations: list[Quotation] = []
    meant: list[Meant] = []
    caveats: list[Caveat] = []  # of its section, or else of its act
    notes: list[Message] = []  # what was found out, and then the messages of its caveats

    @classmethod
    def at(cls, source: str, start: int, end: int, words: str) -> "CheckedCitation":
        """Before it has been looked up."""
        line = 1 + (source.count("\n", 0, start) or source.count("\r", 0, start))
        page = 1 + source.count("\f", 0, start) if "\f" in source else None
        note = _FOOTNOTE.match(source, source.rfind("\n", 0, start) + 1)
        place = {
            "line": line,
            "page": page,
            "footnote": note and note[1],
            "start": start,
            "end": end,
        }
        return cls(text=words, status="unknown", exists=False, **place)

    @property
    def fails(self) -> bool:
        return self.status in ("unknown", "repealed", "misquoted")

    @property
    def findings(self) -> list[Message]:
        """The notes, without the caveats."""
        return [note for note in self.notes if note not in self.warnings]

    @property
    def place(self) -> Message:
        if self.page:
            return say("page {number}", number=self.page)
        if self.footnote:
            return say("footnote {number}", number=self.footnote)
        return say("line {number}", number=self.line)

    def lower_to(self, status: CitationStatus, *why: Message) -> None:
        """A status that is worse already stays."""
        self.status = max(self.status, status, key=_STATUSES.index)
        self.notes += why


class CheckedDocument(BaseModel):
    text: str  # as it was read from the file
    citations: list[CheckedCitation]

    @property
    def status(self) -> CitationStatus:
        """The worst of them. A text with no citation is not vouched for."""
        return _worst(self.citations) if self.citations else "unchecked"

    @property
    def summary(self) -> Message:
        counts = Counter(citation.status for citation in self.citations)
        each = [
            say("{number} {status}", number=counts[status], status=words)
            for status, words in STATUS_WORDS.items()
            if counts[status]
        ]
        if not each:
            return say("No citation found.")
        return say_count(
            "{count:,} citation: {each}.",
            "{count:,} citations: {each}.",
            len(self.citations),
            each=joined(each, ", "),
        )

    @property
    def limits(self) -> list[Message]:
        return [_WHAT_FOUND_MEANS] if any(c.status == "found" for c in self.citations) else []

    def worst_first(self) -> list[tuple[int, CheckedCitation]]:
        """Each with its number in `citations`."""
        return sorted(enumerate(self.citations), key=lambda pair: -_STATUSES.index(pair[1].status))

    def pieces(self) -> Iterator[tuple[str, CitationStatus | None, list[int]]]:
        """The text, cut at each citation and misquotation, with the numbers of the citations."""
        marks = []
        for number, citation in enumerate(self.citations):
            marks.append((citation.start, citation.end, number))
            marks += [(q.start, q.end, number) for q in citation.quotations if not q.is_right]
        done = 0
        spans: list[tuple[int, int, list[int]]] = []
        for start, end, number in sorted(marks):
            if spans and start < spans[-1][1]:
                first, last, numbers = spans.pop()
                spans.append((first, max(end, last), [*numbers, number]))
            else:
                spans.append((start, end, [number]))
        for start, end, numbers in spans:
            yield self.text[done:start], None, []
            yield self.text[start:end], _worst([self.citations[n] for n in numbers]), numbers
            done = end
        yield self.text[done:], None, []


def _worst(citations: list[CheckedCitation]) -> CitationStatus:
    return max((citation.status for citation in citations), key=_STATUSES.index)
