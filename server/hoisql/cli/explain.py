from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from hoisql.cli.common import (
    database_options,
    json_option,
    print_exactly,
    print_json,
    printable,
    progress,
    tuning_options,
)
from hoisql.messages import tr

if TYPE_CHECKING:
    from hoisql.api.session import Session
    from hoisql.examples.example import Example
    from hoisql.grounding.result import Grounding


@click.command()
@click.argument("question")
@click.option("--evidence", help="A fact that the question relies on, such as a definition.")
@click.option("--prompt", is_flag=True, help="Print exactly what the model would be sent.")
@json_option
@tuning_options
@database_options
def explain(
    session: Session, question: str, evidence: str | None, prompt: bool, as_json: bool
) -> None:
    """Show a question's values, tables and examples. Calls no language model."""
    with progress() as task:
        if prompt:
            messages = session.prompt(question, evidence, task=task)
            found: object = messages
            lines = [f"[{message.role}]\n{message.content}\n" for message in messages]
        else:
            found = grounding = session.ground(question, evidence=evidence, task=task)
            lines = list(map(printable, _sections(grounding)))
    if as_json:
        print_json(found)
    else:
        print_exactly("\n".join(lines))


def _sections(grounding: Grounding) -> Iterator[str]:
    reasons = grounding.table_reasons
    sections = {
        tr("explain.values"): [
            f"{v.mention} → {v.table}.{v.column} = {v.value!r} ({v.score:.2f})"
            for v in grounding.values
        ],
        tr("explain.tables"): [f"{table}: {reasons.get(table, '')}" for table in grounding.tables],
        tr("explain.facts"): [*grounding.evidence, *grounding.notes],
        tr("explain.examples"): [line for e in grounding.examples for line in _example_lines(e)],
    }
    if not grounding.fits:
        yield tr("models.nothing_fits")
    for title, lines in sections.items():
        if lines:
            yield title
            yield from (f"  {line}" for line in lines)


def _example_lines(example: Example) -> list[str]:
    shown = ", ".join(example.named_scores())
    return [example.question, f"  {' '.join(example.sql.split())}", f"  {example.reason} ({shown})"]
