"""A tiny model on Spider dev before and after `finetune` on Spider train, with and without noise.

Set HOISQL_HOME to keep the adapters and the replies, which makes a run resumable.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path

import hoisql
from benchmarks.answers import WITHOUT_DRAFTS, open_session
from benchmarks.common import argument_parser, report, scratch_home
from hoisql.evaluation.cases import sample
from hoisql.examples.formats import read_examples
from hoisql.paths import cache_dir
from hoisql.tuning.noise import Noise
from hoisql.tuning.run import Training, finetune

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
NOISES = {"Untuned": None, "Tuned without noise": Noise(0, 0), "Tuned with noise": Noise(2, 4)}


def adapter(data: Path, noise: Noise, count: int) -> Path:
    folder = cache_dir() / f"adapter-{count}-{noise.tables}-{noise.columns}"
    if not folder.exists():
        cases = sample(read_examples(data / "spider/train.jsonl")[0], count)
        opening = partial(open_session, data)
        finetune(cases, opening, folder, noise, Training(MODEL, epochs=1), hoisql.Task())
    return folder


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--train", type=int, default=150, help="training questions")
    parser.add_argument("--limit", type=int, default=50, help="dev questions")
    options = parser.parse_args()
    cases = sample(read_examples(options.data / "spider/dev.jsonl")[0], options.limit)

    def measure(name: str, noise: Noise | None) -> list[object]:
        model = str(adapter(options.data, noise, options.train)) if noise else MODEL
        pipeline = replace(WITHOUT_DRAFTS, overrides={"model": {"name": model}})
        return [name, *pipeline.measure(cases, options.data).cells()]

    with scratch_home():
        rows = (measure(name, noise) for name, noise in NOISES.items())
        report("Tuning", ["Model", "Right (95%)", "Runs"], rows)


if __name__ == "__main__":
    main()
