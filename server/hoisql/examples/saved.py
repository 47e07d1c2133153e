"""The team's examples: a JSON Lines file in the workspace, made to be committed and merged.

Lines that a change does not concern are written back byte for byte, broken ones included, and a
line that is updated keeps the fields that this release does not know.
"""

import hashlib
import json
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from hoisql.errors import HoiSQLError
from hoisql.examples.example import Example, database_key, question_key
from hoisql.examples.records import Broken, example_from, json_lines, read_bytes, sort_out
from hoisql.paths import data_dir, make_private
from hoisql.stores import write_under_lock

_LOCK_WAIT_SECONDS = 30

Identity = tuple[str, str]


@dataclass(frozen=True)
class Changes:
    added: int
    updated: int
    lines: tuple[int, ...]
    """Where the examples that were given now stand."""


def saved_file(workspace: Path) -> Path:
    return workspace / "hoisql-examples.jsonl"


def read_saved(workspace: Path) -> tuple[list[Example], list[Broken]]:
    """If a merge left one question on two lines, the later one counts."""
    path = saved_file(workspace)
    examples, faults = sort_out(json_lines(_lines(path), path, "saved"))
    return list({_identity(example): example for example in examples}.values()), faults


def save_example(
    workspace: Path, question: str, sql: str, database: str, dialect: str
) -> tuple[Path, int, bool]:
    """The file, the line, and whether the question had been saved on this database before."""
    record = {"question": question, "sql": sql, "database": database, "dialect": dialect}
    changes = save_examples(workspace, [example_from(record, "saved")])
    return saved_file(workspace), changes.lines[0], not changes.added


def save_examples(workspace: Path, examples: Iterable[Example]) -> Changes:
    """Adds or updates them all in one write. An import never replaces what the team saved."""
    given = {_identity(example): _tidy(example) for example in examples}
    with _editing(saved_file(workspace)) as lines:
        present = _examples_by_row(lines)
        rows = {_identity(example): row for row, example in present.items()}
        updated = 0
        for identity in given.keys() & rows.keys():
            row, example = rows[identity], given[identity]
            if (example.origin, present[row].origin) != ("imported", "saved"):
                line = _line(example, json.loads(lines[row]))
                updated += json.loads(line) != json.loads(lines[row])
                lines[row] = line
        new = sorted(given.keys() - rows.keys())
        # In sorted places, not all at the end, so that two branches seldom touch the same lines.
        waiting, merged = deque(new), list[tuple[Identity | None, bytes]]()
        for row, line in enumerate(lines):
            here = _identity(present[row]) if row in present else None
            while here and waiting and waiting[0] < here:
                merged.append((waiting[0], _line(given[waiting.popleft()], {})))
            merged.append((here, line))
        merged += [(identity, _line(given[identity], {})) for identity in waiting]
        lines[:] = [line for _, line in merged]
    numbers = {identity: number for number, (identity, _) in enumerate(merged, 1)}
    return Changes(len(new), updated, tuple(numbers[identity] for identity in given))


def remove_examples(workspace: Path, examples: Iterable[Example]) -> None:
    """By question and database, since another window may have moved the lines."""
    unwanted = set(map(_identity, examples))
    with _editing(saved_file(workspace)) as lines:
        gone = {row for row, e in _examples_by_row(lines).items() if _identity(e) in unwanted}
        lines[:] = [line for row, line in enumerate(lines) if row not in gone]


@contextmanager
def _editing(path: Path) -> Iterator[list[bytes]]:
    """The file's lines, to change in place while no other window or process can."""
    from filelock import FileLock

    if path.resolve().suffix != path.suffix:  # A cloned repository may link it to any file.
        raise HoiSQLError("examples.foreign_link", path=path, target=path.resolve())
    name = hashlib.sha256(bytes(path.resolve())).hexdigest()[:16]
    in_use = locks = data_dir() / "locks"
    try:
        with FileLock(make_private(locks) / name, _LOCK_WAIT_SECONDS):
            in_use = path
            before = _lines(path)
            lines = before.copy()
            yield lines
            if lines != before:
                ending = b"\r\n" if before and before[0].endswith(b"\r\n") else b"\n"
                ended = (line if line.endswith((b"\n", b"\r")) else line + ending for line in lines)
                write_under_lock(path, b"".join(ended))
    except OSError as error:
        raise HoiSQLError(
            "examples.unwritable", path=in_use, reason=error.strerror or error
        ) from error


def _lines(path: Path) -> list[bytes]:
    return read_bytes(path).splitlines(keepends=True) if path.is_file() else []


def _examples_by_row(lines: list[bytes]) -> dict[int, Example]:
    examples, _ = sort_out(json_lines(lines, Path(), "saved"))
    return {example.line - 1: example for example in examples if example.line}


def _identity(example: Example) -> Identity:
    return database_key(example.database), question_key(example.question)


def _tidy(example: Example) -> Example:
    """The SQL keeps its bytes, since a literal must equal the stored value."""
    question = " ".join(unicodedata.normalize("NFC", example.question).split())
    return replace(example, question=question, sql=example.sql.strip())


def _line(example: Example, old: dict[str, object]) -> bytes:
    known = {
        "question": example.question,
        "sql": example.sql,
        "database": example.database,
        "dialect": example.dialect,
        "origin": "imported" if example.origin == "imported" else "",
    }
    fields: dict[str, object] = {name: value for name, value in known.items() if value}
    fields |= {name: value for name, value in old.items() if name not in known}
    if example.evidence:
        fields["evidence"] = example.evidence
    return json.dumps(fields, ensure_ascii=False).encode()
