"""Choosing, with no model, among seven published systems' answers to each question."""

from collections import Counter
from itertools import groupby
from statistics import fmean
from typing import Any

import hoisql
from benchmarks.common import argument_parser, database_file, read_rows, report, scratch_home
from hoisql.evaluation.runner import gives
from hoisql.pipeline.answer import Attempt, Stage
from hoisql.pipeline.trial import examine, execute
from hoisql.pipeline.voting import elect
from hoisql.sql.checker import Checker

_HAS_ROWS = "gold has rows"


def plain_vote(attempts: list[Attempt]) -> Attempt:
    votes = Counter(attempt.rows_digest for attempt in attempts if attempt.rows_digest)
    return max(attempts, key=lambda attempt: votes[attempt.rows_digest or ""])


def judge(session: hoisql.Session, checker: Checker, row: dict[str, Any]) -> dict[str, bool]:
    def tried(stage: Stage) -> list[Attempt]:
        examined = (examine(sql, stage, checker) for sql in row["candidates"].values())
        return [execute(attempt, session.database, hoisql.Task()) for attempt in examined]

    gold, written = session.run(row["sql"]), tried("given")
    chosen = row["candidates"] | {
        "Plain vote": plain_vote(written).sql,
        "HoiSQL's vote": elect(written).sql,
        "HoiSQL's vote, after repairs": elect(tried("generation")).sql,
    }
    right = {name: gives(session, sql, gold) for name, sql in chosen.items()}
    any_right = any(right[name] for name in row["candidates"])
    return right | {"Any of the seven": any_right, _HAS_ROWS: bool(gold.rows)}


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    verdicts = []
    with scratch_home():
        rows = read_rows(data / "spider/candidates.jsonl")
        for name, group in groupby(rows, key=lambda row: row["db_id"]):
            with hoisql.connect(database_file(data, name).resolve()) as session:
                session.index()
                checker = Checker(session.database, session.values)
                verdicts += [judge(session, checker, row) for row in group]
    groups = verdicts, [verdict for verdict in verdicts if verdict.pop(_HAS_ROWS)]
    header = ["Choice", f"All {len(groups[0])}", f"The {len(groups[1])} whose gold query has rows"]
    shares = (
        [name, *(f"{fmean(verdict[name] for verdict in group):.1%}" for group in groups)]
        for name in verdicts[0]
    )
    report("Choosing", header, shares)


if __name__ == "__main__":
    main()
