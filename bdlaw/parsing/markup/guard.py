"""Refuses markup that would cost an HTML parser quadratic time or memory, before one sees it.

A parser searches its open elements at each tag, and an element's attributes at each attribute. It
also copies a formatting element that was left open into every later paragraph. So this module reads
the tags alone and keeps count of those things. Where it is in doubt, it takes an element to stay
open. The exact test of nesting is made later, by the walk over the tree.
"""

import re

from bdlaw.model import limits
from bdlaw.model.failures import Fault, Reason


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_FORMATTING = _names("b big code em font i nobr s small strike strong tt u")
_COPIED = _FORMATTING | _names("a")  # into each later paragraph, if they are left open
_INLINE = _FORMATTING | _names("a span sub sup label option o:p")
_EMPTY = _names("area base br col embed hr img input link meta param source track wbr")
_TEXT_ONLY = _names("script style textarea title xmp iframe noembed noframes")
_FOREIGN = _names("svg math")  # inside these, no element is empty, text only or closed unasked
_SHAPES = _names("g path use circle rect line polygon defs")
_CELLS = _names("td th")
_BETWEEN_CELLS = _names("table thead tbody tfoot tr colgroup")
_BLOCKS = _names("div section center blockquote ul ol dl li dd dt p h1 h2 h3 h4 h5 h6")
_INSIDE_CELL = _INLINE | _BLOCKS

# What an end tag closes on the way to its own element. Any other end tag passes `_INLINE` alone.
_CLOSED_BY_END_OF = {
    **dict.fromkeys(_BLOCKS - _names("p li"), _INSIDE_CELL),
    **dict.fromkeys(_CELLS, _INSIDE_CELL),
    "svg": _SHAPES,
    "li": _INSIDE_CELL - _names("ul ol"),
    "tr": _INSIDE_CELL | _CELLS,
    "tbody": _INSIDE_CELL | _CELLS | _names("tr"),
    "table": _INSIDE_CELL | _CELLS | _names("tr tbody thead tfoot caption colgroup"),
}
# Elements that need no end tag: the start tags that end them, and what is closed on the way.
_CLOSED_BY_START_OF = {
    **dict.fromkeys(_BLOCKS, (_names("p"), _INLINE)),
    **dict.fromkeys(_CELLS, (_CELLS, _INSIDE_CELL)),
    **dict.fromkeys(("dd", "dt"), (_names("dd dt"), _INLINE | _names("p"))),
    "li": (_names("li"), _INLINE | _names("p")),
    "tr": (_names("tr"), _INSIDE_CELL | _CELLS),
    "a": (_names("a"), _INLINE),
    "option": (_names("option"), frozenset()),
}
_COPIES_OF_ONE_TAG = 3  # a parser carries no more of the same formatting into the next paragraph

_ATTRIBUTE = r"""
    [\t\n\f\r /]*+
    ([^>][^\t\n\f\r />=]*+)                     # its name
    (?: [\t\n\f\r ]*+ = [\t\n\f\r ]*+           # its value, if it has one
        (?: "[^"]*+"? | '[^']*+'? | [^\t\n\f\r >]*+ )
    )?+
"""
_ATTRIBUTE_NAME = re.compile(_ATTRIBUTE, re.X)
_TAG = re.compile(
    rf"""
    <(?:
        (?P<slash>/?) (?P<name>[a-zA-Z][^\t\n\f\r />]*+)
        (?P<attributes>(?:{_ATTRIBUTE}){{0,{limits.TAG_ATTRIBUTES + 1}}}+)
      | !-- (?: -?> | .*? (?: --!?> | \Z ) )     # a comment
      | [!?/] [^>]*+                            # a doctype, or what a parser takes for a comment
    )
    """,
    re.X | re.S,
)

