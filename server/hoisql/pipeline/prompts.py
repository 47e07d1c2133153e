"""Everything that is said to the model when it writes SQL.

What changes least comes first, so that a model can reuse its reading of the previous prompt.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from hoisql.database import Database
from hoisql.database.catalog import Dialect
from hoisql.database.quoting import literal, quote_name
from hoisql.examples.example import Example, database_key
from hoisql.grounding.render import render_schema
from hoisql.grounding.result import Grounding
from hoisql.index.values import ValueIndex
from hoisql.models.base import SQL_OPENING, Message
from hoisql.models.extraction import NO_ANSWER
from hoisql.pipeline.answer import Attempt
from hoisql.pipeline.english import in_english
from hoisql.pipeline.hints import likely_tables, likely_values, unobvious_links
from hoisql.text.common_words import question_language
from hoisql.text.words import split_words

_QUOTED_PROSE = 300
_ENGINES: dict[Dialect, str] = {
    "sqlite": "SQLite",
    "postgres": "PostgreSQL",
    "mysql": "MySQL",
    "duckdb": "DuckDB",
    "trino": "Trino",
}


def question_prompt(grounding: Grounding, database: Database, index: ValueIndex) -> list[Message]:
    catalog = database.catalog()
    rules = (
        f"You write one {_ENGINES[catalog.dialect]} query that answers the user's question. "
        "Use only the tables and columns below, and spell values as they are stored. "
        f"If they cannot answer the question, reply {NO_ANSWER}."
    )
    lines = [*_examples(grounding.examples, database.name), *_hints(grounding, catalog.dialect)]
    return [
        Message("system", f"{rules}\n\n{render_schema(grounding, catalog, index)}"),
        Message("user", "\n".join([*lines, *_question(grounding)])),
    ]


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
    return [*asked, sql_reply(attempt.sql), Message("user", "\n".join(lines))]


def reminder_prompt(asked: Sequence[Message], prose: str) -> list[Message]:
    reminder = f"Reply with only the SQL query for the last question, or with {NO_ANSWER}."
    return [*asked, Message("assistant", prose[:_QUOTED_PROSE]), Message("user", reminder)]


def sql_reply(sql: str) -> Message:
    return Message("assistant", f"{SQL_OPENING}{sql};\n```")


def _examples(examples: Sequence[Example], database: str) -> Iterator[str]:
    """In one labelled block. Shown as earlier turns, their names get copied into the answer."""

    def is_at_home(example: Example) -> bool:
        same_name = database_key(example.database) == database_key(database)
        return same_name and example.origin != "starter"

    for at_home, group in groupby(reversed(examples), is_at_home):  # The best comes last.
        yield "Examples on this database:" if at_home else "Examples from other databases:"
        for example in group:
            question = " ".join(example.question.split())
            yield f"-- {question}"
            if _is_vietnamese(question):
                yield f"-- {in_english(question)}"
            yield f"{example.sql.rstrip('; ')};"
        yield ""


def _hints(grounding: Grounding, dialect: Dialect) -> Iterator[str]:
    yield "Now, for the tables above:"
    yield f"Likely tables: {', '.join(likely_tables(grounding))}"
    yield from grounding.evidence
    yield from grounding.notes
    for value in likely_values(grounding):
        column = f"{value.table}.{quote_name(value.column, dialect)}"
        yield f"Stored value: {column} = {literal(value.value, dialect)}"


def _question(grounding: Grounding) -> Iterator[str]:
    question = grounding.question or "Write the query."
    if _is_vietnamese(question):
        yield f"Question: {question}"
        yield f"Roughly: {in_english(question, likely_values(grounding), grounding.links)}"
    else:
        names = [f'"{x.mention}" is {x.column or x.table}' for x in unobvious_links(grounding)]
        yield f"Question: {question}" + (f" ({', '.join(dict.fromkeys(names))})" if names else "")


def _is_vietnamese(question: str) -> bool:
    return question_language(split_words(question)) == "vi"
