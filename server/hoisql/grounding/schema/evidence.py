"""Everything in a question that speaks for a table or a column, on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hoisql.grounding.schema.arrays import Scores, maximum_by
from hoisql.grounding.schema.index import SchemaIndex
from hoisql.grounding.schema.matching import Matches
from hoisql.index.matches import ValueMatch

_DESCRIPTION_STRENGTH = 0.6
_COLUMN_STRENGTH = 0.8
_REPEATED_NAME = 0.5


@dataclass(frozen=True)
class Evidence:
    """A row for each mention, then one for each phrase that matched a stored value."""

    weights: Scores
    """What each row is worth: little if it fits half the schema."""
    table_names: Scores
    columns: Scores
    table_columns: Scores
    """By table: the best of its columns."""
    tables: Scores
    """By table: its name or the best of its columns."""
    families: Scores
    is_value: Scores


def gather_evidence(
    matches: Matches, values: Sequence[ValueMatch], schema: SchemaIndex
) -> Evidence:
    by_naming = np.maximum(matches.names, _DESCRIPTION_STRENGTH * matches.descriptions)
    by_value = _value_rows(values, schema)
    no_tables = np.zeros((len(by_value), len(schema.catalog.tables)), np.float32)
    table_names = np.vstack([by_naming[:, schema.names.of_tables], no_tables])
    columns = np.vstack([by_naming[:, schema.names.of_columns], by_value])
    # "Customer" means that table, rather than each `customer_id` and `customer_name`.
    columns -= _REPEATED_NAME * np.minimum(columns, table_names[:, schema.subjects] ** 2)
    table_columns = maximum_by(columns, schema.column_tables, len(schema.catalog.tables))
    tables = np.maximum(table_names, _COLUMN_STRENGTH * table_columns)

    best = tables.max(1, initial=1e-3)
    rivals = ((tables / best[:, None]) ** 3).sum(1)
    rarity = np.log1p(tables.shape[1] / np.maximum(rivals, 1)) / np.log1p(tables.shape[1])
    priors = np.array([mention.weight for mention in matches.mentions] + [1.0] * len(by_value))
    weights = priors * rarity
    return Evidence(
        weights.astype(np.float32),
        table_names,
        columns,
        table_columns,
        tables,
        np.vstack([matches.families, no_tables]),
        (np.arange(len(weights)) >= len(matches.mentions)).astype(np.float32),
    )


def _value_rows(values: Sequence[ValueMatch], schema: SchemaIndex) -> Scores:
    phrases = list(dict.fromkeys(value.mention for value in values))
    rows = np.zeros((len(phrases), len(schema.columns)), np.float32)
    for value in values:
        if (column := schema.column_numbers.get((value.table, value.column))) is not None:
            row = rows[phrases.index(value.mention)]
            row[column] = max(row[column], value.score**2)
    return rows
