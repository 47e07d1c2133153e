"""Execution accuracy with a real model: HoiSQL, its baselines and its ablations.

Replies are cached, so set HOISQL_HOME to make a run resumable.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import hoisql
from benchmarks.answer_baselines import plain_prompt, vanna
from benchmarks.common import argument_parser, database_file, report, scratch_home
from hoisql.evaluation.cases import sample
from hoisql.evaluation.report import wilson_interval
from hoisql.evaluation.runner import evaluate
from hoisql.evaluation.scoring import same_rows
from hoisql.examples.formats import read_examples
from hoisql.grounding.values import ValueFinder
from hoisql.pipeline import candidates
from hoisql.sql.checker import Checker
from hoisql.sql.problems import Repaired


@dataclass(frozen=True)
class Scores:
    questions: int
    right: float
    valid: float

    def cells(self) -> list[str]:
        low, high = wilson_interval(self.right, self.questions)
        return [f"{self.right:.0%} ({low:.0%}-{high:.0%})", f"{self.valid:.0%}"]


@dataclass(frozen=True)
class Pipeline:
    overrides: dict[str, dict[str, object]] = field(default_factory=dict)
    removal: AbstractContextManager[object] = field(default_factory=nullcontext)
    """Takes out a stage that no setting turns off."""

    def measure(self, cases: Sequence[hoisql.Example], data: Path) -> Scores:
        with self.removal:
            opening = partial(open_session, data, overrides=self.overrides)
            figures = evaluate(cases, opening, hoisql.Task()).overall
        return Scores(figures.questions, figures.accuracy, figures.valid)


@dataclass(frozen=True)
class Baseline:
    write: Callable[[hoisql.Session, str], str]

    def measure(self, cases: Sequence[hoisql.Example], data: Path) -> Scores:
        scores = []
        for name, group in groupby(cases, key=lambda case: case.database):
            with open_session(data, name) as session:
                scores += [self._judge(session, case) for case in group]
        return Scores(len(scores), *map(fmean, zip(*scores, strict=True)))

    def _judge(self, session: hoisql.Session, case: hoisql.Example) -> tuple[bool, bool]:
        """Whether it is right, and whether it runs."""
        gold = session.run(case.sql)
        with suppress(hoisql.HoiSQLError):
            return same_rows(session.run(self.write(session, case.question)), gold), True
        return False, False


SETS = {
    "vi": "spider/dev_vi.jsonl",
    "en": "spider/dev.jsonl",
    "typed": "vietnamese_questions.jsonl",
}
COMPARED = ["plain", "vanna", "hoisql"]
WITHOUT_DRAFTS = Pipeline(removal=patch.object(candidates, "drafts", return_value=[]))
SYSTEMS: dict[str, Pipeline | Baseline] = {
    "plain": Baseline(plain_prompt),
    "vanna": Baseline(vanna),
    "hoisql": Pipeline(),
    "no-values": Pipeline(removal=patch.object(ValueFinder, "find", lambda *_: [])),
    "no-examples": Pipeline(removal=patch.object(hoisql.ExamplePool, "select", return_value=[])),
    "vir2": Pipeline({"examples": {"strategy": "vir2"}}),
    "no-repair": Pipeline(
        {"ask": {"revisions": 0}},
        patch.object(Checker, "repair", lambda _, sql, guess: Repaired(sql, ())),
    ),
    "no-drafts": WITHOUT_DRAFTS,
    "thorough": Pipeline({"ask": {"mode": "thorough"}}),
}


def open_session(
    data: Path, name: str, overrides: dict[str, dict[str, object]] | None = None
) -> hoisql.Session:
    return hoisql.connect(database_file(data, name).resolve(), overrides=overrides)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=COMPARED)
    parser.add_argument("--limit", type=int, default=100, help="questions of each set")
    parser.add_argument("--skip", type=int, default=0, help="leave out the first of those")
    options = parser.parse_args()

    def measure(name: str, system: str) -> list[object]:
        questions = read_examples(options.data / SETS[name])[0]
        skipped = sample(questions, options.skip)
        cases = [case for case in sample(questions, options.limit) if case not in skipped]
        return [
            SETS[name],
            len(cases),
            system,
            *SYSTEMS[system].measure(cases, options.data).cells(),
        ]

    with scratch_home():
        header = ["Questions", "Sample", "System", "Right (95%)", "Runs"]
        report("Answers", header, (measure(n, s) for n in options.sets for s in options.systems))


if __name__ == "__main__":
    main()