# Most pages are spared the count: a few plain tags are parsed in a moment, however they nest.
_SHORT_VALUE = r"""(?: ="[^"<]{0,300}+" | ='[^'<]{0,300}+' )"""
_RUN_OF_PLAIN_TAGS = re.compile(
    rf"""
    (?:
        [^<]*+ <
        (?: [/!]                                                  # an end tag, or a comment
          | div[ ]class="clbr">&nbsp;</div>                       # the site's spacers, as one tag
            (?: <div[ ]class="na">&nbsp;</div> | )
          | div[ ]class="[^"<]*+">                                # the commonest start tags
          | (?:div|p|a|span|li|td) (?:[ ][a-z]++{_SHORT_VALUE}){{0,4}}+ [ ]?>
          | (?!(?:{"|".join(sorted(_COPIED))})[\s/])              # no formatting with attributes,
            (?!option|svg|math)                                   # nor what is slow to nest
            [a-z0-9]++
            (?: [ \r\n]++ [-a-zA-Z]++ (?: ="[^"<]*+" | ='[^'<]*+' )?+ ){{0,20}}+
            [ /]*+ >
        )
    ){{0,100}}+
    [^<]*+
    """,
    re.X,
)
_FEW_RUNS = 250
_FEW_FORMATTING_TAGS = 5
_SHORT_ATTRIBUTES = 400  # characters, which cannot hold too many attributes


def too_deep() -> Fault:
    return _over_limit(f"elements nest more than {limits.NESTING} deep")


def _over_limit(detail: str) -> Fault:
    return Fault(Reason.CONTENT_OVER_LIMIT, detail)


def refuse_costly_markup(html: str) -> None:
    if _has_few_tags(html):
        return
    if html.count("<") > limits.TAGS:
        raise _over_limit(f"the page has more than {limits.TAGS:,} tags")
    _Count().read(html)


def _has_few_tags(html: str) -> bool:
    """Whether the page is a few runs of plain tags, with nothing costly between the runs."""
    position = formatting = 0
    for _ in range(_FEW_RUNS):
        run = _RUN_OF_PLAIN_TAGS.match(html, position)
        if run is None or run.end() == len(html):
            return True
        position = run.end() + 1
        tag = _TAG.match(html, run.end())
        if tag is None or tag["name"] is None:
            continue
        name, attributes = tag["name"].lower(), tag["attributes"]
        if name in _FOREIGN:
            return False
        if len(attributes) > _SHORT_ATTRIBUTES and _is_costly(name, attributes):
            return False
        if name in _FORMATTING and attributes and not _is_closed_at_once(name, html, tag.end()):
            formatting += 1
            if formatting > _FEW_FORMATTING_TAGS:
                return False
    return False


def _is_costly(name: str, long_attributes: str) -> bool:
    return name in _COPIED or len(_ATTRIBUTE_NAME.findall(long_attributes)) > limits.TAG_ATTRIBUTES


def _is_closed_at_once(name: str, html: str, position: int) -> bool:
    return html.startswith(f"</{name}>", html.find("<", position))


def _steps_to_copy(tag: str) -> int:
    return 1 + len(tag) // 200


