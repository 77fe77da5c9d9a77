"""Pairs the sections of an official English text with those of its Bengali act."""

import re
from collections.abc import Sequence
from functools import cached_property

from bdlaw.model.act import Section
from bdlaw.model.amendment import Amendment
from bdlaw.model.answers import file_caveats
from bdlaw.model.answers.caveats import Caveat
from bdlaw.model.answers.english import UNDATED, EnglishSection
from bdlaw.model.answers.reading import Reading
from bdlaw.model.credits import Credit, credits_of
from bdlaw.model.errors import InputError
from bdlaw.model.hints import command, crawl_command
from bdlaw.model.naming import TERMS
from bdlaw.model.pdf import UNKNOWN_CHARACTER, TranslatedSection, Translation
from bdlaw.model.urls import PageKind, official_url
from bdlaw.query.effects.law_names import titled
from bdlaw.query.library import Library
from bdlaw.query.provisions.attachments import files_of
from bdlaw.query.provisions.twins import twin_of
from bdlaw.store.derived.pdf_index import ListedFile
from bdlaw.text.folding import ascii_digits, has_phrase
from bdlaw.text.message import Message, in_terminal, joined, linked, say
from bdlaw.text.numbers import SectionIndex, in_bengali_letters

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SHORT_TITLE = re.compile(r"\bbe (?:called|cited as)\b[^.]{0,250}")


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
            if key := index.find(in_bengali_letters(number)) or index.find(number):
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
            tables=english.tables,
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
            raise InputError(self.why_not())
        found = []
        for section in sections or (s for s in self._act.sections if s.key in self.paired):
            if (english := self.section(section)) is None:
                raise InputError(self.why_not(section))
            found.append(english)
        return found

    def _amendments(self, section: Section) -> list[Amendment]:
        keys = {section.key, *(row.key for row in self._act.rows_of(section))}
        return [
            credit.record
            for credit in self._credits
            if keys.intersection(credit.keys) or _has_words_put_throughout(section, credit.record)
        ]

    def why_none_for(self, section: Section) -> Message | None:
        """None if it has an English text, or needs none: the Constitution's is another act."""
        if self._act.language == "en" or twin_of(self._library.catalogue, self._act.act_id):
            return None
        return None if (section.belongs_to or section.key) in self.paired else self.why_not(section)

    def why_not(self, section: Section | None = None) -> Message:
        act = self._act
        if self.source and section:
            return self._why_unpaired(section, self.source[1])
        files = [f for f in files_of(self._library, act) if f.kind == "authentic_text"]
        name = in_terminal(f"act {act.act_id}", say("this act"))
        if not files and not act.cross_checked:
            fetch = crawl_command(f"-a acts={act.act_id} -a refresh=1 -a attachments=translations")
            return in_terminal(
                f"The page that links act {act.act_id}'s files was not captured. Run `{fetch}`.",
                say(
                    "The page that would link an official English text was not captured: {url}",
                    url=official_url(act.act_id, PageKind.CONTENTS),
                ),
            )
        if not files:
            return say("The site linked no official English text of {law}.", law=name)
        file = files[0]
        address = f"{file.path}.pdf" if file.path and file.state != "not_pdf" else file.url
        link = linked(say("Open the file."), address) if address else ""
        if file.state != "read":
            told = say(
                "The official English text of {law}: {state}.", law=name, state=file.describe()
            )
            return in_terminal(told, joined([told, link]))
        told = say("No English sections of {law} were found in its authentic text.", law=name)
        how = f"`{command(f'files {act.act_id} {file.number}')}` prints its pages."
        return joined([told, in_terminal(how, link)])

    def _why_unpaired(self, section: Section, text: Translation) -> Message:
        act, catalogue = self._act, self._library.catalogue
        unpaired = say(
            "No section of the official English text of {day} pairs with {term} {number} of {law}.",
            day=text.date or UNDATED,
            term=TERMS[act.section_term],
            number=section.number or section.key,
            law=in_terminal(f"act {act.act_id}", say("this act")),
        )
        changes = [each.describe(titled(catalogue, each)) for each in self._amendments(section)]
        history = say("Its history: {changes}.", changes=joined(dict.fromkeys(changes), "; "))
        return joined([unpaired, history if changes else None])


def _has_words_put_throughout(section: Section, record: Amendment) -> bool:
    words = record.new_words
    return bool(record.throughout and words and has_phrase(section.text, words))
