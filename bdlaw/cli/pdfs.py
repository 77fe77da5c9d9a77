"""`read-pdfs` and `files`."""

from typing import Annotated

import typer

from bdlaw.cli import file_layout
from bdlaw.cli.common import (
    Json,
    chosen_store,
    filled_corpus,
    progress_bar,
    require_queue,
    say,
    say_json,
)
from bdlaw.cli.reading import Act, act_option
from bdlaw.ingest.pdf import reading
from bdlaw.ingest.pdf.steps import require_extra
from bdlaw.inputs.queue_text import file_kinds, page_numbers
from bdlaw.model.act_lists import act_names
from bdlaw.model.errors import Exit, InputError
from bdlaw.model.hints import command, crawl_command
from bdlaw.text.display import counted

Pages = Annotated[str | None, typer.Option("--pages", "--page", help="Such as 3, or 1-5,9.")]


def read_pdfs(
    acts: Annotated[list[str] | None, typer.Argument(help="Only these acts' files.")] = None,
    kinds: Annotated[
        str | None, typer.Option("--kind", help="Only schedules, translations, gazettes or other.")
    ] = None,
    ocr: Annotated[bool, typer.Option("--ocr", help="Tesseract reads unreadable pages.")] = False,
    ocr_pages: Annotated[str | None, typer.Option(help="OCR of only these: 1-5,9.")] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Read failed files and text layers again. OCR stays.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="By default, all cores.")] = None,
    as_json: Json = False,
) -> None:
    """Read the stored PDFs page by page. It goes on where it stopped, and works beside a crawl."""
    require_extra()
    options = reading.ReadOptions(
        act_ids=_act_ids(acts or []),
        kinds=None if kinds is None else file_kinds(kinds, "--kind must be"),
        ocr=ocr or ocr_pages is not None,
        ocr_pages=None if ocr_pages is None else page_numbers(ocr_pages),
        again=again,
        jobs=jobs,
    )
    with progress_bar("Reading pages") as progress:
        report = reading.read_pdfs(require_queue(chosen_store()), options, progress)
    if as_json:
        say_json(report)
    elif not report.files:
        fetch = crawl_command("-a attachments=schedules,translations")
        say(f"No such PDF is stored. `{fetch}` fetches some, and `{command('import')}` takes them.")
    else:
        pages = report.pages
        say(*(f"Failed: act {f.act_id}: {f.url}: {f.reason}: {f.detail}" for f in report.failed))
        say(
            f"Read {counted(report.pages_read, 'page')}. Of {counted(report.files, 'file')},"
            f" {len(report.failed)} failed; {counted(pages['text_layer'], 'page')} with a sound"
            f" text layer, {pages['ocr']:,} by OCR, {pages['unreadable']:,} unreadable."
        )
        if pages["unreadable"] and not options.ocr:
            say(f"`{command('read-pdfs --ocr')}` reads the unreadable pages with Tesseract.")
        if report.failed:
            say(f"`{command('read-pdfs --again')}` tries the failed files again.")
    raise typer.Exit(Exit.INCOMPLETE if report.failed else Exit.DONE)


def _act_ids(names: list[str]) -> list[int]:
    if not names:
        return []
    with filled_corpus() as corpus:
        return [corpus.resolve(name).act_id for name in act_names(names)]


def files(
    act: Act,
    number: Annotated[int | None, typer.Argument(help="A file's number in the list.")] = None,
    pages: Pages = None,
    tables: Annotated[bool, typer.Option("--tables", help="Its ruled tables, as rows.")] = False,
    as_json: Json = False,
) -> None:
    """List an act's schedules and other files; or print the pages, or the tables, of one."""
    corpus = filled_corpus()
    act = act_option(corpus, act) or act
    if number is None:
        if pages or tables:
            raise InputError(f"Name a file by its number. `{command('files')} ACT` lists them.")
        listed = corpus.files(act)
        if as_json:
            say_json(listed)
        elif listed:
            say(*file_layout.file_list(listed))
        else:
            say("No file of it is known.")
        return
    text = corpus.file(act, number)
    if not text.pages:
        raise InputError(f"File {number} of act {text.file.act_id}: {text.file.describe()}.")
    wanted = page_numbers(pages) if pages else {page.page for page in text.pages}
    if wanted.isdisjoint(page.page for page in text.pages):
        raise InputError(f"File {number} has no such page. It has {text.file.describe()}.")
    shown = [t for t in text.tables if wanted.intersection(range(t.first_page, t.last_page + 1))]
    if as_json:
        say_json(shown if tables else [row for row in text.page_records() if row["page"] in wanted])
    elif tables:
        say(*file_layout.tables(shown))
    else:
        say(*file_layout.pages(text, [page for page in text.pages if page.page in wanted]))
