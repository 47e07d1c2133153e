"""Execution accuracy with a real model: a plain whole-schema prompt beside HoiSQL.

Replies are cached, so set HOISQL_HOME to make a run resumable.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import fmean

import hoisql
from benchmarks.common import argument_parser, database_file, report, scratch_home
from hoisql.evaluation.replies import RememberingModel
from hoisql.evaluation.report import wilson_interval
from hoisql.evaluation.runner import evaluate, sample
from hoisql.evaluation.scoring import same_rows
from hoisql.examples.formats import read_examples
from hoisql.models.base import Message
from hoisql.models.extraction import extract_sql

SETS = {
    "vi": "spider/dev_vi.jsonl",
    "en": "spider/dev.jsonl",
    "typed": "vietnamese_questions.jsonl",
}
SYSTEMS = {"plain": None, "hoisql": "vir2-plus", "hoisql-vir2": "vir2"}

Scores = tuple[float, float, float]
"""The shares that are right and that run, and the seconds for a question."""


def open_session(data: Path, strategy: str, name: str) -> hoisql.Session:
    overrides = {"examples": {"strategy": strategy}}
    return hoisql.connect(database_file(data, name).resolve(), overrides=overrides)


def with_pipeline(cases: Sequence[hoisql.Example], data: Path, strategy: str) -> Scores:
    figures = evaluate(cases, partial(open_session, data, strategy), hoisql.Task()).overall
    return figures.accuracy, figures.valid, figures.seconds


def with_plain_prompt(cases: Sequence[hoisql.Example], data: Path) -> Scores:
    scores = []
    for name, group in groupby(cases, key=lambda case: case.database):
        with open_session(data, "random", name) as session:
            tables = session.run("SELECT sql FROM sqlite_master WHERE type = 'table'").rows
            schema = ";\n".join(str(statement) for (statement,) in tables)
            scores += [one_reply(session, schema, case) for case in group]
    right, valid, seconds = map(fmean, zip(*scores, strict=True))
    return right, valid, seconds


def one_reply(session: hoisql.Session, schema: str, case: hoisql.Example) -> Scores:
    model = RememberingModel(session.model, session.settings.model.url)
    prompt = f"{schema};\n\nWrite one SQLite query that answers this question: {case.question}"
    start = time.perf_counter()
    reply = model.complete([Message("user", prompt)], hoisql.Task(), sql=True, max_tokens=200)
    seconds = time.perf_counter() - start + model.saved_seconds
    gold = session.run(case.sql)
    with suppress(hoisql.HoiSQLError):
        return same_rows(session.run(extract_sql(reply, "sqlite")), gold), True, seconds
    return False, False, seconds


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--limit", type=int, default=100, help="questions of each set")
    options = parser.parse_args()

    def measure(name: str, system: str) -> list[object]:
        cases = sample(read_examples(options.data / SETS[name])[0], options.limit)
        strategy = SYSTEMS[system]
        right, valid, seconds = (
            with_pipeline(cases, options.data, strategy)
            if strategy
            else with_plain_prompt(cases, options.data)
        )
        low, high = wilson_interval(right, len(cases))
        accuracy = f"{right:.0%} ({low:.0%}-{high:.0%})"
        return [SETS[name], len(cases), system, accuracy, f"{valid:.0%}", f"{seconds:.1f}"]

    with scratch_home():
        header = ["Questions", "Sample", "System", "Right (95%)", "Runs", "Seconds"]
        report("Answers", header, (measure(n, s) for n in options.sets for s in options.systems))


if __name__ == "__main__":
    main()
