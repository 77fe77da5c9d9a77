"""Files, their pages and tables, and official English sections, laid out for a terminal."""

from collections.abc import Iterator

from bdlaw import ActFile, EnglishSection, FileText
from bdlaw.cli.caveat_layout import in_full, width
from bdlaw.model.hints import command
from bdlaw.model.pdf import PdfPage, PdfTable
from bdlaw.render import plain


def file_list(files: list[ActFile]) -> Iterator[str]:
    if files:
        yield "Files"
    for file in files:
        where = file.file or file.url or ""
        yield f"  {file.number}. {file.kind_name}: {file.title}  {where}".rstrip()
        yield f"     {file.describe()}"
        for schedule in file.schedules:
            yield f"     {schedule.name}: pages {schedule.first_page} to {schedule.last_page}"
    if readable := [file for file in files if file.methods]:
        first = readable[0]
        yield f"  Read one: {command('files')} {first.act_id} {first.number} --page 1"


def pages(text: FileText, shown: list[PdfPage]) -> Iterator[str]:
    file = text.file
    yield f"{file.kind_name}: {file.title}  {file.file}"
    yield f"{file.describe()}."
    yield from in_full(text.caveats)
    for page in shown:
        yield f"\n--- Page {page.page} ({page.method}) ---"
        yield from in_full(c for c in text.caveats_of(page) if c not in text.caveats)
        if page.remark and page.method != "ocr":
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


def english(section: EnglishSection) -> Iterator[str]:
    yield f"\n{section.label}: page {section.page} of {section.file}"
    yield from in_full(section.caveats)
    yield ""
    for is_table, lines, _ in section.blocks():
        yield from lines if is_table else (plain.wrapped(line, width()) for line in lines)
