"""Pairs the sections of an official English text with those of its Bengali act."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from pydantic import BaseModel

from bdlaw.model.act import Section
from bdlaw.model.amendment import Amendment
from bdlaw.model.answers import file_caveats
from bdlaw.model.answers.caveats import Caveat, WithWarnings
from bdlaw.model.answers.reading import Reading
from bdlaw.model.credits import Credit, credits_of
from bdlaw.model.errors import InputError
from bdlaw.model.hints import command, crawl_command
from bdlaw.model.paths import pdf_path
from bdlaw.model.pdf import UNKNOWN_CHARACTER, TranslatedSection, Translation
from bdlaw.query.effects.law_names import titled
from bdlaw.query.library import Library
from bdlaw.query.provisions.attachments import files_of
from bdlaw.store.derived.pdf_index import ListedFile
from bdlaw.text.folding import ascii_digits, has_phrase
from bdlaw.text.message import (
    Message,
    say,
)
from bdlaw.text.numbers import CONSONANTS, SectionIndex

# The translators letter inserted sections in the order of the alphabet: ৩ক is 3A, and ৩খ is 3B.
_BENGALI_LETTERS = str.maketrans(dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", CONSONANTS, strict=False)))
_UNDATED = say("an unknown date")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SHORT_TITLE = re.compile(r"\bbe (?:called|cited as)\b[^.]{0,250}")


class EnglishSection(BaseModel, WithWarnings):
    """A section as the official English text had it on its date."""

    act_id: int
    key: str  # of the Bengali section
    number: str
    heading: str | None
    text: str
    date: str | None  # of the translation
    url: str  # of its PDF on the site
    sha256: str
    file: str  # its path in the data folder
    page: int
    last_page: int
    amended_since: bool  # whether the Bengali has a change that the translation lacks, or may lack
    caveats: list[Caveat]

    @property
    def label(self) -> Message:
        return say("Official English text of {day}", day=self.date or _UNDATED)

    @property
    def pdf_path(self) -> str:
        """In `bdlaw serve`."""
        return pdf_path(self.act_id, self.sha256, self.page)

    def blocks(self) -> list[tuple[bool, list[str]]]:
        """Runs of lines, each with whether it is a table, whose spacing must be kept."""
        runs = groupby(self.text.splitlines(), lambda line: line.startswith(" "))
        return [(is_table, list(lines)) for is_table, lines in runs]


class EnglishText:
    """The latest official English text of one act, if it has one that was read."""

    def __init__(self, library: Library, reading: Reading) -> None:
        self._library, self._reading, self._act = library, reading, reading.act
        index, found = library.store.pdf_index, []
        if self._act.language == "bn":
            for file in index.files(self._act.act_id):
                if file.kind == "authentic_text" and (text := index.translation(file.sha256)):
                    found.append((file, text))
        own = [(file, text) for file, text in found if self._is_of_this_act(text)]
        self.source: tuple[ListedFile, Translation] | None = max(
            own, key=lambda pair: (pair[1].date or "", len(pair[1].sections)), default=None
        )

    def _is_of_this_act(self, text: Translation) -> bool:
        """Numbers alone would pair with any act, such as one that amends this one."""
        if not text.sections:
            return False
        title = _SHORT_TITLE.search(text.sections[0].text)
        years = set(_YEAR.findall(title[0])) if title else set()
        own = {*_YEAR.findall(ascii_digits(self._act.title)), str(self._act.year)}
        return not years or bool(years & own)

    @cached_property
    def paired(self) -> dict[str, TranslatedSection]:
        """By the key of the Bengali section that has the same number."""
        if self.source is None:
            return {}
        index = SectionIndex((section.key, section.number) for section in self._act.sections)
        pairs: dict[str, TranslatedSection] = {}
        for section in self.source[1].sections:
            number = section.number
            if key := index.find(number.translate(_BENGALI_LETTERS)) or index.find(number):
                pairs.setdefault(key, section)
        return pairs

    @cached_property
    def _credits(self) -> list[Credit]:
        return credits_of(self._act)

    def section(self, section: Section) -> EnglishSection | None:
        english = self.paired.get(section.belongs_to or section.key)
        if english is None or self.source is None:
            return None
        file, text = self.source
        changes = self._changes(section, text)
        doubts = []
        if english.unread_pages:
            doubts.append(file_caveats.unreadable_pages(english.unread_pages))
        if UNKNOWN_CHARACTER in english.text:
            doubts.append(file_caveats.UNREADABLE_SIGNS)
        return EnglishSection(
            act_id=self._act.act_id,
            key=section.key,
            number=english.number,
            heading=english.heading,
            text=english.text,
            date=text.date,
            url=file.url,
            sha256=file.sha256,
            file=file.file,
            page=english.first_page,
            last_page=english.last_page,
            amended_since=bool(changes),
            caveats=changes + doubts,
        )

    def numbered(self, sha256: str, number: str) -> EnglishSection | None:
        """By its number in the English of that file."""
        key = next((key for key, own in self.paired.items() if own.number == number), None)
        section = self._act.section(key) if key else None
        found = self.section(section) if section else None
        return found if found and found.sha256 == sha256 else None

    def _changes(self, section: Section, text: Translation) -> list[Caveat]:
        """A translation may be older than its date: act 1429's of October 2025 ends with 2024."""
        later, uncredited = [], []
        for record in self._amendments(section):
            if (record.kind, record.year, record.number) in text.laws_noted:
                continue
            law = record.law_in_words(titled(self._library.catalogue, record))
            if text.date and (record.effective or str(record.year or "")) > text.date:
                later.append(law)
            else:
                uncredited.append(law)
        found = []
        if later:
            found.append(file_caveats.amended_since_translation(list(dict.fromkeys(later))))
        if uncredited:
            found.append(file_caveats.not_noted_in_translation(list(dict.fromkeys(uncredited))))
        if section.status != "active" and not found:
            found.append(file_caveats.gone_since_translation(section.status))
        if any(not effect.bears_on_life for effect in self._reading.outstanding_on(section)):
            found.append(file_caveats.AMENDED_IN_NEITHER_TEXT)
        return found

    def require(self, sections: Sequence[Section] = ()) -> list[EnglishSection]:
        """These sections, or without any, all that pair. Raises with the reason if one lacks."""
        if self.source is None:
            raise InputError(self._why_not())
        found = []
        for section in sections or (s for s in self._act.sections if s.key in self.paired):
            if (english := self.section(section)) is None:
                raise InputError(self._why_not(section))
            found.append(english)
        return found

    def _amendments(self, section: Section) -> list[Amendment]:
        keys = {section.key, *(row.key for row in self._act.rows_of(section))}
        return [
            credit.record
            for credit in self._credits
            if keys.intersection(credit.keys) or _has_words_put_throughout(section, credit.record)
        ]

    def _why_not(self, section: Section | None = None) -> str:
        act = self._act
        if self.source and section:
            date = self.source[1].date or "an unknown date"
            records = dict.fromkeys(record.describe() for record in self._amendments(section))
            history = f" Its history: {'; '.join(records)}." if records else ""
            return (
                f"No section of the official English text of {date} pairs with"
                f" {act.section_term} {section.number or section.key} of act {act.act_id}.{history}"
            )
        files = [f for f in files_of(self._library, act) if f.kind == "authentic_text"]
        if not files and not act.cross_checked:
            fetch = crawl_command(f"-a acts={act.act_id} -a refresh=1 -a attachments=translations")
            return f"The page that links act {act.act_id}'s files was not captured. Run `{fetch}`."
        if not files:
            return f"The site linked no official English text of act {act.act_id}."
        if files[0].state != "read":
            return f"The official English text of act {act.act_id}: {files[0].describe()}."
        return (
            f"No English sections of act {act.act_id} were found in its authentic text."
            f" `{command(f'files {act.act_id} {files[0].number}')}` prints its pages."
        )


def _has_words_put_throughout(section: Section, record: Amendment) -> bool:
    words = record.new_words
    return bool(record.throughout and words and has_phrase(section.text, words))
