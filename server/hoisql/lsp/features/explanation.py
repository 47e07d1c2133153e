"""The text of a question's hover: what it was taken to mean, and what the model was shown.

An editor shows about eleven lines before it scrolls, so headings share a line with their content.
"""

from collections.abc import Iterator
from pathlib import Path

from hoisql.examples.example import Example
from hoisql.grounding.result import Grounding
from hoisql.lsp.markup import Markup, shortened
from hoisql.messages import tr

_VALUES_SHOWN = 6
_REASONS_SHOWN = 10


def explanation(grounding: Grounding, markup: Markup, *, answered: bool) -> Iterator[str]:
    if not grounding.fits:
        yield markup.strong(tr("models.nothing_fits"))
    if grounding.partial_index:
        yield markup.strong(tr("explanation.partial_index"))
    values = shortened(_values(grounding, markup), _VALUES_SHOWN) or [tr("explanation.no_values")]
    facts = [markup.text(fact) for fact in [*grounding.evidence, *grounding.notes]]
    tables = " · ".join(shortened(_tables(grounding, markup), _REASONS_SHOWN))
    yield markup.lines(
        [
            markup.titled(tr("explain.values"), markup.lines(values)),
            markup.titled(tr("explain.tables"), tables),
            markup.titled(tr("explain.facts"), markup.lines(facts)),
        ]
    )
    for number, example in enumerate(grounding.examples, 1):
        heading = markup.strong(tr("explain.examples")) if number == 1 else ""
        yield markup.lines([heading, f"{markup.strong(f'{number}.')} {_example(example, markup)}"])
    yield tr("explanation.was_used") if answered else tr("explanation.would_be_used")


def _values(grounding: Grounding, markup: Markup) -> list[str]:
    """Each value once, with all the columns that hold it."""
    columns: dict[tuple[str, str], list[str]] = {}
    for match in grounding.values:
        columns.setdefault((match.mention, match.value), []).append(f"{match.table}.{match.column}")
    return [
        (f"“{markup.text(mention)}” → " if mention else "")
        + tr("explanation.value_in", value=markup.code(value), columns=markup.codes(names))
        for (mention, value), names in columns.items()
    ]


def _tables(grounding: Grounding, markup: Markup) -> list[str]:
    """Each reason once, with all the tables that it kept."""
    tables: dict[str, list[str]] = {}
    for table in grounding.tables:
        tables.setdefault(grounding.table_reasons.get(table, ""), []).append(table)
    return [
        markup.codes(names) + (f" ({markup.text(reason)})" if reason else "")
        for reason, names in tables.items()
    ]


def _example(example: Example, markup: Markup) -> str:
    shown = " · ".join(example.named_scores())
    return markup.lines(
        [
            f"“{markup.text(example.question)}” ({_origin(example, markup)})",
            markup.code(example.sql),
            f"{markup.text(example.reason)} {markup.quiet(shown)}".strip(),
        ]
    )


def _origin(example: Example, markup: Markup) -> str:
    if example.path is None:
        return tr("explanation.starter")
    path, line = Path(example.path).absolute(), example.line or 1
    link = markup.link(f"{path.name}:{line}", f"{path.as_uri()}#L{line}")
    return tr("explanation.saved", link=link)
