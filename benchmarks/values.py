"""The value index beside CHESS's recipe: recall with a typo, speed, size, and real questions."""

from benchmarks import value_questions, value_strings
from benchmarks.common import argument_parser, scratch_home

_PARTS = ("strings", "scale", "questions")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--part", choices=_PARTS, action="append", help="by default, all")
    parser.add_argument("--strings", type=int, default=200_000, help="values for `strings`")
    parser.add_argument("--scale", type=int, default=2_000_000, help="values for `scale`")
    options = parser.parse_args()
    parts = options.part or _PARTS
    with scratch_home() as folder:
        if "scale" in parts:
            value_strings.measure_scale(options.data, folder, options.scale)
        if "strings" in parts:
            value_strings.compare(options.data, folder, options.strings)
        if "questions" in parts:
            value_questions.compare(options.data)


if __name__ == "__main__":
    main()
