"""Cuts an answer into pages that are small enough for a model's context."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from bdlaw.model.errors import InputError
from bdlaw.text.display import counted, printable

# In UTF-8. A Bengali letter takes three bytes, and also more of a context than an English one.
PAGE_BYTES = 16_000
_HEAD_BYTES = 5_000
_NOTICE_BYTES = 400  # kept free for the lines that tell of a cut


@dataclass
class Answer:
    head: list[str]  # what is answered, and from where; every page repeats it
    warnings: list[str] = field(default_factory=list)  # every page repeats these too
    blocks: list[str] = field(default_factory=list)  # one is cut only if it fills a page alone

    def page(self, number: int) -> str:
        head, other_warnings = self._head()
        room = PAGE_BYTES - _NOTICE_BYTES - _size(head)
        pages = _packed([*other_warnings, *map(printable, self.blocks)], room)
        if number > len(pages):
            raise InputError(f"There is no page {number}: this has {counted(len(pages), 'page')}.")
        body = pages[number - 1].strip("\n")
        if len(pages) == 1:
            return f"{head}\n\n{body}".rstrip()
        place = f"page {number} of {len(pages)}"
        if number == len(pages):
            ending = f"[This was {place}, the last.]"
        else:
            ending = f"[Cut after {place}. For more, call this tool again with page={number + 1}.]"
        return f"{head}\n[This answer is long, and this is only {place}.]\n\n{body}\n\n{ending}"

    def _head(self) -> tuple[str, list[str]]:
        """The head with the warnings that fit in it, and the warnings that do not."""
        head = shortened("\n".join(self.head), _HEAD_BYTES)
        warnings = [printable(f"WARNING: {text}") for text in dict.fromkeys(self.warnings)]
        while warnings and _size(head) + _size(warnings[0]) < _HEAD_BYTES:
            head += "\n" + warnings.pop(0)
        if warnings:
            head += f"\nWARNING: {len(warnings)} more stand before the text, from page 1 on."
        return head, warnings


def shortened(text: str, size: int = PAGE_BYTES) -> str:
    """For a text that has no further pages, such as an error's."""
    text = printable(text)
    if _size(text) <= size:
        return text
    return _start(text, size - _NOTICE_BYTES) + "\n[Cut short.]"


def _size(text: str) -> int:
    return len(text.encode())


def _start(text: str, size: int) -> str:
    """As much as fits, up to a line's end, or else a word's, where that leaves at least half."""
    start = text.encode()[:size].decode(errors="ignore")
    for boundary in ("\n", " "):
        if (at := start.rfind(boundary)) >= len(start) // 2:
            return start[: at + 1]
    return start


def _pieces(block: str, size: int) -> Iterator[str]:
    while _size(block) > size:
        start = _start(block, size)
        yield start
        block = block[len(start) :]
    yield block


def _packed(blocks: Iterable[str], size: int) -> list[str]:
    """There is always a first page."""
    pages = [""]
    for block in blocks:
        if _size(block) >= size:  # it has to be cut anyway, so it starts on the page in hand
            pages += _pieces(pages.pop() + block + "\n", size)
        elif _size(pages[-1]) + _size(block) < size:
            pages[-1] += block + "\n"
        else:
            pages.append(block + "\n")
    return pages
