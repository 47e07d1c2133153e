"""Reads examples from the files that people have: Spider, BIRD, ViText2SQL, CSV and SQL."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from hoisql.database.catalog import Dialect
from hoisql.errors import HoiSQLError
from hoisql.examples.example import Example
from hoisql.examples.records import (
    Broken,
    Entry,
    broken,
    entry,
    example_from,
    is_header,
    json_lines,
    read_bytes,
    sort_out,
)
from hoisql.messages import tr
from hoisql.sql.comments import database_directive, find_questions
from hoisql.sql.statements import split_statements

_SEPARATORS = ",;\t|"
_OPENING = 10_000  # Characters in which the header must come.
_JOINT = re.compile(r"(?<=[^\W_])_(?=[^\W_])")


def read_examples(path: Path, dialect: Dialect = "sqlite") -> tuple[list[Example], list[Broken]]:
    """By suffix, and JSON for any other. `dialect` tells where a `.sql` file's statements end."""
    content = read_bytes(path)
    try:
        if path.suffix.lower() in (".csv", ".tsv"):
            return sort_out(_table(content.decode(), path))
        if path.suffix.lower() == ".sql":
            return sort_out(_script(content.decode(), path, dialect))
        if content.lstrip().startswith(b"["):
            examples, faults = sort_out(_json_array(content, path))
            return _unsegmented(examples), faults
    except UnicodeDecodeError:
        raise HoiSQLError("examples.not_utf8", path=path) from None
    return sort_out(json_lines(content.splitlines(), path, "imported"))


def _json_array(content: bytes, path: Path) -> Iterator[Entry]:
    try:
        records = msgspec.json.decode(content)
    except (msgspec.DecodeError, RecursionError) as error:
        raise HoiSQLError("examples.bad_json", path=path, reason=error) from None
    for number, record in enumerate(records, 1):
        try:
            yield example_from(record, "imported", str(path))
        except HoiSQLError as error:
            yield Broken(
                number, tr("examples.broken_entry", path=path, number=number, reason=error)
            )


def _unsegmented(examples: list[Example]) -> list[Example]:
    """ViText2SQL writes `học_sinh`. In any other set an underscore belongs to a name."""
    segmented = sum(
        any("_" in word and not word.isascii() for word in example.question.split())
        for example in examples
    )
    if segmented * 2 < len(examples):
        return examples
    return [replace(e, question=_JOINT.sub(" ", e.question)) for e in examples]


def _table(text: str, path: Path) -> Iterator[Entry]:
    separator, header, header_line = _find_header(text, path)
    for line, cells in _rows(text, separator, path, strict=True):
        if line <= header_line or cells == header or not any(cells):
            continue
        if any(cells[len(header) :]):
            yield broken(path, line, tr("examples.extra_cells"))
        else:
            yield entry(dict(zip(header, cells, strict=False)), path, line)


def _find_header(text: str, path: Path) -> tuple[str, list[str], int]:
    """The header, which may stand below a title, also shows what the separator is."""
    for separator in _SEPARATORS:
        for line, cells in _rows(text[:_OPENING], separator, path, strict=False):
            if is_header(cells):
                return separator, cells, line
    raise HoiSQLError("examples.no_header", path=path)


def _rows(text: str, separator: str, path: Path, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Each with the line that it starts on."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise HoiSQLError("examples.bad_csv", path=path, line=line, reason=error) from None


def _script(text: str, path: Path, dialect: Dialect) -> Iterator[Entry]:
    """Each `-- ?` comment, with the statement that follows it."""
    text = io.StringIO(text, newline=None).read()  # Any line end becomes `\n`.
    directive = database_directive(text)
    statements = split_statements(text, dialect)
    questions = [question for question in find_questions(text, dialect) if question.marked]
    line_ends = [found.start() for found in re.finditer("\n", text)]
    limits = [*(question.start for question in questions[1:]), len(text)]
    for question, limit in zip(questions, limits, strict=False):
        after = bisect_left(statements, question.end, key=lambda statement: statement.start)
        answers = [s.text for s in statements[after : after + 1] if s.start < limit]
        record = {
            "question": question.text,
            "sql": "".join(answers),
            "database": directive.name if directive else "",
        }
        yield entry(record, path, bisect_left(line_ends, question.start) + 1)
