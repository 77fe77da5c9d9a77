"""The site as it is reported to be in October 2026, made from February's pages and two lists.

No page of that time has been seen, so the markup of its notices is a guess, and each new Act is
made of the sections of the ordinances that it replaces.
"""

import csv
import html
import re
import shutil
from collections import defaultdict

from selectolax.lexbor import LexborHTMLParser

from bdlaw.demo.markup import SampleAct
from bdlaw.parsing.citations.laws import find_laws
from bdlaw.text.folding import bengali_digits
from tests.support.acts import parse_pages
from tests.support.kites import LAPSE_LINE
from tests.support.shared import shared_file

MONTHS = {4: "এপ্রি ল", 5: "মে", 6: "জুন", 7: "জুলাই", 9: "সেপ্টেম্বর", 10: "অক্টোবর"}
ENGLISH_MONTHS = (
    "January February March April May June July August September October November December"
)
ROMAN = [
    (100, "C"),
    (90, "XC"),
    (50, "L"),
    (40, "XL"),
    (10, "X"),
    (9, "IX"),
    (5, "V"),
    (4, "IV"),
    (1, "I"),
]
LONG_TITLE_BOX = re.compile(r'<div class="[^"]*act-role-style">')
NOTE = re.compile(r"(<li class=.footnoteList.>.*?</h6>).*?</li>", re.S)
REPEALS = ["{} এতদ্দ্বারা রহিত করা হইল।", "{} এতদ্বারা রহিত করা হইল।", "এতদ্দ্বারা {} রহিত করা হইল।"]
# What SITE.md reports of single laws.
WITHOUT_A_REPEAL = {1694, 1639}
WITH_A_WRONG_NUMBER = 1681
REVIVED, REVIVING, REPEALING_AGAIN = 1023, 1675, 1736
REWORDED_BY, OLD_WORDS, NEW_WORDS = 1640, "twelve hours", "twenty four hours"


