import csv
import re
import shlex
import subprocess
import sys

import pandas
import pyarrow.parquet
import pytest

from bdlaw import Corpus
from bdlaw.exports import parquet
from bdlaw.exports.formats import export
from bdlaw.exports.spreadsheet import write_csv
from tests.support.acts import ROOT


@pytest.mark.parametrize(
    "text",
    ["a\n" * 253, "a\n" * 254, "\n" * 600, "=1\n" * 1000, "𝔸" * 20_000, ("ক" * 99 + "\n") * 700],
    ids=["just fits", "one more", "only line feeds", "formulas", "two units each", "both limits"],
)
def test_a_csv_cell_stays_within_excels_limits_and_loses_nothing(samples, tmp_path, text):
    row = next(Corpus(samples).sections())
    notes = [{"number": number, "text": "A note."} for number in range(300)]
    with (tmp_path / "x.csv").open("wb") as file:
        write_csv(file, iter([row | {"text": text, "notes": notes}]))
    with (tmp_path / "x.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    for cell in (cell for line in table for cell in line.values()):
        assert cell.count("\n") <= 253
        assert len(cell.encode("utf-16-le")) // 2 <= 32_767
        assert not cell.lstrip().startswith("=")
    assert "".join(line["text"].removeprefix("'") for line in table) == text
    assert "".join(line["notes"] for line in table).count("A note.") == 300
    assert {(line["citation"], line["pieces"]) for line in table} == {
        (row["citation"], str(len(table)))
    }


def test_the_lines_of_the_docs_for_pandas_and_duckdb_work_as_written(samples, cli):
    manual = (ROOT / "docs" / "exports.md").read_text("utf-8")
    part = manual.partition("## Load it into pandas or DuckDB")[2].partition("\n## ")[0]
    for line in re.search(r"```sh\n(.*?)```", part, re.S)[1].splitlines():
        cli.run(*shlex.split(line)[1:])
    code = "\n".join(re.findall(r"```python\n(.*?)```", part, re.S))
    code += "assert len(sections) == len(from_csv) == len(from_lines) == 29"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=cli.folder, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("The Floating Gardens Act, 1921") >= 2


def test_pandas_reads_a_parquet_folder_that_was_written_twice(samples, tmp_path):
    for _ in range(2):
        export(Corpus(samples), "parquet", tmp_path / "laws")
    names = sorted(file.name for file in (tmp_path / "laws").iterdir())
    assert names == ["_README.md", "_manifest.json", "sections.parquet"]
    assert len(pandas.read_parquet(tmp_path / "laws")) == 29


def test_parquet_has_the_same_rows_in_one_group_or_many(samples, tmp_path, monkeypatch):
    export(Corpus(samples), "parquet", tmp_path / "one.parquet")
    monkeypatch.setattr(parquet, "_BATCH_ROWS", 4)
    monkeypatch.setattr(parquet, "_ROW_GROUP_BYTES", 8_000)
    export(Corpus(samples), "parquet", tmp_path / "many.parquet")
    one, many = (pyarrow.parquet.ParquetFile(tmp_path / f"{n}.parquet") for n in ("one", "many"))
    assert many.num_row_groups > one.num_row_groups == 1
    assert many.read().to_pylist() == one.read().to_pylist()
