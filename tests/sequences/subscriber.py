"""Someone who took one full export, and has followed the manual with increments ever since."""

import json
import shutil
import tempfile
from pathlib import Path

import bdlaw
from bdlaw.exports.formats import export

FORMATS = ("acts", "sections", "chunks", "effects", "markdown", "akn", "audit")


class Subscriber:
    def __init__(self, data, export_format):
        self._corpus = bdlaw.open(data)
        self._scratch = data.parent
        self.format = export_format
        manifest, self._held = self._export()
        self._since = manifest["next_since"]

    def _export(self, since=None):
        """The manifest, and the rows or files, each with its act."""
        path = Path(tempfile.mkdtemp(dir=self._scratch), "export")
        manifest = export(self._corpus, self.format, path, since=since)
        if path.is_dir():
            rows = [(int(file.stem[4:]), file.read_text("utf-8")) for file in path.glob("act-*")]
        else:
            lines = map(json.loads, path.read_bytes().splitlines())
            rows = [(row.get("listed_under") or row.get("act_id") or 0, row) for row in lines]
        shutil.rmtree(path.parent)
        return manifest, rows

    def catch_up_and_check(self):
        manifest, more = self._export(self._since)
        deleted = manifest.get("delete", ())
        self._held = [row for row in self._held if row[0] not in deleted] + more
        self._since = manifest["next_since"]
        whole_manifest, whole = self._export()
        assert self._in_order(self._held) == self._in_order(whole), self.format
        assert manifest["complete"] == whole_manifest["complete"]

    def _in_order(self, rows):
        """The audit log is ordered by the clock, which may have gone back."""
        return sorted(rows, key=repr if self.format == "audit" else lambda row: row[0])
