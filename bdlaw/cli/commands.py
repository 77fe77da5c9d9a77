"""The list of commands, in the groups in which `bdlaw --help` shows them."""

from importlib import import_module
from typing import Any, NamedTuple

import typer
from typer.core import TyperGroup

_PASSES_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
_TAKES_DASHES = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


class Command(NamedTuple):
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


LOOKING_UP = (
    Command("find", "finding.find", "Find law by a citation, a name or a question.", _TAKES_DASHES),
    Command("show", "reading.show", "Print a section, or an act's contents."),
    Command("search", "reading.search", "Search for exact words and phrases.", _TAKES_DASHES),
    Command("define", "finding.define", "Print the definitions of a term."),
    Command("list", "finding.list_acts", "List the acts, by year, kind or title."),
    Command("check", "finding.check", "Check the citations in a text."),
    Command("history", "effects.history", "Print the timeline of an act or a section."),
    Command("effects", "effects.effects", "List what a law changed, and what changed it."),
    Command("diff", "reading.diff", "Compare two captured versions of an act."),
    Command("files", "files.files", "List an act's schedules and other files, or print one."),
)
GROUPS = {
    "Get the corpus": (
        Command("demo", "crawling.demo", "Try it all offline, on a site of invented acts."),
        Command("crawl", "crawling.crawl", "Fetch acts from the site.", _PASSES_ON),
        Command("import", "importing.import_pages", "Take in pages that were saved earlier."),
        Command("read-pdfs", "files.read_pdfs", "Read the text of the stored PDFs."),
        Command("queue", "queueing.queue", "Add, list and remove the acts to fetch."),
        Command("status", "queueing.status", "Say where the corpus and a running crawl stand."),
        Command(
            "settings", "queueing.settings", "Show or change the crawl's settings.", _PASSES_ON
        ),
    ),
    "Keep it current": (
        Command("sync", "syncing.sync", "Fetch what is new or has changed.", _PASSES_ON),
        Command("changes", "syncing.changes", "List new, amended, repealed and edited acts."),
        Command("failures", "queueing.failures", "List the acts that failed, and why."),
        Command("retry", "crawling.retry", "Try failed acts again.", _PASSES_ON),
        Command("captures", "captures.captures", "List, accept or reject an act's captures."),
    ),
    "Look something up": LOOKING_UP,
    "Build on it": (
        Command("serve", "serving.serve", "Serve the reader, the panel and the JSON API."),
        Command("mcp", "mcp.mcp", "Serve the corpus to an assistant."),
        Command("export", "exporting.export", "Write the corpus out, in one of many formats."),
    ),
    "Deliver it": (
        Command("deliver", "delivering.deliver", "Send the Worker what it lacks."),
        Command("listen", "serving.listen", "Run the jobs that the Worker starts."),
    ),
    "Look after the store": (
        Command("verify", "maintenance.verify", "Check every act against its stored pages."),
        Command("upgrade", "maintenance.upgrade", "Bring the store up to this version of bdlaw."),
        Command("reparse", "maintenance.reparse", "Rebuild every act from its stored pages."),
        Command("recover", "maintenance.recover", "Save what can be read of a damaged store."),
    ),
}
COMMANDS = {command.name: command for group in GROUPS.values() for command in group}


class GroupedHelp(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for title, commands in GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(c.name.ljust(width), c.summary) for c in commands])