class _Count:
    """Follows a page's tags as a parser would, and raises at the first limit that they pass."""

    def __init__(self) -> None:
        self._open: list[str] = []  # the names of the open elements, outermost first
        self._open_tags: list[str] = []  # their start tags
        self._foreign = 0  # how many of them are `_FOREIGN`
        self._carried: list[tuple[str, str]] = []  # formatting left open: name and start tag
        self._steps = 0  # of the work that grows faster than the page
        self._tags = 0
        self._stray_characters = 0
        self._select_opened_at = 0
        self._names: set[str] = set()
        self._attributes = 0
        self._known_tags: dict[str, tuple[str, int]] = {}  # name and number of attributes

    def read(self, html: str) -> None:
        position = 0
        while tag := _TAG.search(html, position):
            if self._open and self._open[-1] in _BETWEEN_CELLS:
                self._count_stray_text(html[position : tag.start()])
            position = tag.end()
            self._tags += 1
            if tag["name"] is None:  # a comment
                continue
            written = tag[0]
            if written not in self._known_tags:
                self._known_tags[written] = self._read_tag(tag)
            name, attributes = self._known_tags[written]
            self._attributes += attributes
            if self._attributes > limits.PAGE_ATTRIBUTES:
                raise _over_limit(f"the page has more than {limits.PAGE_ATTRIBUTES:,} attributes")
            if self._carried:
                self._count_steps(sum(_steps_to_copy(carried) for _, carried in self._carried))
            if tag["slash"]:
                self._end(name)
            elif name in _TEXT_ONLY and not self._foreign:
                end = re.compile(rf"</{name}[\t\n\f\r />]", re.I).search(html, position)
                position = end.start() if end else len(html)
            else:
                self._start(name, written, closes_itself=html.startswith(("/>", " />"), position))

    def _start(self, name: str, tag: str, closes_itself: bool) -> None:
        if name in _COPIED and len(tag) > limits.FORMATTING_TAG_CHARACTERS:
            most = limits.FORMATTING_TAG_CHARACTERS
            raise _over_limit(f"a link or a formatting tag has more than {most:,} characters")
        if name == "a" and self._carried:  # a new link ends the last one
            self._carried = [one for one in self._carried if one[0] != "a"]
        if self._foreign and name in ("div", "p"):
            self._close(_FOREIGN, _SHAPES)  # a picture that was left open ends here
        if self._foreign:
            if not closes_itself:
                self._push(name, tag)
        elif name not in _EMPTY:
            if name in _CLOSED_BY_START_OF:
                names, on_the_way = _CLOSED_BY_START_OF[name]
                self._close(names, on_the_way)
            self._push(name, tag)

    def _read_tag(self, tag: re.Match[str]) -> tuple[str, int]:
        attributes = _ATTRIBUTE_NAME.findall(tag["attributes"])
        self._names.update([tag["name"], *attributes])
        if len(attributes) > limits.TAG_ATTRIBUTES:
            raise _over_limit(f"a tag has more than {limits.TAG_ATTRIBUTES} attributes")
        if len(self._names) > limits.MARKUP_NAMES:
            raise _over_limit(
                f"tags and attributes have more than {limits.MARKUP_NAMES:,} different names"
            )
        return tag["name"].lower(), len(attributes)

    def _count_stray_text(self, text: str) -> None:
        """Text between cells is moved above the table. Each piece copies all the pieces before."""
        if text.strip():
            self._stray_characters += len(text)
            self._count_steps(self._stray_characters // 200)

    def _count_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.MARKUP_STEPS:
            raise _over_limit(
                f"unclosed or misplaced tags would cost over {limits.MARKUP_STEPS:,} extra steps"
            )

    def _push(self, name: str, tag: str) -> None:
        self._open.append(name)
        self._open_tags.append(tag)
        if len(self._open) > 2 * limits.NESTING:  # twice, since the count is rough
            raise too_deep()
        if name in _FOREIGN:
            self._foreign += 1
        elif name == "option" and "select" in self._open:
            # At each option, a parser goes quickly through all that its list holds so far.
            self._count_steps((self._tags - self._select_opened_at) // 20)
        elif name == "select" and self._open.count(name) == 1:
            self._select_opened_at = self._tags

    def _pop(self) -> tuple[str, str]:
        name = self._open.pop()
        if name in _FOREIGN:
            self._foreign -= 1
        return name, self._open_tags.pop()

    def _end(self, name: str) -> None:
        if self._open and self._open[-1] == name:
            self._pop()
        elif not self._close(frozenset([name]), _CLOSED_BY_END_OF.get(name, _INLINE)):
            latest = next((one for one in reversed(self._carried) if one[0] == name), None)
            if latest:
                self._carried.remove(latest)

    def _close(self, names: frozenset[str], on_the_way: frozenset[str]) -> bool:
        """Close the innermost element of these names, unless another kind stands in the way."""
        inner = 0
        for name in reversed(self._open):
            if name in names or name not in on_the_way:
                break
            inner += 1
        if inner:
            self._count_steps(inner)
        if inner == len(self._open) or self._open[-1 - inner] not in names:
            return False
        left_open = [self._pop() for _ in range(inner)]
        closed, _ = self._pop()
        if closed not in ("td", "th", "tr", "tbody", "table"):  # formatting ends with its cell
            self._carry(left_open)
        return True

    def _carry(self, left_open: list[tuple[str, str]]) -> None:
        for name, tag in left_open:
            if name in _COPIED and self._carried.count((name, tag)) < _COPIES_OF_ONE_TAG:
                self._carried.append((name, tag))
