"""Files, their pages and tables, and official English sections, laid out for a terminal."""

from collections.abc import Iterator

from bdlaw.cli.effect_layout import width
from bdlaw.corpus import ActFile, EnglishSection, InputError, InternalView, Provision
from bdlaw.model.hints import command
from bdlaw.model.pdf import FROZEN_LABEL, OCR_LABEL, PdfPage, PdfTable
from bdlaw.render import plain


def file_list(files: list[ActFile]) -> Iterator[str]:
    if files:
        yield "Files"
    for file in files:
        where = file.file or file.url or ""
        yield f"  {file.number}. {file.kind_name}: {file.title}  {where}".rstrip()
        yield f"     {file.describe()}"
    if readable := [file for file in files if file.methods]:
        first = readable[0]
        yield f"  Read one: {command('files')} {first.act_id} {first.number} --page 1"


def pages(file: ActFile, shown: list[PdfPage]) -> Iterator[str]:
    yield f"{file.kind_name}: {file.title}  {file.file}"
    yield f"{file.describe()}. {FROZEN_LABEL}"
    for page in shown:
        yield f"\n--- Page {page.page} ({page.method}) ---"
        if page.method == "ocr":
            yield f"[{OCR_LABEL}]"
        elif page.remark:
            yield f"[{page.remark}]"
        if page.text:
            yield page.text


def tables(shown: list[PdfTable]) -> Iterator[str]:
    for table in shown:
        more = "" if table.last_page == table.first_page else f" to {table.last_page}"
        yield f"\n--- Table on page {table.first_page}{more} ---"
        yield from (" | ".join(cell or "" for cell in row) for row in table.rows)
    if not shown:
        yield "No ruled table was found. Any other table is in the text of its page."


def require_language(
    view: InternalView, act_id: int, provisions: list[Provision], language: str | None
) -> dict[str, str | None]:
    """Raises unless all that `show` was asked for is there in it. Returns the English headings."""
    if language in (None, view.acts[act_id].language if act_id in view.acts else None):
        return {}
    if language == "bn":
        raise InputError(f"Act {act_id} is in English, and has no Bengali sections here.")
    text = view.english(view.reading(act_id))
    if text.source is None:
        raise InputError(text.why_not())
    if lacking := [provision.section for provision in provisions if not provision.english]:
        raise InputError(text.why_not(lacking[0]))
    return {key: section.heading for key, section in text.paired.items()}


def english(section: EnglishSection) -> Iterator[str]:
    yield f"\n{section.label}: page {section.page} of {section.file}"
    yield from (plain.wrapped(f"Warning: {warning}", width()) for warning in section.warnings)
    yield ""
    for is_table, lines in section.blocks():
        yield from lines if is_table else (plain.wrapped(line, width()) for line in lines)
