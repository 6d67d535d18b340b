"""The command line. Each verb imports what it needs when it runs, so that the light ones start quickly."""

import secrets
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from data.rules import house_file, rulesets
from data.store.errors import UnusableDatabase
from engine.errors import Refusal

DEFAULT_PATH = platformdirs.user_data_path("lifepath", appauthor=False) / "lifepath.db"

app = typer.Typer(
    help="Lifepath: a Discord bot for careers rolled term by term, and skills gained month by month.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Database = Annotated[Path, typer.Option(envvar="LIFEPATH_DATABASE", help="The SQLite file.")]
RULESETS = f"One of: {', '.join(rulesets.rulesets())}."
Ruleset = Annotated[str, typer.Option(help=RULESETS)]


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (Refusal, UnusableDatabase) as error:
        typer.echo(f"lifepath: {error}", err=True)
        raise typer.Exit(1) from None


@app.callback()
def read_settings(context: typer.Context) -> None:
    # This runs before the verb's options are read, so that a .env file can name the database.
    if context.invoked_subcommand in ("run", "backup", "restore"):
        from cli import settings

        with one_line_errors():
            settings.load()


@app.command()
def run(database: Database = DEFAULT_PATH) -> None:
    """Connect to Discord. The first time, it asks for the bot's token."""
    from bot import create_bot
    from cli import first_run
    from cogs.runtime.serving import serve

    path = database.expanduser()
    with one_line_errors():
        serve(path, first_run.token(), lambda: create_bot(path, shard_count=None))


@app.command()
def demo(
    ruleset: Ruleset = rulesets.DEFAULT_RULESET,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port on 127.0.0.1.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """The practice table: the real bot in a browser, with no token and a temporary database."""
    with one_line_errors():
        try:
            from cli.demo import serve
        except ModuleNotFoundError as error:
            raise Refusal(f"The demo needs {error.name}. Start it with: uv run --extra demo lifepath demo") from None
        serve(rulesets.find_ruleset(ruleset), port, browser)


@app.command()
def generate(
    ruleset: Annotated[str | None, typer.Option(help=RULESETS, show_default=rulesets.DEFAULT_RULESET)] = None,
    career: Annotated[str | None, typer.Option(help="Apply here first. Those it turns away go elsewhere.")] = None,
    terms: Annotated[int | None, typer.Option(min=0, help="Leave after this many terms, or years.")] = None,
    count: Annotated[int, typer.Option(min=0, help="How many characters.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same characters.")] = None,
    alive: Annotated[bool, typer.Option("--alive", help="Leave out the dead.")] = False,
    skill: Annotated[str | None, typer.Option(help="Only those with this skill, such as Pilot-2.")] = None,
    rules: Annotated[Path | None, typer.Option(help="A house rules file, in place of --ruleset.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line, with the rolls.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="One row a character.")] = False,
) -> None:
    """Auto-play whole characters."""
    from cli.formats import Form
    from cli.generate import Order, write

    with one_line_errors():
        if as_json and as_csv:
            raise Refusal("Choose --json or --csv, not both.")
        asked = None if ruleset is None else rulesets.find_ruleset(ruleset)
        ruleset, house_rules = _house_rules(rules) if rules else (asked or rulesets.DEFAULT_RULESET, None)
        if asked not in (None, ruleset):
            raise Refusal(f"{rules} is for {ruleset}, not {asked}. Leave out --ruleset, or give another file.")
        if house_rules is not None:
            rulesets.admit(ruleset, house_rules)
        seed = secrets.randbits(64) if seed is None else seed
        form: Form = "text"
        if as_json:
            form = "json"
        elif as_csv:
            form = "csv"
        order = Order(
            ruleset=ruleset,
            house_rules=house_rules,
            career=career,
            terms=terms,
            skill=skill,
            alive=alive,
            form=form,
            count=count,
            seed=seed,
        )
        write(order, sys.stdout.buffer)


def _house_rules(file: Path) -> tuple[str, str]:
    from data.exchange.text import decode

    try:
        with file.open("rb") as opened:
            content = opened.read(house_file.SIZE_LIMIT + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    house_file.require_size(len(content))
    text = decode(content)
    return rulesets.ruleset_of(text), text


@app.command()
def check(pack: Annotated[Path, typer.Argument(help="A TOML file of house rules.")]) -> None:
    """Validate house rules, and list what they change."""
    with one_line_errors():
        ruleset, text = _house_rules(pack)
        rulesets.admit(ruleset, text)
        changes = rulesets.changes(ruleset, None, text)
    typer.echo("\n".join([f"Valid house rules for {ruleset}.", *(changes or ["They change nothing."])]))


@app.command()
def schema(ruleset: Ruleset = rulesets.DEFAULT_RULESET) -> None:
    """Print a JSON Schema with which an editor can check house rules as they are typed."""
    import json

    with one_line_errors():
        typer.echo(json.dumps(rulesets.schema(rulesets.find_ruleset(ruleset)), indent=2))


def _told_to_stop() -> Callable[[], bool]:
    """Catch the signals that would end the process at once, so that it can clear away a partial file first."""
    told = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: told.set())
    return told.is_set


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the copy.")], database: Database = DEFAULT_PATH
) -> None:
    """Copy the database. This is safe while the bot runs."""
    from data.store import files

    with one_line_errors():
        files.backup(database.expanduser(), file, _told_to_stop())
    typer.echo(f"Copied {database} to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A copy made by backup.")], database: Database = DEFAULT_PATH
) -> None:
    """Put a copy in the database's place, keeping the file that it replaces. Stop the bot first."""
    from data import restoring

    with one_line_errors():
        restored = restoring.restore(database.expanduser(), file, _told_to_stop())
    typer.echo(f"Restored {database} from {file}.")
    if restored.replaced:
        typer.echo(f"The file that it replaced is {restored.replaced}.")
    if restored.forgotten_again:
        typer.echo(f"Members who had used /privacy forget since then were forgotten again: {restored.forgotten_again}.")
    if not restored.knows_the_forgotten:
        typer.echo("No replaced file could say who has used /privacy forget since then, so they would have to again.")
