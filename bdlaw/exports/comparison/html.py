"""One page that needs no other file."""

from typing import BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from bdlaw import Comparison
from bdlaw.exports.comparison.table import COLOURS, table_of


def write(comparison: Comparison, file: BinaryIO) -> None:
    loader = PackageLoader("bdlaw.exports.comparison", "")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    page = templates.get_template("page.html")
    file.write(
        page.render(comparison=comparison, table=table_of(comparison), colours=COLOURS).encode()
    )
