"""Answers that are lists, as plain text. Each item has its own source and warnings."""

from collections.abc import Iterable, Sequence

from bdlaw import CheckedCitation, CheckedDocument, Corpus, DefinedTerm, FoundHit, Provenance
from bdlaw.mcp_server.pages import Answer
from bdlaw.mcp_server.reading import source_line
from bdlaw.render import plain
from bdlaw.text.display import counted
from bdlaw.text.folding import one_line

_DEFINITIONS_AT_ONCE = 10
_CHANGES_AT_ONCE = 20


def _item(title: str, about: Provenance, warnings: Iterable[str], text: str = "") -> str:
    lines = [title, source_line(about), *(f"WARNING: {warning}" for warning in warnings)]
    return "\n".join([*lines, text]).rstrip() + "\n"


def _range(noun: str, offset: int, shown: int, total: int) -> str:
    if shown == total:
        return f"{counted(total, noun)}."
    if not shown:
        return f"There are only {counted(total, noun)}, so none is at offset={offset}."
    told = f"{counted(total, noun)}; these are {offset + 1} to {offset + shown}."
    if offset + shown < total:
        told += f" For the next ones, call again with offset={offset + shown}."
    return told


def hits(corpus: Corpus, query: str, limit: int, offset: int) -> Answer:
    found = corpus.findings(query, limit=limit, offset=offset)
    head = [_range("hit", offset, len(found.hits), found.total)]
    if found.advice:
        head.append(f"WEAK: {found.advice}")
    if found.translated:
        pairs = (f"{term} = {', '.join(others)}" for term, others in found.translated.items())
        head.append(f"Translated: {'; '.join(pairs)}")
    return Answer(head, [*found.notes], [_hit(hit, found.notes) for hit in found.hits])


def _hit(hit: FoundHit, said_above: Sequence[str]) -> str:
    title = f"{hit.citation}: {hit.heading}" if hit.heading else hit.citation
    title = plain.with_unofficial_title(
        title, hit.unofficial_title if hit.language == "bn" else None
    )
    if hit.file:
        title += f" ({hit.file.describe()})"
    if hit.key:
        more = f'get_section("act {hit.act_id} section {hit.key}")'
    else:
        more = f'get_contents("{hit.act_id}")'
    text = f"Extract: {one_line(hit.snippet)}\n" if hit.snippet else ""
    warnings = [warning for warning in hit.warnings if warning not in said_above]
    return _item(title, hit, warnings, f"{text}Read: {more}")


def definitions(corpus: Corpus, term: str, act: str | None, offset: int) -> Answer:
    found = corpus.define(term, act=act)
    shown = found[offset : offset + _DEFINITIONS_AT_ONCE]
    head = [_range("definition", offset, len(shown), len(found))]
    if not found:
        head.append("`find` looks in all the text.")
        if similar := corpus.similar_terms(term):
            head.append(f"Defined terms with those letters: {'; '.join(similar)}")
    doubt = corpus.resolve(act).note if act else None
    return Answer(head, [doubt] if doubt else [], [_definition(one) for one in shown])


def _definition(found: DefinedTerm) -> str:
    clause = found.clause if found.clause.startswith("(") else ""
    scope = plain.scope_in_words(found.scope)
    title = f"{found.citation}{clause}, {scope}"
    if found.translated:
        title += " (it defines a translation of the term)"
    return _item(title, found, found.warnings, found.text)


def changes(corpus: Corpus, since: str | None, offset: int) -> Answer:
    shown = corpus.changes(since, limit=_CHANGES_AT_ONCE, offset=offset)
    head = [
        f"Since {since or '30 days ago'}. A date is the day of effect, or else it says 'Seen'.",
        _range("change", offset, len(shown), corpus.count_changes(since)),
    ]
    blocks = []
    for change in shown:
        about = corpus.about(change.act_id)
        blocks.append(_item(change.describe(), about, about.warnings))
    return Answer(head, blocks=blocks)


def checked(corpus: Corpus, text: str) -> Answer:
    document = CheckedDocument(text=text, citations=corpus.check_citations(text))
    citations = document.citations
    if not citations:
        return Answer(["No citation of an act was found in the text."])
    head = [f"{document.summary} Those that fail come first.", *document.limits]
    # In order of act, so that each is read once however the text goes back and forth.
    citations.sort(
        key=lambda citation: (not citation.fails, citation.status == "found", citation.act_id or 0)
    )
    return Answer(head, blocks=[_checked(corpus, citation) for citation in citations])


def _checked(corpus: Corpus, citation: CheckedCitation) -> str:
    title = f"{citation.status.upper()}, line {citation.line}: {citation.text}"
    if citation.act_id is None:
        return "\n".join([title, *citation.notes]) + "\n"
    about = corpus.about(citation.act_id, citation.key)
    title += f"\n{about.citation}: {citation.heading or ''}".removesuffix(": ")
    return _item(title, about, citation.notes)
