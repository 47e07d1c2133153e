"""The text of a question's hover: what it was taken to mean, and what the model was shown."""

from collections.abc import Iterator
from pathlib import Path

from hoisql.examples.example import Example
from hoisql.grounding.result import Grounding
from hoisql.lsp.markup import Markup
from hoisql.messages import tr

_VALUES_SHOWN = 6


def explanation(grounding: Grounding, markup: Markup, *, answered: bool) -> Iterator[str]:
    yield markup.text(tr("explanation.was_used") if answered else tr("explanation.would_be_used"))
    if not grounding.fits:
        yield markup.strong(tr("models.nothing_fits"))
    if grounding.partial_index:
        yield markup.strong(tr("explanation.partial_index"))

    if grounding.values:
        yield markup.strong(tr("explain.values"))
        yield markup.bullets(_values(grounding, markup), at_most=_VALUES_SHOWN)
    else:
        yield markup.text(tr("explanation.no_values"))
    if facts := [*grounding.evidence, *grounding.notes]:
        yield markup.strong(tr("explain.facts"))
        yield markup.bullets(map(markup.text, facts))
    if grounding.tables:
        yield markup.strong(tr("explain.tables"))
        yield markup.bullets(_tables(grounding, markup))
    if grounding.examples:
        yield markup.strong(tr("explain.examples"))
    for example in grounding.examples:
        yield from _example(example, markup)


def _values(grounding: Grounding, markup: Markup) -> list[str]:
    """A line for each value, with all the columns that hold it."""
    columns: dict[tuple[str, str], list[str]] = {}
    for match in grounding.values:
        columns.setdefault((match.mention, match.value), []).append(f"{match.table}.{match.column}")
    return [
        (f"“{markup.text(mention)}” → " if mention else "")
        + tr("explanation.value_in", value=markup.code(value), columns=markup.codes(names))
        for (mention, value), names in columns.items()
    ]


def _tables(grounding: Grounding, markup: Markup) -> list[str]:
    """A line for each reason, so that tables which only fill the budget take one between them."""
    tables: dict[str, list[str]] = {}
    for table in grounding.tables:
        tables.setdefault(grounding.table_reasons.get(table, ""), []).append(table)
    return [
        ": ".join(filter(None, [markup.codes(names), markup.text(reason)]))
        for reason, names in tables.items()
    ]


def _example(example: Example, markup: Markup) -> Iterator[str]:
    yield f"“{markup.text(example.question)}” ({_origin(example, markup)})"
    yield markup.sql(example.sql)
    scores = {
        tr("explain.similarity"): example.similarity,
        tr("explain.pos_match"): example.pos_match,
        tr("explain.diversity"): example.diversity,
        tr("explain.shape_match"): example.shape_match,
    }
    shown = " · ".join(f"{name} {score:.2f}" for name, score in scores.items() if score is not None)
    yield markup.bullets(filter(None, [markup.text(example.reason), shown]))


def _origin(example: Example, markup: Markup) -> str:
    if example.path is None:
        return tr("explanation.starter")
    path, line = Path(example.path).absolute(), example.line or 1
    return tr(
        "explanation.saved", link=markup.link(f"{path.name}:{line}", f"{path.as_uri()}#L{line}")
    )
