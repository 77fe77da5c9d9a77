"""A long act, of which a look-up decodes and resolves only the sections that it needs."""

import re
from collections import defaultdict
from dataclasses import replace

from bdlaw.model.act import Act
from bdlaw.query.names.references import Resolver
from bdlaw.query.reading import Reading
from bdlaw.store.records.document import Document, SectionHead
from bdlaw.text.folding import fold
from bdlaw.text.numbers import members, section_key

_DIGITS = re.compile(r"\d{1,9}")


class ActInParts:
    def __init__(self, front: Reading, document: Document, resolver: Resolver) -> None:
        """`front` is the reading of the document's excerpt with no sections."""
        self._front, self._document, self._resolver = front, document, resolver
        self._whole: Reading | None = None
        # The positions of the sections: those that only their own number opens, and the others.
        self._by_number: dict[int, list[int]] = defaultdict(list)
        self._irregular: list[int] = []
        has_rows = {head.belongs_to for head in document.heads}
        for position, head in enumerate(document.heads):
            number = _plain_number(head)
            if number is None or head.key in has_rows:
                self._irregular.append(position)
            else:
                self._by_number[number].append(position)

    def around(self, typed: str) -> Reading:
        """With each section that `typed` may mean, and each row that may be part of one."""
        if self._whole:
            return self._whole
        positions = set(self._irregular)
        for digits in _DIGITS.findall(fold(typed)):
            positions.update(self._by_number.get(int(digits), ()))
        return self._reading(self._document.excerpt(sorted(positions)))

    def whole(self) -> Reading:
        if self._whole is None:
            self._whole = self._reading(self._document.act())
        return self._whole

    def _reading(self, act: Act) -> Reading:
        self._resolver.resolve(act)
        act.warnings, act.attachments = self._front.act.warnings, self._front.act.attachments
        return replace(self._front, act=act)


def _plain_number(head: SectionHead) -> int | None:
    """The 304 of section 304B. None for a range, and for a row with any other key or any tie."""
    if not head.number or head.former_keys or head.belongs_to or head.may_belong_to:
        return None
    numbers = members(head.number)
    if len(numbers) != 1 or head.key != section_key(head.number):
        return None
    return numbers[0][0]
