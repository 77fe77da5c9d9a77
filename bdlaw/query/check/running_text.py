"""A text that is to be checked, as plain running text that leads back to what was written."""

import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate, chain

from bdlaw.parsing.citations.typed.in_text import KnownNames
from bdlaw.query.check.line_breaks import page_furniture, runs_on
from bdlaw.query.check.markup import plain_lines
from bdlaw.text.folding import fold
from bdlaw.text.titles import NAME_WORD

_LINE = re.compile(r"[^\r\n\f\v\u2028\u2029]*(?:\r\n|[\r\n\f\v\u2028\u2029]|\Z)")
_HYPHENATED = re.compile(r"[A-Za-z]- [a-z]")
_FOOTNOTE_MARK = re.compile(r"[”’\".,;।) ]{0,4}(\[\^\w{1,20}\])")
_MOST_WORDS_OF_MARKUP = 100  # in a row, as in the address of a link

Span = tuple[int, int]


class RunningText:
    """`text` has each paragraph, item of a list or row of a table on one line.

    Footnotes come last, so that none stands inside a sentence that goes on over the page.
    """

    def __init__(self, source: str, known: KnownNames) -> None:
        self.source = source
        self._lines = sorted(_LINE.finditer(source), key=lambda line: line[0].startswith("[^"))
        self._pieces = _joined(plain_lines([line[0] for line in self._lines]), known)
        self._starts = [0, *accumulate(map(len, self._pieces))]
        self._words_of = cache(self._paired_words)
        self.text = "".join(self._pieces)

    def _line_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def source_span(self, start: int, end: int) -> Span:
        """From the first of its words to the last, with a bracket that closes after that."""
        line = self._line_at(start)
        words = self._words_of(line)
        at = bisect_right(words, start, key=lambda pair: pair[0][1])
        first = words[at][1][0] if at < len(words) else self._lines[line].start()
        words = self._words_of(self._line_at(end - 1))
        at = bisect_right(words, end - 1, key=lambda pair: pair[0][0])
        last = words[at - 1][1][1] if at else first
        closes = self.text[end - 1] == ")" and self.source.startswith(")", last)
        return first, max(first, last + closes)

    def _paired_words(self, line: int) -> list[tuple[Span, Span]]:
        """Where each word of a line is in `text`, and where in `source`."""
        written = list(NAME_WORD.finditer(self.source, *self._lines[line].span()))
        folded = [fold(word[0]) for word in written]
        pairs, at = [], 0
        for word in NAME_WORD.finditer(self.text, self._starts[line], self._starts[line + 1]):
            # The address of a link may have been moved past its words.
            ahead = range(at, min(at + _MOST_WORDS_OF_MARKUP, len(written)))
            behind = reversed(range(max(0, at - _MOST_WORDS_OF_MARKUP), at))
            sought = fold(word[0])
            same = next((i for i in chain(ahead, behind) if folded[i] == sought), None)
            if same is not None:
                pairs.append((word.span(), written[same].span()))
                at = same + 1
        return pairs

    def footnote_to(self, start: int, end: int) -> Span | None:
        """The footnote whose mark follows these words."""
        mark = _FOOTNOTE_MARK.match(self.source, self.source_span(start, end)[1])
        at = self.text.find(f"\n{mark[1]}:") if mark else -1
        return (at + 1, self.text.find("\n", at + 1)) if at >= 0 else None


def _joined(lines: list[str], known: KnownNames) -> list[str]:
    """Each line with what parts it from the next. Blank lines and page furniture are empty."""
    furniture = page_furniture(lines, known)
    kept = [at for at, line in enumerate(lines) if line.strip("> ") and at not in furniture]
    pieces = [""] * len(lines)
    is_run_into = False
    for at, following in zip(kept, [*kept[1:], None], strict=False):
        line = lines[at].lstrip("> ") if is_run_into else lines[at]
        after = "" if following is None else lines[following]
        is_run_into = bool(after) and runs_on(
            lines[at], after, known, is_set_apart=following != at + 1
        )
        if not is_run_into:
            pieces[at] = f"{line}\n"
        elif _HYPHENATED.fullmatch(f"{line[-2:]} {after[0]}"):
            pieces[at] = line[:-1]
        else:
            pieces[at] = f"{line} "
    return pieces
