"""An act's pages to a checked act, with any doubt that the pages leave."""

from collections.abc import Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from bdlaw.model import page_warnings
from bdlaw.model.act import Act
from bdlaw.model.capture import SavedPage
from bdlaw.model.failures import Fault, Reason
from bdlaw.model.urls import PageKind
from bdlaw.parsing.act import parse_act
from bdlaw.parsing.markup.check import check
from bdlaw.parsing.markup.contents import Contents, read_contents
from bdlaw.parsing.markup.page import CONTAINER, ROW, Page, decode_page
from bdlaw.parsing.markup.renamed import sign_of_renamed_markup
from bdlaw.text.display import counted

# Of the saved acts, one has a note without a marker, and none has two.
_MOST_UNMARKED_NOTES = 2
# An act that keeps less than this share of its rows has been cut short, and not amended.
CUT_SHORT_BELOW = 2 / 3


@dataclass
class ParsedPages:
    act: Act
    in_broader_container: bool
    doubt: Fault | None  # why the act, though true to its page, may not be the whole law


def contents_of(page: Page, act_id: int) -> Contents:
    page.require_no_error()
    page.require_whole()
    page.require_own(PageKind.CONTENTS, act_id)
    return read_contents(page.html)


def ready_page(saved: SavedPage, act_id: int, threshold: int = 0) -> Page:
    """The saved full-text or print page, if it is a whole page of this act."""
    page = Page.read(saved.body)
    page.require_act(threshold, broad=True)
    page.require_own(saved.kind, act_id)
    return page


def parse_pages(act_id: int, page: Page, contents: Contents | None) -> ParsedPages:
    """Parse and check a page that is ready."""
    selector, container = page.container(broad=True)
    if contents and contents.masthead.is_of_another_act_than(page.masthead()):
        detail = f"the contents page is of {contents.title[:100]!r}, and the text of another act"
        raise Fault(Reason.WRONG_ACT, detail)
    act = parse_act(act_id, container, contents)
    check(act, page.html, selector)
    doubt = _renamed_markup(act, container, contents) or _missing_rows(act, container, contents)
    return ParsedPages(act, in_broader_container=selector != CONTAINER, doubt=doubt)


def parse_saved_pages(act_id: int, pages: Sequence[SavedPage], threshold: int = 0) -> ParsedPages:
    """An act's text page, and its contents page if that follows."""
    page = ready_page(pages[0], act_id, threshold)
    contents = contents_of(Page.read(pages[1].body), act_id) if pages[1:] else None
    return parse_pages(act_id, page, contents)


def rows_differ(full_text: Page, print_page: Page) -> Fault | None:
    """Both pages have the same rows, so either is a witness to the other."""
    in_text, in_print = (len(page.tree.css(ROW)) for page in (full_text, print_page))
    if in_text == in_print:
        return None
    return Fault(
        Reason.ROWS_MISMATCH,
        f"the site disagrees with itself: the print page has {counted(in_print, 'row')},"
        f" and the text has {in_text}",
    )


def lacks_rows_of(full_text: Page, saved_print_page: bytes) -> Fault | None:
    """The two may have been saved on different days, so only a large loss counts."""
    row_class = ROW.rpartition(".")[2]
    in_print = decode_page(saved_print_page).count(row_class)  # far quicker than parsing it
    if full_text.html.count(row_class) >= CUT_SHORT_BELOW * in_print:
        return None
    return rows_differ(full_text, Page.read(saved_print_page))


def _renamed_markup(act: Act, container: LexborNode, contents: Contents | None) -> Fault | None:
    sign = sign_of_renamed_markup(act, container)
    if sign is None and contents and contents.has_unread_files:
        sign = "its contents page links files under no known heading"
    if sign is None:
        return None
    act.warnings.append(page_warnings.RENAMED_MARKUP.format(sign=sign))
    return Fault(Reason.CONTENT_SELECTOR_MISMATCH, f"the markup has changed: {sign}")


def _missing_rows(act: Act, container: LexborNode, contents: Contents | None) -> Fault | None:
    """The contents page is the witness. Without one, the page's own notes are."""
    if act.cross_checked:
        return None
    if contents:
        listed = counted(len(contents.lines), "row")
        return Fault(
            Reason.ROWS_MISMATCH,
            f"the site disagrees with itself: the contents page lists {listed},"
            f" and the text has {len(container.css(ROW))}",
        )
    if not act.sections:
        detail = "the page has no rows, and no repeal notice"
        return None if act.repealed or act.lapse_line else Fault(Reason.ROWS_MISMATCH, detail)
    last_marked = max((anchor.note for anchor in act.anchors()), default=0)
    beyond = sum(note.number > last_marked for note in act.notes)
    if beyond <= _MOST_UNMARKED_NOTES:
        return None
    detail = f"its last {beyond} notes belong to rows that it does not have"
    act.warnings.append(page_warnings.LOST_END.format(notes=beyond))
    return Fault(Reason.ROWS_MISMATCH, f"the page has lost its end: {detail}")
