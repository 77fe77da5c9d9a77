"""Reads the rows of effect_rows.py. Each query goes by an index."""

from bdlaw.store.database import Database
from bdlaw.store.effect_rows import CommencementRow, CreditsRow, DivisionRow, InstructionsRow
from bdlaw.store.queue import AMONG, listed

Named = tuple[int, int | None, str | None]  # an act, and the link and the law that it names


class EffectIndex:
    def __init__(self, db: Database) -> None:
        self._db = db

    def exists(self) -> bool:
        """A store that an older version indexed has no such rows until it is upgraded."""
        return self._db.has_table("instructions")

    def instructions(self, act_id: int) -> list[InstructionsRow]:
        sql = (
            "SELECT target, year, repeals, law, data FROM instructions"
            " WHERE act_id = ? ORDER BY rowid"
        )
        return [InstructionsRow(*row) for row in self._db.rows(sql, act_id)]

    def credits(self, act_id: int) -> list[CreditsRow]:
        sql = "SELECT year, is_notice, law, data FROM credits WHERE act_id = ? ORDER BY rowid"
        return [CreditsRow(*row) for row in self._db.rows(sql, act_id)]

    def has_divisions(self) -> bool:
        return self._db.has_table("divisions")

    def divisions(self, act_id: int) -> list[DivisionRow]:
        sql = "SELECT key, start, sections FROM divisions WHERE act_id = ? ORDER BY rowid"
        return [DivisionRow(*row) for row in self._db.rows(sql, act_id)]

    def commencements(self, act_id: int) -> list[CommencementRow]:
        sql = "SELECT data FROM commencements WHERE act_id = ?"
        return [CommencementRow(data) for data in self._db.column(sql, act_id)]

    def instructing_by_link(self, target: int, only_repeals: bool) -> list[Named]:
        """The acts that change a law which they link as this act."""
        sql = "SELECT act_id, target, law FROM instructions WHERE target = ? AND repeals >= ?"
        return [tuple(row) for row in self._db.rows(sql, target, only_repeals)]

    def instructing_by_name(self, year: int, only_repeals: bool) -> list[Named]:
        """The acts that change a law which they name with this year."""
        sql = "SELECT act_id, target, law FROM instructions WHERE year = ? AND repeals >= ?"
        return [tuple(row) for row in self._db.rows(sql, year, only_repeals)]

    def all_instructing(self, only_repeals: bool = False) -> list[Named]:
        sql = "SELECT act_id, target, law FROM instructions WHERE repeals >= ?"
        return [tuple(row) for row in self._db.rows(sql, only_repeals)]

    def crediting(self, years: list[int]) -> list[Named]:
        """The acts whose pages credit a law of one of these years."""
        sql = f"SELECT act_id, NULL, law FROM credits WHERE year {AMONG}"
        return [tuple(row) for row in self._db.rows(sql, listed(years))]
