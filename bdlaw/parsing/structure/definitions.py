"""Finds the terms that a section defines, and how far each definition reaches."""

import re

from bdlaw.model.act import Clause, Definition, Scope, Section
from bdlaw.parsing.structure.quotations import covers, leads_in
from bdlaw.text.folding import LETTER, either_spelling

_QUOTED = re.compile(
    rf"""
    [“"‘'`]
    (?<![{LETTER}].)[‘'`’]?[ \[]{{0,3}}                  # the opening mark is no apostrophe
    (?!\d{{1,3}}\w{{0,2}}[.।]|Explanation|ব্যাখ্যা[^”’"'])   # nor the start of a quoted provision
    (?P<term>[{LETTER}\d](?:[^“”"‘’'\n]|(?<=[a-z])['’](?=s\b)){{0,90}}?)
    [ ,;.\]]{{0,3}}(?:[”"“]{{1,2}}|[’'‘]{{1,2}}(?!s\b))
    """,
    re.X,
)
_DEFINES_AFTER = re.compile(
    either_spelling(
        r"""
        [\[\], ]{0,4}(?:\([^()\n]{1,60}\)[\], ]{0,4})?          # a gloss: “উৎপাদ কর” (output tax)
        (?:
            (?:(?:in|with|when|used|as|for|except|unless|of|and[ ]its)\b[^“”"\n;:]{0,160}?)?
            \b(?:means?|includes?|denotes?|signif(?:y|ies)|does[ ]not[ ]include
                |shall[ ](?:also[ ]|respectively[ ])?(?:mean|include|be[ ]deemed[ ]to[ ]include)
                |(?:ha(?:s|ve)|shall[ ]have|bears?)[ ](?:the[ ])?(?:same[ ]|respective[ ])?meanings?
                |also[ ]includes|respectively[ ]mean|(?:is|are)[ ]intended[ ]to[ ]include
            )\b
          | (?:[^“”"‘’\n;:।]{0,80}?(?:ক্ষেত্রে|সম্পর্কে|প্রসঙ্গে|প্রসংগে),?[ ])?    # "in relation to"
            (?:এর[ ])?
            (?:অর্থে?|বলিতে|বলতে|অভিব্যক্তি(?:টি|র)?[ ](?:অর্থ|দ্বারা|বলিতে|যে))(?![\u0981-\u09d7])
        )
        """
    ),
    re.X,
)
# The older codes define by description: `A man is said to commit "rape" who ...`.
_DEFINES_BEFORE = re.compile(
    r"""
    \b(?:is|are)[ ]
    (?: said[ ]to(?:[ ]\w+){0,5} | (?:called|designated)(?:[ ]\w+){0,2} )
    [ ]\[?$
    """,
    re.X,
)
_UNQUOTED = re.compile(r"is said to (?:commit|cause) (?P<term>[a-z-]+(?: [a-z-]+){0,2})(?=[.,:])")
# In a list of definitions, the marks around a term are sometimes left out, or one of them is.
_LISTED = re.compile(
    r"""
    \n\[?\(\w{1,4}\)[ ][“"‘']{0,2}
    (?P<term>[^\s“”"‘’'(),]+(?:[ ][^\s“”"‘’'(),]+){0,3}?)
    (?:[ ]\([A-Za-z -]+\))?[”"’']{0,2}[ ]?(?<![^ )”"’'])(?:means|অর্থ|বলিতে)[ ]
    """,
    re.X,
)
_DESCRIBED = re.compile(r" (?:is|are) (?:an?|the) ")  # `A “cheque” is a bill of exchange ...`
_OPENS_SENTENCE = re.compile(r"(?:^|[.)\]] )\[?(?:An? )?$")
_JOINS_TERMS = re.compile(
    r"""
    [\], ]{0,3}(?:\([^()\n]{1,60}\)[ ]?)?         # the first term's gloss
    (?:or|and|বা|ও|এবং|অথবা)?[\[ ]{0,3}
    """,
    re.X,
)
_SCOPE = re.compile(
    either_spelling(
        r"""
        (?:\b[Ii]n|purposes?[ ]of|[Tt]hroughout)[ ]this[ ]
        (?P<english>Act|Ordinance|Order|Code|Regulation|Constitution|Part|Chapter
            |sub[- ]?section|[Ss]ection|[Aa]rticle|clause)
      | (?:এই|এ)[ ](?P<bengali>আইন|অধ্যাদেশ|আদেশ|সংবিধান|ভাগ|অংশ|খ[ণন]্ড|অধ্যায়|উপ-?[ ]?ধারা|ধারা|অনুচ্ছেদ|দফা)
        (?:ে|য়|তে|ে?র[ ](?:উদ্দেশ্য\S*|প্রয়োজনে|ক্ষেত্রে|(?=[“"‘'])))(?![\u0981-\u09d7])
        """
    ),
    re.X,
)
# "For the purposes of sections 3 and 4", "In clause (b)": the first provision named decides.
_PROVISION = r"(?P<word>(?:sub[- ]?|উপ-?[ ]?)?(?:section|article|clause|ধারা|অনুচ্ছেদ|দফা))s?[ ]?[(\d]"
_FOR_SOME_PROVISIONS = (
    re.compile(
        rf"(?:\bIn|\b(?<!except[ ]for[ ]the[ ])(?i:purposes?[ ]of|used[ ]in))[ ]{_PROVISION}"
    ),
    re.compile(
        either_spelling(
            rf"""
            {_PROVISION}[^\n।;“”"]{{0,140}}?
            (?:উদ্দেশ্য\S*(?:[ ]পূরণকল্পে)?|প্রয়োজনে|উল্লিখিত|বর্ণিত)[ ,-]*(?:[“"‘'`]+[ ]?)?$
            """
        ),
        re.X,
    ),
)
_AND_OTHERS = re.compile(r",? and (?:in )?(?:section|[Aa]rticle)s? \d")
_SCOPE_WORDS: dict[Scope, tuple[str, ...]] = {
    "part": ("part", "ভাগ", "অংশ", "খ"),
    "chapter": ("chapter", "অধ্যায", "অধ্যা\u09df"),
    "subsection": ("sub", "উপ"),
    "section": ("section", "article", "ধারা", "অনুচ্ছেদ"),
    "clause": ("clause", "দফা"),
}