def listed(name):
    with shared_file(f"october-2026/{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def roman(number):
    letters = ""
    for value, sign in ROMAN:
        times, number = divmod(number, value)
        letters += sign * times
    return letters


def in_bengali(number, year, kind="আইন"):
    return bengali_digits(f"{year} সনের {number:02} নং {kind}")


def number_of(law, turn):
    """In one of the four ways of the site's notices."""
    number = int(law["number"])
    english = [f"Act No. {roman(number)}", f"Act No {roman(number)}", f"Act No. {number}"]
    return f"{english[turn % 3]} of 2026" if law["title"].isascii() else in_bengali(number, 2026)


def cited(act, number=None):
    kind = "অধ্যাদেশ" if act.kind == "ordinance" else "আইন"
    return f"{act.title} ({in_bengali(number or act.number, act.year, kind)})"


class October:
    def __init__(self, february, july, folder):
        self.folder, self.july = shutil.copytree(february, folder), july
        self.fates = {int(row["act_id"]): row for row in listed("ordinances")}
        self.laws = {int(row["id"]): row for row in listed("new-laws")}
        ids = [int(re.search(r"\d+", file.name)[0]) for file in folder.glob("act-details-*")]
        self.acts = {act_id: parse_pages(act_id, self.page(act_id)) for act_id in sorted(ids)}
        self.by_number = {(a.kind, a.number, a.year): i for i, a in self.acts.items()}
        self.replaced = defaultdict(list)
        for act_id, fate in self.fates.items():
            if fate["by_act_id"]:
                self.replaced[int(fate["by_act_id"])].append(self.acts[act_id])

    def publish(self):
        for file in self.folder.glob("volume-*"):
            file.unlink()
        for act_id, act in self.acts.items():
            if act_id in self.fates:
                self.mark(act_id)
            elif not act.repealed:
                self.edit_amended(act)
        self.set_notice(REVIVED, self.laws[REPEALING_AGAIN])
        for act_id, law in self.laws.items():
            for path, page in SampleAct(act_id, self.source(act_id, law)).pages().items():
                (self.folder / path[1:]).write_text(page, "utf-8")
        return self.folder

    def page(self, act_id):
        return (self.folder / f"act-details-{act_id}.html").read_text("utf-8")

    def save(self, act_id, page):
        (self.folder / f"act-details-{act_id}.html").write_text(page, "utf-8")

    def mark(self, act_id):
        fate = self.fates[act_id]
        if fate["fate"] == "lapsed":
            line = LAPSE_LINE.replace(
                "সংবিধানের", "<a href='/act-957.html'><span>সংবিধানের</span></a>"
            )
            self.save(act_id, LONG_TITLE_BOX.sub(rf"\g<0><p>{line}</p>", self.page(act_id), 1))
        elif fate["fate"] == "repealed":
            self.set_notice(act_id, self.laws[int(fate["by_act_id"])])

    def set_notice(self, act_id, law):
        tree = LexborHTMLParser(self.page(act_id))
        for old in tree.css(".bt-act-repealed"):
            old.decompose()
        words = f"এই আইন {law['title']} ({number_of(law, act_id)}) দ্বারা রহিত করা হইয়াছে।"
        notice = f'<div class="bt-act-repealed">{words}</div>'
        self.save(act_id, LONG_TITLE_BOX.sub(rf"{notice}\g<0>", tree.html, 1))

    def fate_of(self, law):
        return self.fates.get(self.by_number.get((law.kind, law.number, law.year)), {})

    def edit_amended(self, act):
        if any(self.fate_of(record).get("fate") == "lapsed" for record in act.amendments()):
            self.put_back(act)
            return
        notes = iter(act.notes)

        def rewritten(item):
            text = next(notes).text
            new = self.recredited(text)
            return item[0] if new == text else f"{item[1]}{html.escape(new)}</li>"

        page = NOTE.sub(rewritten, self.page(act.act_id))
        if any(self.fate_of(r).get("by_act_id") == str(REWORDED_BY) for r in act.amendments()):
            page = page.replace(OLD_WORDS, NEW_WORDS)
        self.save(act.act_id, page)

    def put_back(self, act):
        """July's page is the act without the ordinance."""
        shutil.copy(self.july / f"act-details-{act.act_id}.html", self.folder)
        before = parse_pages(act.act_id, self.page(act.act_id))
        gone = {s.number for s in act.sections if not before.section(s.key)}
        contents = self.folder / f"act-{act.act_id}.html"
        tree = LexborHTMLParser(contents.read_text("utf-8"))
        for line in tree.css(".act-section-name"):
            if re.split("[.।৷]", line.text().strip())[0] in gone:
                line.decompose()
        contents.write_text(tree.html, "utf-8")

    def recredited(self, text):
        for mention in reversed(find_laws(text)):
            if (by := self.fate_of(mention.law).get("by_act_id")) and mention.law.words:
                law, kind = self.laws[int(by)], mention.law.words.split()[-1]
                start = mention.law.title_end - len(kind)
                name = "Act, 2026" if kind.isascii() else "আইন, ২০২৬"
                text = f"{text[:start]}{name} ({number_of(law, 0)}){text[mention.end :]}"
        return text

    def source(self, act_id, law):
        year, month, day = map(int, law["date"].split("-"))
        kind = "আইন" if law["kind"] == "act" else "অধ্যাদেশ"
        power = "সংবিধানের ৯৩(১) অনুচ্ছেদে প্রদত্ত ক্ষমতাবলে" if law["kind"] == "ordinance" else ""
        rows = [
            (
                "সংক্ষিপ্ত শিরোনাম ও প্রবর্তন",
                f"(১) এই {kind} {law['title']} নামে অভিহিত হইবে।\n(২) {self.commencement(act_id)}",
            ),
            *self.sections(act_id, law),
        ]
        return (
            f"title: {law['title']}\nnumber: {in_bengali(int(law['number']), year, kind)}\n"
            f"date: {bengali_digits(f'{day} {MONTHS[month]}, {year}')}\n"
            f"preamble: সেহেতু {power} নিম্নরূপ {kind} করা হইল:-\n"
        ) + "".join(
            html.escape(f"row: {heading}\n{bengali_digits(str(number))}। {text}\n", quote=False)
            for number, (heading, text) in enumerate(rows, 1)
        )

    def commencement(self, act_id):
        """About a third are deemed to have commenced with their last ordinance."""
        if not self.replaced[act_id] or (act_id % 3 and act_id != REWORDED_BY):
            return "ইহা অবিলম্বে কার্যকর হইবে।"
        year, month, day = map(int, self.replaced[act_id][-1].date.split("-"))
        date = f"{day} {ENGLISH_MONTHS.split()[month - 1]}, {year}"
        return f"ইহা {date} তারিখে কার্যকর হইয়াছে বলিয়া গণ্য হইবে।"

    def sections(self, act_id, law):
        ordinances = self.replaced[act_id]
        for ordinance in ordinances:
            only_repeals = "রহিতকরণ" in law["title"] and "রহিতকরণ" not in ordinance.title
            amends_an_ordinance = any(i.law and self.fate_of(i.law) for i in ordinance.instructions)
            for section in [] if only_repeals or amends_an_ordinance else ordinance.sections[1:]:
                text = section.text[section.body_offset :].strip()
                if act_id == REWORDED_BY:
                    text = text.replace(OLD_WORDS, NEW_WORDS)
                yield section.heading or "", text
        if ordinances and act_id not in WITHOUT_A_REPEAL:
            number = 1 if act_id == WITH_A_WRONG_NUMBER else None
            names = " এবং ".join(cited(ordinance, number) for ordinance in ordinances)
            yield "রহিতকরণ", REPEALS[act_id % 3].format(names)
        if act_id == REVIVING:
            by, act = cited(ordinances[1]), cited(self.acts[REVIVED])
            yield "পুনঃপ্রচলন", f"{by} দ্বারা রহিত {act} একই সনের একই নম্বরে পুনঃপ্রচলন করা হইল।"
        if act_id == REPEALING_AGAIN:
            yield "রহিতকরণ", REPEALS[0].format(cited(self.acts[REVIVED]))
