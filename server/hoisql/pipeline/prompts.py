"""Everything that is said to the model when it writes SQL.

What changes least comes first, so that a model can reuse its reading of the previous prompt.
"""

from collections.abc import Iterator, Sequence

from hoisql.database.catalog import Catalog, Dialect
from hoisql.database.quoting import literal, quote_name
from hoisql.grounding.render import render_schema
from hoisql.grounding.result import Grounding
from hoisql.index.values import ValueIndex
from hoisql.models.base import Message
from hoisql.models.extraction import NO_ANSWER
from hoisql.pipeline.answer import Attempt
from hoisql.pipeline.english import in_english
from hoisql.pipeline.hints import likely_values, unobvious_links
from hoisql.text.common_words import question_language
from hoisql.text.words import split_words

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
        messages += [Message("user", _asked(Grounding(example.question))), _written(example.sql)]
    hints = [*grounding.evidence, *grounding.notes, *_stored_values(grounding, catalog.dialect)]
    return [*messages, Message("user", "\n".join([*hints, _asked(grounding)]))]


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


def _asked(grounding: Grounding) -> str:
    question = grounding.question or "Write the query."
    if question_language(split_words(question)) == "vi":
        english = in_english(question, likely_values(grounding), grounding.links)
        return f"Question: {question}\nRoughly: {english}"
    names = [
        f'"{link.mention}" is {link.column or link.table}' for link in unobvious_links(grounding)
    ]
    return f"Question: {question}" + (f" ({', '.join(dict.fromkeys(names))})" if names else "")


def _stored_values(grounding: Grounding, dialect: Dialect) -> Iterator[str]:
    for value in likely_values(grounding):
        column = f"{value.table}.{quote_name(value.column, dialect)}"
        yield f"Stored value: {column} = {literal(value.value, dialect)}"