def find_definitions(section: Section) -> list[Definition]:
    text = section.text
    terms = _quoted_terms(text)
    if len(terms) > 2:
        quoted = {at for at, _ in terms}
        listed = ((found.start("term"), found["term"]) for found in _LISTED.finditer(text))
        terms += [(at, term) for at, term in listed if at not in quoted]
    terms += [(found.start("term"), found["term"]) for found in _UNQUOTED.finditer(text)]
    definitions: dict[tuple[str, int], Definition] = {}
    for at, term in sorted(terms):
        way = _way_to(section.clauses, at)
        start, end = _extent(section, way, at)
        scope = "amended_act" if covers(section.quotations, at) else _scope(section, way, at)
        labels = [clause.label for clause in way]
        definitions.setdefault((term, start), Definition(start, end - start, term, labels, scope))
    return list(definitions.values())


def _quoted_terms(text: str) -> list[tuple[int, str]]:
    """Read from the last to the first, since in `“A” or “B” means` the verb is that of both."""
    terms = []
    next_term = None
    for found in reversed(list(_QUOTED.finditer(text))):
        start, end = found.span()
        before = text[max(0, start - 60) : start].rpartition("\n")[2]
        if (
            _DEFINES_AFTER.match(text, end)
            or (next_term and _JOINS_TERMS.fullmatch(text, end, next_term))
            or _DEFINES_BEFORE.search(before)
            or (_DESCRIBED.match(text, end) and _OPENS_SENTENCE.search(before))
        ):
            terms.append((found.start("term"), found["term"]))
            next_term = start
    return terms


def _way_to(clauses: list[Clause], at: int) -> list[Clause]:
    for clause in clauses:
        if clause.offset <= at < clause.end:
            return [clause, *_way_to(clause.children, at)]
    return []


def _extent(section: Section, way: list[Clause], at: int) -> tuple[int, int]:
    """The clause that opens with the term; or else its paragraph, with a list that it announces."""
    text = section.text
    start = text.rfind("\n", 0, at) + 1
    limit = way[-1].end if way else len(text)
    if way and way[-1].offset >= start:
        return way[-1].offset, limit
    end = text.find("\n", at, limit)
    if end >= 0 and leads_in(text, end):
        following = _QUOTED.search(text, end, limit)
        while following and text[following.start() - 1] != "\n":
            following = _QUOTED.search(text, following.end(), limit)
        end = following.start() - 1 if following else -1
    return start, limit if end < 0 else end


def _scope(section: Section, way: list[Clause], at: int) -> Scope | None:
    """From the nearest words that announce it: in its own paragraph, or above it in the tree."""
    text = section.text
    paragraph = text.rfind("\n", 0, at) + 1
    term = _QUOTED.search(text, max(paragraph, at - 5), at + 100)
    verb = _DEFINES_AFTER.match(text, term.end()) if term else None
    if verb and (found := _SCOPE.search(verb[0])):  # “Offence”, as used in this section, includes
        return _scope_of(found)
    for start in dict.fromkeys([paragraph, *(clause.offset for clause in reversed(way)), 0]):
        words = text[start : min(at, start + 400)].partition("\n")[0]
        if found := _SCOPE.search(words):
            return _scope_of(found)
        if found := next(filter(None, (each.search(words) for each in _FOR_SOME_PROVISIONS)), None):
            scope = _scope_named(found["word"])
            return "named_sections" if scope == "section" else scope
    return None


def _scope_of(this: re.Match[str]) -> Scope:
    scope = _scope_named(this["english"] or this["bengali"])
    has_others = scope == "section" and _AND_OTHERS.match(this.string, this.end())
    return "named_sections" if has_others else scope


def _scope_named(word: str) -> Scope:
    named = (scope for scope, words in _SCOPE_WORDS.items() if word.lower().startswith(words))
    return next(named, "act")
