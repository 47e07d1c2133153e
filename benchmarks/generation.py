"""Seconds for one candidate: the embedded model beside transformers' `generate` in bfloat16."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

import torch
import transformers

import hoisql
from benchmarks.common import argument_parser, report, scratch_home, seconds
from hoisql.hub import model_folder
from hoisql.models.base import Message
from hoisql.models.template import Template

QUESTIONS = [
    "Có bao nhiêu khách hàng ở Đà Nẵng?",
    "What is the average salary of each position?",
    "5 san pham ban chay nhat",
]


def plain_generate(name: str) -> Callable[[list[Message]], object]:
    """It also stops at the query's end, and has its reply begun for it."""
    folder = model_folder(name, hoisql.Task())
    module = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16)
    tokenizer, template = transformers.AutoTokenizer.from_pretrained(folder), Template(folder)
    return lambda prompt: module.generate(
        torch.tensor([template.prompt(prompt, sql=True)]),
        do_sample=False,
        max_new_tokens=200,
        stop_strings=[";", "```"],
        tokenizer=tokenizer,
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--plain", type=int, default=len(QUESTIONS), help="prompts for `generate`")
    options = parser.parse_args()
    with scratch_home(), hoisql.connect("sample") as session:
        prompts = [session.prompt(question) for question in QUESTIONS]
        write = partial(session.model.complete, task=hoisql.Task(), sql=True, max_tokens=200)
        loading = seconds(partial(write, [Message("user", "Hello")], max_tokens=1))
        first, *later = (seconds(partial(write, prompt)) for prompt in prompts)
        answers = [seconds(partial(session.ask, question)) for question in QUESTIONS]
        generate = plain_generate(session.settings.model.name)
        plain = fmean(seconds(partial(generate, prompt)) for prompt in prompts[: options.plain])
    times = {
        "`generate` in bfloat16": plain,
        "HoiSQL, the first question": first,
        "HoiSQL, a later question": fmean(later),
        "HoiSQL, a whole later answer: searched, repaired, run": fmean(answers),
    }
    rows = ([name, f"{time:.1f}", f"{plain / time:.1f}x"] for name, time in times.items())
    report(f"One candidate, after {loading:.0f} s of loading", ["", "Seconds", "Ratio"], rows)


if __name__ == "__main__":
    main()
