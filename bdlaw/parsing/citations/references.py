"""Turns the laws and sections that a passage cites into its references."""

from bisect import bisect_right
from operator import attrgetter

from bdlaw.model.act import Act, Note, Section
from bdlaw.model.passage import Cited, Passage, Reference
from bdlaw.parsing.citations.columns import cited_in_columns
from bdlaw.parsing.citations.connectives import DEFINES_ALIAS
from bdlaw.parsing.citations.laws import Mention, find_laws
from bdlaw.parsing.citations.owners import Owner, Owners, Whose, same_law
from bdlaw.parsing.citations.provisions import CitedNumber, SectionCitation, find_citations
from bdlaw.parsing.structure.quotations import covers
from bdlaw.text.numbers import SectionIndex

_offset = attrgetter("offset")


def add_references(act: Act) -> list[list[Mention]]:
    """Add the references found in the words to the site's links.

    Returns the laws that each of the act's passages names.
    """
    finder = _ReferenceFinder(act)
    named = []
    for passage in act.passages():
        named.append(with_links(find_laws(passage.text), passage.references))
        finder.mark(passage, named[-1], find_citations(passage.text))
    return named


class _ReferenceFinder:
    """Marks the passages of one act, in page order, since "the said Act" carries over."""

    def __init__(self, act: Act) -> None:
        self._act = act
        self._sections = SectionIndex((s.key, s.number) for s in act.sections)
        self._said: dict[str, Mention] = {}
        # A note in a table of Penal Code offences is about that Code's sections (act 75).
        self._notes_on_foreign_text = {
            anchor.note
            for section in act.sections
            if section.anchors
            for span in (*section.tables, *section.quotations)
            for anchor in section.anchors
            if span.offset <= anchor.offset < span.end
        }

    def mark(
        self, passage: Passage, mentions: list[Mention], citations: list[SectionCitation]
    ) -> None:
        if mentions and isinstance(passage, Section):
            self._note_aliases(passage, mentions)
        found = [_name(mention) for mention in mentions if mention.act_id is None]
        if citations:
            foreign = isinstance(passage, Note) and passage.number in self._notes_on_foreign_text
            owners = Owners(self._act, self._sections, passage, mentions, self._said, foreign)
            for citation, owner in zip(citations, owners.of(citations), strict=True):
                found += self._numbers(citation.numbers, owner)
        for table in passage.tables:
            is_quoted = isinstance(passage, Section) and covers(passage.quotations, table.offset)
            for law, numbers in cited_in_columns(table, mentions):
                if law or not (is_quoted or self._act.amending):
                    found += self._numbers(numbers, law or Whose.THIS_ACT)
        if found:
            passage.references = sorted(passage.references + found, key=_offset)

    def _note_aliases(self, section: Section, mentions: list[Mention]) -> None:
        # A section that opens with another law's name ends what "the said Act" meant.
        if mentions[0].reach < 12 and mentions[0].act_id != self._act.act_id:
            self._said = {noun: m for noun, m in self._said.items() if same_law(m, mentions[0])}
        for mention in mentions:
            alias = DEFINES_ALIAS.match(section.text, mention.end)
            if alias and not covers(section.quotations, mention.start):
                self._said[alias[1]] = mention

    def _numbers(self, numbers: list[CitedNumber], owner: Owner) -> list[Reference]:
        references = []
        for index, cited in enumerate(numbers):
            after = numbers[index + 1 : index + 2]
            through = after[0].number if after and after[0].ends_range else None
            act_id = key = left = None
            if isinstance(owner, Mention):
                owner.section = owner.section or cited.number
                act_id, left = owner.act_id, Cited(owner.law, cited.number, through, cited.clauses)
            elif owner is Whose.THIS_ACT and (key := self._sections.find(cited.number)):
                act_id = self._act.act_id
                if through or cited.clauses:
                    left = Cited(None, cited.number, through, cited.clauses)
            length = cited.end - cited.start
            references.append(Reference(cited.start, length, act_id, key, "number", left))
        return references


def _name(mention: Mention) -> Reference:
    length = mention.end - mention.start
    return Reference(mention.start, length, None, None, "name", Cited(mention.law))


def with_links(mentions: list[Mention], links: list[Reference]) -> list[Mention]:
    """Give each mention the site's link that lies in it. A link in none is a mention too."""
    if not links:
        return mentions
    unread = []
    for link in links:
        at = bisect_right(mentions, link.end - 3, key=lambda mention: mention.end)
        if at < len(mentions) and mentions[at].start < link.end:
            mention = mentions[at]
            # The site links a title even where it is only the start of a longer one.
            if ((mention.law and mention.law.title_end) or 0) <= link.end:
                mention.act_id, mention.reach = link.act_id, min(mention.reach, link.offset)
        else:
            unread.append(Mention(link.offset, link.end, link.offset, None, link.act_id))
    return sorted(mentions + unread, key=lambda mention: mention.end) if unread else mentions
