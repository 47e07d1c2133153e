"""The kinds of fault, one a file. Each has `find(query)`, which yields its problems.

The order within a stage is the order in which repairs are tried.
"""

from collections.abc import Callable, Iterator

from hoisql.sql.faults import (
    aggregates,
    ambiguous_columns,
    clause_order,
    commas,
    contradictions,
    foreign_syntax,
    grouping,
    integer_division,
    loose_joins,
    markup,
    misspelt_keywords,
    nested_aggregates,
    null_comparisons,
    outer_columns,
    parentheses,
    prose,
    quantifiers,
    quoted_strings,
    quotes,
    row_limits,
    set_operands,
    unknown_columns,
    unknown_functions,
    unknown_patterns,
    unknown_tables,
    unknown_values,
    unquoted_names,
    wrong_joins,
)
from hoisql.sql.problems import Problem
from hoisql.sql.reading.query import Query

Fault = Callable[[Query], Iterator[Problem]]

SYNTAX: tuple[Fault, ...] = (
    markup.find,
    prose.find,
    quotes.find,
    parentheses.find,
    row_limits.find,
    foreign_syntax.find,
    unquoted_names.find,
    misspelt_keywords.find,
    set_operands.find,
    clause_order.find,
    commas.find,
    quantifiers.find,
)
"""Only the first that finds anything is heard, since one slip makes all that follows look wrong."""

ERRORS: tuple[Fault, ...] = (
    unknown_tables.find,
    unknown_columns.find,
    ambiguous_columns.find,
    unknown_functions.find,
    aggregates.find,
    nested_aggregates.find,
    grouping.find,
)
"""Skipped when the engine accepts the statement."""

WARNINGS: tuple[Fault, ...] = (
    wrong_joins.find,
    loose_joins.find,
    outer_columns.find,
    null_comparisons.find,
    unknown_values.find,
    unknown_patterns.find,
    quoted_strings.find,
    contradictions.find,
    integer_division.find,
)
