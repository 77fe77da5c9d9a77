"""The list of commands, in the groups in which `bdlaw --help` shows them."""

from importlib import import_module
from typing import Any, NamedTuple

import typer
from typer.core import TyperGroup

_PASSES_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
_TAKES_DASHES = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


class Subcommand(NamedTuple):
    name: str
    place: str  # `module.name` in this package, of a function or of a group of sub-commands
    summary: str
    context_settings: dict[str, Any] | None = None

    def add_to(self, app: typer.Typer) -> None:
        module, name = self.place.split(".")
        target = getattr(import_module(f"bdlaw.cli.{module}"), name)
        if isinstance(target, typer.Typer):
            app.add_typer(target, name=self.name)
        else:
            app.command(self.name, context_settings=self.context_settings)(target)


GROUPS = {
    "Get the corpus": (
        Subcommand("demo", "crawling.demo", "Try it all offline, on a site of invented acts."),
        Subcommand("crawl", "crawling.crawl", "Fetch acts from the site.", _PASSES_ON),
        Subcommand("import", "importing.import_pages", "Take in pages that were saved earlier."),
        Subcommand("read-pdfs", "pdfs.read_pdfs", "Read the text of the stored PDFs."),
        Subcommand("embed", "embedding.embed", "Let `find` search by meaning."),
        Subcommand("queue", "queueing.queue", "Add, list and remove the acts to fetch."),
        Subcommand("scope", "queueing.scope", "Keep the whole site, or only chosen acts."),
        Subcommand("status", "queueing.status", "Say where the corpus and a running crawl stand."),
        Subcommand(
            "settings", "queueing.settings", "Show or change the crawl's settings.", _PASSES_ON
        ),
    ),
    "Keep it current": (
        Subcommand("sync", "syncing.sync", "Fetch what is new or has changed.", _PASSES_ON),
        Subcommand("changes", "syncing.changes", "List new, amended, repealed and edited acts."),
        Subcommand("failures", "queueing.failures", "List the acts that failed, and why."),
        Subcommand("retry", "crawling.retry", "Try failed acts again.", _PASSES_ON),
        Subcommand("captures", "maintenance.captures", "List, accept or reject an act's captures."),
    ),
    "Look something up": (
        Subcommand(
            "find", "finding.find", "Find law by a citation, a name or a question.", _TAKES_DASHES
        ),
        Subcommand("show", "reading.show", "Print a section, or an act's contents."),
        Subcommand(
            "search", "reading.search", "Search for exact words and phrases.", _TAKES_DASHES
        ),
        Subcommand("define", "finding.define", "Print the definitions of a term."),
        Subcommand("list", "finding.list_acts", "List the acts, by year, kind or title."),
        Subcommand("check", "checking.check", "Check a document's citations and quotations."),
        Subcommand("history", "effects.history", "Print the timeline of an act or a section."),
        Subcommand("effects", "effects.effects", "List what a law changed, and what changed it."),
        Subcommand("compare", "comparing.compare", "Set an act before and after its changes."),
        Subcommand("discrepancies", "comparing.discrepancies", "List misprinted amendments."),
        Subcommand("diff", "reading.diff", "Compare two captured versions of an act."),
        Subcommand("files", "pdfs.files", "List an act's schedules and other files, or print one."),
    ),
    "Build on it": (
        Subcommand("serve", "serving.serve", "Serve the reader, the panel and the JSON API."),
        Subcommand("mcp", "serving.mcp", "Serve the corpus to an assistant."),
        Subcommand("export", "exporting.export", "Write the corpus out, in one of many formats."),
    ),
    "Deliver it": (
        Subcommand("deliver", "delivering.deliver", "Send the Worker what it lacks."),
        Subcommand("listen", "serving.listen", "Run the jobs that the Worker starts."),
    ),
    "Look after the store": (
        Subcommand("verify", "maintenance.verify", "Check every act against its stored pages."),
        Subcommand(
            "upgrade", "maintenance.upgrade", "Bring the store up to this version of bdlaw."
        ),
        Subcommand("reparse", "maintenance.reparse", "Rebuild every act from its stored pages."),
        Subcommand("recover", "maintenance.recover", "Save what can be read of a damaged store."),
    ),
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}


class GroupedHelp(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, commands in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(c.name.ljust(width), c.summary) for c in commands])
