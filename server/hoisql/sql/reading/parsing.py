"""sqlglot's tree of a statement, with the span of each part that a fix may edit."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any

from sqlglot import exp
from sqlglot.dialects.dialect import Dialect as Grammar
from sqlglot.errors import SqlglotError

from hoisql.sql.problems import Span

# sqlglot keeps positions for names and literals only, so these rules of its parser record theirs.
_RULES = (
    *("select", "from", "table", "join", "where", "group", "having", "order", "limit"),
    *("expression", "equality", "bitwise", "unary", "function"),
)
# It backtracks, and some nested calls or joins take it exponential time.
_STEPS_PER_TOKEN = 12
_SPARE_STEPS = 3000

logging.getLogger("sqlglot").setLevel(logging.ERROR)  # It warns of each command that it skips.


def parse(text: str, dialect: str) -> exp.Expr | None:
    """None if sqlglot cannot read it, which does not mean that the engine cannot."""
    grammar = Grammar.get_or_raise(dialect)
    try:
        tokens = grammar.tokenize(text)
        parser = _parser(dialect)(dialect=grammar)
        parser.steps_left = _STEPS_PER_TOKEN * len(tokens) + _SPARE_STEPS
        trees: list[exp.Expr | None] = parser.parse(tokens, text)
    # A call with odd arguments fails inside the code that builds its node.
    except (SqlglotError, RecursionError, ValueError, LookupError, AttributeError, TypeError):
        return None
    return trees[0] if trees else None


def span(node: exp.Expr) -> Span:
    """
    >>> span(parse("SELECT 1 WHERE (a) IS NULL OR b", "sqlite").find(exp.Is))
    (15, 26)
    """
    parts = node.walk(prune=lambda part: bool(_recorded(part)))
    spans = [found for part in parts if (found := _recorded(part))]
    if not spans:  # sqlglot made the node up, as it does for the default argument of a function.
        return span(node.parent) if node.parent else (0, 0)
    return min(start for start, _ in spans), max(end for _, end in spans)


def name_span(table: exp.Expr) -> Span:
    """Of a table's name with its schema, but without its alias."""
    parts = [part for key in ("catalog", "db", "this") if (part := table.args.get(key))]
    return span(parts[0])[0], span(parts[-1])[1]


def is_written(node: exp.Expr) -> bool:
    """Its own span is known: sqlglot neither made it up nor put it together from parts."""
    return "span" in node.meta


def _recorded(node: exp.Expr) -> Span | None:
    meta = node.meta
    if "span" in meta:
        start, end = meta["span"]
        return start, end
    if isinstance(node, exp.Identifier | exp.Literal | exp.Star) and meta.get("end") is not None:
        return meta["start"], meta["end"] + 1
    return None


@cache
def _parser(dialect: str) -> Any:
    base = Grammar.get_or_raise(dialect).parser_class
    rules = {f"_parse_{rule}": _recording(getattr(base, f"_parse_{rule}")) for rule in _RULES}
    return type("SpanParser", (base,), rules)


def _recording(rule: Callable[..., exp.Expr | None]) -> Callable[..., exp.Expr | None]:
    def record(parser: Any, *args: Any, **options: Any) -> exp.Expr | None:
        parser.steps_left -= 1
        if parser.steps_left < 0:
            raise RecursionError  # The parser would take any error of its own as a cue to retry.
        first, index = parser._curr, parser._index
        node = rule(parser, *args, **options)
        if isinstance(node, exp.Expr) and parser._index > index:
            node.meta.setdefault("span", (first.start, parser._prev.end + 1))
        return node

    return record
