"""Everything that is said to the model when it writes SQL.

What changes least comes first, so that a model can reuse its reading of the previous prompt.
"""

from collections.abc import Sequence

from hoisql.database.catalog import Catalog, Dialect
from hoisql.database.quoting import literal
from hoisql.grounding.render import render_schema
from hoisql.grounding.result import Grounding
from hoisql.index.values import ValueIndex
from hoisql.models.base import Message
from hoisql.models.extraction import NO_ANSWER
from hoisql.pipeline.answer import Attempt

_ENGINES: dict[Dialect, str] = {
    "sqlite": "SQLite",
    "postgres": "PostgreSQL",
    "mysql": "MySQL",
    "duckdb": "DuckDB",
    "trino": "Trino",
}


def question_prompt(grounding: Grounding, catalog: Catalog, index: ValueIndex) -> list[Message]:
    rules = (
        f"You write one {_ENGINES[catalog.dialect]} query that answers the user's question. "
        "Use only the tables and columns below, and spell values as they are stored. "
        f"If they cannot answer the question, reply {NO_ANSWER}."
    )
    messages = [Message("system", f"{rules}\n\n{render_schema(grounding, catalog, index)}")]
    for example in reversed(grounding.examples):
        messages += [Message("user", example.question), _written(example.sql)]
    lines = [*grounding.evidence, *grounding.notes]
    lines += [
        f"{v.table}.{v.column} = {literal(v.value, catalog.dialect)}" for v in grounding.values
    ]
    lines.append(grounding.question or "Write the query.")
    return [*messages, Message("user", "\n".join(lines))]


def revision_prompt(
    asked: Sequence[Message], attempt: Attempt, instruction: str | None = None
) -> list[Message]:
    """Goes on from `asked` with what is wrong with the attempt, or what the user wants changed."""
    lines = []
    if attempt.error:
        lines.append(f"That query fails: {attempt.error}")
    elif attempt.row_count == 0:
        lines.append("That query returns no rows. Check its values and joins.")
    lines += attempt.warnings
    if instruction:
        lines.append(f"Change the query as follows, and keep the rest: {instruction}")
    elif attempt.sound:
        lines.append("That query runs. Repeat it if it answers the question, or else correct it.")
    else:
        lines.append("Write the corrected query. Keep every condition that the question asks for.")
    return [*asked, _written(attempt.sql), Message("user", "\n".join(lines))]


def _written(sql: str) -> Message:
    return Message("assistant", f"```sql\n{sql.rstrip('; ')};\n```")
