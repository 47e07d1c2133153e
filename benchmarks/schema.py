"""Schema ranking beside plain cosine similarity: tables, columns, links and refusals."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import hoisql
from benchmarks.common import (
    argument_parser,
    database_file,
    read_rows,
    report,
    scratch_home,
)
from benchmarks.schema_data import (
    Question,
    merged_catalog,
    read_questions,
    spider_catalogs,
    write_database,
)
from hoisql.api.session import Session
from hoisql.config.settings import ModelSettings
from hoisql.grounding.result import Grounding
from hoisql.index.vectors import stored_vectors
from hoisql.paths import cache_dir
from hoisql.tasks import Task
from hoisql.text.encoder import shared_encoder
from hoisql.text.folding import fold
from hoisql.text.identifiers import name_words

_TABLES = 10
_LEAST_COLUMNS = 25


def tables(data: Path, folder: Path) -> None:
    catalog = merged_catalog(data)
    texts = [
        f"{_spaced(table.name)}: {', '.join(_spaced(column.name) for column in table.columns)}"
        for table in catalog.tables
    ]
    rows = []
    with hoisql.connect(write_database(catalog, folder / "all.sqlite"), workspace=folder) as db:
        for name, own in _spider_sets(data).items():
            questions = [question.merged() for question in own]
            nearest = _by_cosine([question.text for question in questions], texts)[:, :_TABLES]
            baseline = [{catalog.tables[at].name for at in row} for row in nearest]
            ours = [set(db.ground(q.text, max_tables=_TABLES).tables) for q in questions]
            hits = (
                _share(q.tables <= found for q, found in zip(questions, system, strict=True))
                for system in (baseline, ours)
            )
            rows.append([name, len(questions), *hits])
    title = f"Every gold table among {_TABLES} of {len(catalog.tables)}"
    report(title, ["Questions", "Count", "Cosine", "HoiSQL"], rows)


def columns(data: Path, folder: Path) -> None:
    path = data / "bird/dev_schema_only.jsonl"
    names = sorted({row["db_id"] for row in read_rows(path)})
    sessions = {name: hoisql.connect(database_file(data, name), workspace=folder) for name in names}
    asked = read_questions(path, {name: session.catalog() for name, session in sessions.items()})
    rows = []
    for title, questions in ("with", asked), ("without", [replace(q, evidence="") for q in asked]):
        pairs = [
            pair
            for name, session in sessions.items()
            for pair in _column_hits(session, [q for q in questions if q.database == name])
        ]
        rows.append([f"{title} evidence", len(pairs), *map(_share, zip(*pairs, strict=True))])
    title = f"Every gold column within a third of the columns (at least {_LEAST_COLUMNS})"
    report(title, ["BIRD questions", "Count", "Cosine", "HoiSQL"], rows)
    for session in sessions.values():
        session.close()


def _column_hits(db: Session, questions: Sequence[Question]) -> Iterable[tuple[bool, bool]]:
    every = [(table.name, column.name) for table in db.catalog().tables for column in table.columns]
    count = max(_LEAST_COLUMNS, len(every) // 3)
    texts = [f"{_spaced(table)}: {_spaced(column)}" for table, column in every]
    nearest = _by_cosine([f"{q.text} {q.evidence}".strip() for q in questions], texts)[:, :count]
    for question, row in zip(questions, nearest, strict=True):
        ours = db.ground(question.text, evidence=question.evidence).columns[:count]
        yield question.columns <= {every[at] for at in row}, question.columns <= set(ours)


def links(data: Path, folder: Path) -> None:
    """Each question on its own database, with its rows. A refusal of one is always wrong."""
    sets = _spider_sets(data)
    names = sorted({question.database for question in sets["dev"]})
    sessions = {name: hoisql.connect(database_file(data, name), workspace=folder) for name in names}
    rows = []
    for name, questions in sets.items():
        found = [sessions[q.database].ground(q.text) for q in questions]
        used = [hit for pair in zip(questions, found, strict=True) for hit in _link_hits(*pair)]
        elsewhere = [
            sessions[names[names.index(q.database) - 1]].ground(q.text) for q in questions[::4]
        ]
        refused = [_share(not g.fits for g in groundings) for groundings in (found, elsewhere)]
        rows.append([name, f"{len(used) / len(questions):.1f}", _share(used), *refused])
    header = ["Questions", "Links each", "Used by gold", "Refused", "Refused on another database"]
    report("Links and refusals", header, rows)
    for session in sessions.values():
        session.close()


def _link_hits(question: Question, grounding: Grounding) -> list[bool]:
    return [
        (link.table, link.column) in question.columns
        if link.column
        else link.table in question.tables
        for link in grounding.links
    ]


def _spider_sets(data: Path) -> dict[str, list[Question]]:
    catalogs = spider_catalogs(data)
    names = "dev", "dev_vi", "dev_synonyms"
    sets = {name: read_questions(data / f"spider/{name}.jsonl", catalogs) for name in names}
    return sets | {"dev_vi, no accents": [replace(q, text=fold(q.text)) for q in sets["dev_vi"]]}


def _by_cosine(questions: Sequence[str], texts: Sequence[str]) -> NDArray[np.intp]:
    """For each question, the numbers of the texts, nearest first."""
    encoder = shared_encoder(ModelSettings().encoder)
    asked, offered = (stored_vectors(t, encoder, cache_dir(), Task()) for t in (questions, texts))
    return np.argsort(-asked @ offered.T, axis=1)


def _spaced(name: str) -> str:
    return " ".join(name_words(name))


def _share(hits: Iterable[bool]) -> str:
    return f"{np.mean(list(hits)):.1%}"


_PARTS: dict[str, Callable[[Path, Path], None]] = {
    part.__name__: part for part in (tables, columns, links)
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=_PARTS, action="append")
    options = parser.parse_args()
    with scratch_home() as folder:
        for name in options.only or _PARTS:
            _PARTS[name](options.data.resolve(), folder)


if __name__ == "__main__":
    main()
