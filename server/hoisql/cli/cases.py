"""What `eval` and `finetune` share: a file of questions with their SQL, and where they run."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hoisql.cli.common import Command, db_option, tuning_options

if TYPE_CHECKING:
    from hoisql.api.session import Session
    from hoisql.config.settings import Settings
    from hoisql.examples.example import Example

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class Cases:
    chosen: list[Example]
    broken: list[str]
    """What is wrong with the records that could not be read."""
    open_session: Callable[[str], Session]
    settings: Settings


def case_options(command: Command) -> Command:
    """Adds the QUESTIONS argument and its options, and calls the command with `cases`."""

    @click.argument("questions", type=_FILE, required=False)
    @db_option
    @click.option(
        "--databases",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder with a file for each db_id. Without it, a db_id is a connection's name.",
    )
    @click.option("--examples", type=_FILE, help="Choose few-shot examples from this file alone.")
    @click.option("--limit", type=click.IntRange(1), help="Take a seeded sample of this many.")
    @tuning_options
    @functools.wraps(command)
    def with_cases(
        questions: Path | None,
        db: str | None,
        databases: Path | None,
        examples: Path | None,
        limit: int | None,
        overrides: Mapping[str, Mapping[str, object]],
        **options: Any,
    ) -> None:
        from hoisql.api.session import connect
        from hoisql.config.load import load_settings
        from hoisql.evaluation.cases import database_in, sample
        from hoisql.examples.formats import read_examples
        from hoisql.examples.pool import ExamplePool
        from hoisql.examples.saved import saved_file

        found, faults = read_examples(questions or saved_file(Path.cwd()))
        settings = load_settings(Path.cwd(), overrides)
        pool = examples and ExamplePool.from_file(examples, settings)

        def open_session(name: str) -> Session:
            target = db or (database_in(databases, name) if databases else name)
            session = connect(target, overrides=overrides)
            if pool:
                session.examples = pool
            return session

        broken = [fault.message for fault in faults]
        command(cases=Cases(sample(found, limit), broken, open_session, settings), **options)

    return with_cases
