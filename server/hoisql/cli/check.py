from __future__ import annotations

import codecs
import os
import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hoisql.cli.common import db_option, json_option, print_json, printable, progress
from hoisql.config.limits import MAX_INPUT_MEGABYTES
from hoisql.errors import HoiSQLError
from hoisql.messages import tr
from hoisql.text.lines import line_starts

if TYPE_CHECKING:
    from hoisql.api.session import Session
    from hoisql.sql.problems import Problem

_STDIN = Path("-")


@dataclass(frozen=True)
class _Script:
    path: Path
    text: str
    encoding: str


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--fix", is_flag=True, help="Apply the safe fixes. Writing statements never change.")
@click.option("--guess", is_flag=True, help="With --fix, apply the best guesses too.")
@click.option("--strict", is_flag=True, help="Exit with 1 on warnings too.")
@db_option
@json_option
def check(
    paths: tuple[Path, ...], fix: bool, guess: bool, strict: bool, db: str | None, as_json: bool
) -> None:
    """Check SQL files, folders or standard input without running them. Exits with 1 on errors."""
    if guess and not fix:
        raise HoiSQLError("checks.guess_needs_fix")
    scripts = [_read(file) for file in _files(paths)]
    # Fixed text from standard input goes to standard output, so the report makes way.
    filtering = fix and any(script.path == _STDIN for script in scripts)
    if filtering and as_json:
        raise HoiSQLError("checks.json_filter")
    records: list[dict[str, object]] = []
    severities = []
    with ExitStack() as stack:
        session_for = _sessions(db, stack)
        for script in scripts:
            session = session_for(script.text)
            text = _fix(session, script, guess) if fix else script.text
            with progress() as task:
                problems = session.check(text, task=task)
            for problem, line, column in _located(problems, text):
                severities.append(problem.severity)
                place = {"path": str(script.path), "line": line, "column": column}
                records.append(place | vars(problem))
                if not as_json:
                    click.echo(_describe(problem, f"{script.path}:{line}:{column}"), err=filtering)
    errors = severities.count("error")
    if as_json:
        print_json(records)
    else:
        click.echo(tr("checks.totals", errors=errors, warnings=len(severities) - errors), err=True)
    if errors or (strict and severities):
        sys.exit(1)


def _files(paths: tuple[Path, ...]) -> Iterator[Path]:
    if not paths and sys.stdin.isatty():
        raise HoiSQLError("checks.nothing_to_check")
    for path in paths or [_STDIN]:
        if not path.is_dir():
            yield path
        elif found := sorted(path.rglob("*.[sS][qQ][lL]")):
            yield from filter(Path.is_file, found)
        else:
            raise HoiSQLError("checks.no_files", path=path)


def _read(path: Path) -> _Script:
    most = MAX_INPUT_MEGABYTES * 1_000_000
    try:
        with click.open_file(path, "rb") as file:
            content = file.read(most + 1)
        if len(content) > most:
            raise HoiSQLError("checks.too_large", path=path, limit=MAX_INPUT_MEGABYTES)
        encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        return _Script(path, content.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        raise HoiSQLError("checks.not_utf8", path=path) from error
    except OSError as error:
        raise HoiSQLError("checks.unreadable", path=path, reason=error.strerror) from error


def _sessions(db: str | None, stack: ExitStack) -> Callable[[str], Session]:
    """Without --db, a file's own `-- @db` chooses its database."""
    from hoisql.api.session import connect
    from hoisql.config.connections import named_connection
    from hoisql.sql.comments import database_directive

    @cache
    def opened(target: str | None) -> Session:
        return stack.enter_context(connect(target))

    def session_for(text: str) -> Session:
        directive = None if db else database_directive(text)
        return opened(named_connection(directive.name, Path.cwd()).name if directive else db)

    return session_for


def _fix(session: Session, script: _Script, guess: bool) -> str:
    from hoisql.stores import write_atomically

    with progress() as task:
        repaired = session.repair(script.text, guess, task=task)
    content = repaired.text.encode(script.encoding)
    if script.path == _STDIN:
        click.echo(content, nl=False)
    elif repaired.applied:
        try:
            # Replacing a file needs only its folder's permission, which would defeat read-only.
            os.close(os.open(script.path, os.O_WRONLY))
            write_atomically(script.path, content)
        except OSError as error:
            raise HoiSQLError(
                "checks.unwritable", path=script.path, reason=error.strerror
            ) from error
    for applied in repaired.applied:
        click.echo(printable(tr("checks.fixed", path=script.path, title=applied.title)), err=True)
    return repaired.text


def _located(problems: list[Problem], text: str) -> Iterator[tuple[Problem, int, int]]:
    starts = line_starts(text)
    for problem in problems:
        line = bisect_right(starts, problem.start)
        yield problem, line, problem.start - starts[line - 1] + 1


def _describe(problem: Problem, place: str) -> str:
    severity = tr("checks.error") if problem.severity == "error" else tr("checks.warning")
    lines = [f"{place}: {severity}: {problem.message} [{problem.code}]"]
    for fix in problem.fixes[:1]:
        title = (
            tr("checks.safe_fix", title=fix.title)
            if fix.safe
            else tr("checks.guess", title=fix.title)
        )
        lines.append(f"  {title}")
    return "\n".join(map(printable, lines))
