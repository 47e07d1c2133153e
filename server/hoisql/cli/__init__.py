"""The command line. Each command is the function of its own name in the file of that name."""

import importlib
import io
import os
import sys
from typing import Any

import click

from hoisql.cli.common import print_note
from hoisql.errors import Cancelled, HoiSQLError
from hoisql.messages import set_language

_COMMANDS = (
    *("ask", "explain", "check", "run", "values", "index", "examples"),
    *("connect", "model", "key", "doctor", "eval", "finetune", "lsp", "mcp"),
)
_FAILED = 2  # 1 is a verdict: `check` found errors, or the answer does not run.


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"hoisql.cli.{cmd_name}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HoiSQLError as error:
            print_note(f"hoisql: {error}")
            sys.exit(_FAILED)
        except Cancelled as error:
            raise click.Abort from error


@click.group(cls=_Commands)
@click.version_option(package_name="hoisql")
def main() -> None:
    """Ask your database a question, in Vietnamese or English, and get SQL."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # A pipe on Windows could not take Vietnamese.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    locales = (os.environ.get(name, "") for name in ("HOISQL_LANGUAGE", "LC_ALL", "LANG"))
    set_language(next((locale for locale in locales if locale not in ("", "auto")), "en"))
