"""A site of invented laws, which a seeded editor keeps changing."""

import datetime
import itertools
from dataclasses import dataclass

from bdlaw.demo.loopback import Reply
from bdlaw.demo.markup import SampleAct, whole_page

INDEX = "/laws-of-bangladesh-chronological-index.html"
_SUBJECTS = ("Kites", "Rafts", "Lanterns", "Tides", "Ferries", "Gardens", "Bells", "Nets")
_FINES = ("five hundred taka", "two thousand taka", "nine thousand taka")


@dataclass
class Law:
    title: str
    number: int
    day: datetime.date
    rows: list[str]
    notes: list[str]
    notice: str = ""
    changes_a_law: bool = False

    @property
    def cited(self):
        return f"{self.title} (Act No. {self.number} of {self.day.year})"

    def source(self):
        lines = [
            f"title: The {self.title}",
            f"number: ACT NO. {self.number} OF {self.day.year}",
            f"date: {self.day:%d %B, %Y}",
            f"repealed: {self.notice}" if self.notice else "",
            *(f"row: Heading\n{number}. {row}" for number, row in enumerate(self.rows, 1)),
            *(f"note: {note}" for note in self.notes),
        ]
        return "\n".join(lines)


class ChangingSite:
    def __init__(self, rng):
        self._rng = rng
        self._edits = itertools.count(1)
        self.laws = {}
        self.unlisted = set()
        self.faults = {}  # by act: the start of the paths that fail, and the status
        self.is_down = False
        for year in (1950, 1960, 1970, 1980):
            self._enact_principal(datetime.date(year, 3, 1))
        self._amend()
        self._repeal()

    def answer(self, call):
        if self.is_down:
            return Reply(503)
        page = self._index() if call.path == INDEX else None
        act_id = call.path.removesuffix(".html").rpartition("-")[2]
        if act_id.isdecimal() and int(act_id) in self.laws:
            start, status = self.faults.get(int(act_id), ("none", 200))
            if call.path.startswith(start):
                return Reply(status)
            page = SampleAct(int(act_id), self.laws[int(act_id)].source()).pages().get(call.path)
        if page is None:
            return Reply(404)
        # Its Last-Modified never moves.
        if "if-modified-since" in call.headers:
            return Reply(304)
        return Reply(200, page.encode(), {"Last-Modified": "Thu, 01 Jan 2026 00:00:00 GMT"})

    @property
    def listed(self):
        return self.laws.keys() - self.unlisted

    def _index(self):
        rows = ""
        for act_id in sorted(self.listed):
            law = self.laws[act_id]
            mark = " [Repealed]" if law.notice else ""
            link = f'<a href="/act-{act_id}.html">{law.title}{mark}</a>'
            rows += f"<tr><td>{link}</td><td>{law.day.year}</td></tr>"
        return whole_page("Laws of Bangladesh", f'<table class="datatable">{rows}</table>')

    def change(self):
        edits = (
            self._enact_principal,
            self._amend,
            self._amend,
            self._repeal,
            self._edit_silently,
            self._apply_an_amendment,
            self._mark_repealed,
            self._add_a_section,
            self._retitle,
            self._cut_a_section,
            self._unlist,
            self._break_or_mend,
        )
        self._rng.choice(edits)()

    def _any(self):
        return self._rng.choice(list(self.laws.items()))

    def _naming(self, act_id):
        """By a link, by its title and number, or by its title alone."""
        law = self.laws[act_id]
        return self._rng.choice([f"[[{act_id}|{law.title}]]", law.cited, law.title])

    def _enact(self, name, rows, day=None, changes_a_law=False):
        day, act_id = day or datetime.date.today(), len(self.laws) + 1
        begins = day + datetime.timedelta(days=self._rng.choice([0, 0, 3, 200]))
        first = f"This Act shall come into force on the {begins:%d %B, %Y}, and extends to all."
        number = self._rng.choice([act_id, act_id, act_id, 1])  # two laws may share one
        title = f"{name} Act, {day.year}"
        self.laws[act_id] = Law(title, number, day, [first, *rows], [], "", changes_a_law)
        if day.year > 2000 and self._rng.random() < 0.2:
            self.faults[act_id] = ("/act", 404)

    def _enact_principal(self, day=None):
        rows = [f"Whoever offends shall pay a fine of {_FINES[0]}."]
        if self.laws:
            rows.append(f"Section 3 of the {self._naming(self._any()[0])} applies to this Act.")
        rows.append(f"Section 2 of the {self._rng.choice(_SUBJECTS)} Act applies as well.")
        self._enact(self._rng.choice(_SUBJECTS), rows, day)

    def _amend(self):
        act_id, law = self._any()
        old, new = self._rng.sample(_FINES, 2)
        row = (
            f"In the {self._naming(act_id)}, in section 2, for the words “{old}” the words"
            f" “{new}” shall be substituted."
        )
        self._enact(f"{law.title.split()[0]} (Amendment)", [row], changes_a_law=True)

    def _repeal(self):
        row = f"The {self._naming(self._any()[0])} is hereby repealed."
        self._enact(f"{self._rng.choice(_SUBJECTS)} (Repeal)", [row], changes_a_law=True)

    def _edit_silently(self):
        self._any()[1].rows[-1] += f" This is edit {next(self._edits)}."

    def _apply_an_amendment(self):
        (_, law), (_, by) = self._any(), self._any()
        law.notes.append(f"The words were substituted by section 2 of the {by.cited}.")
        law.rows[-1] += f" {{{len(law.notes)}}}[{self._rng.choice(_FINES)}]"

    def _mark_repealed(self):
        self._any()[1].notice = f"This Act was repealed by the {self._any()[1].cited}."

    def _add_a_section(self):
        self._any()[1].rows.append("The Government may make rules for the purposes of this Act.")

    def _cut_a_section(self):
        _, law = self._any()
        if len(law.rows) > 1 and not law.notes:
            law.rows[1] = "This section is spent, and says nothing of any other law."

    def _retitle(self):
        _, law = self._any()
        law.title = f"{self._rng.choice(_SUBJECTS)} Act, {law.day.year}"

    def _unlist(self):
        self.unlisted = {self._any()[0]} if not self.unlisted else set()

    def _break_or_mend(self):
        if self.faults:
            self.faults.clear()
        else:
            act_id, _ = self._any()
            start = self._rng.choice(["/act", "/act-details", f"/act-{act_id}"])
            self.faults[act_id] = (start, self._rng.choice([403, 404, 500]))
