"""The measures that tables and columns are ranked by. Each is an array with one entry for each."""

import numpy as np

from hoisql.grounding.schema.arrays import Indices, Scores, maximum_by
from hoisql.grounding.schema.evidence import Evidence
from hoisql.grounding.schema.index import SchemaIndex
from hoisql.grounding.schema.matching import Matches
from hoisql.text.encoder import Vectors

Signals = dict[str, Scores]

_STEP_AWAY = 0.9


def table_signals(
    question: Vectors, matches: Matches, evidence: Evidence, schema: SchemaIndex
) -> Signals:
    """How much of the question each table explains: alone, and with the tables that it joins."""
    shares = _shares(evidence)
    own = evidence.tables
    near = np.maximum(own, _STEP_AWAY * _of_neighbours(own, schema))
    far = np.maximum(near, _STEP_AWAY * _of_neighbours(near, schema))
    family = _of_family(np.maximum(own, evidence.families), schema)
    closeness = np.stack([question, matches.vector]) @ schema.meanings.tables.T
    return {
        "name": shares @ evidence.table_names,
        "columns": shares @ evidence.table_columns,
        "own": shares @ own,
        "owned": shares @ (evidence.table_columns * _of_next_word(evidence.table_names)),
        "best_nearby": shares @ (own * (own >= far)),
        "neighbours": shares @ near,
        "neighbourhood": shares @ far,
        "family": shares @ family,
        "whole_name": matches.coverage[schema.names.of_tables] ** 2,
        "best_name": (evidence.weights[:, None] * evidence.table_names).max(0, initial=0),
        "meaning": closeness[0],
        "word_meaning": closeness[1],
        "name_meaning": schema.meanings.table_names @ question,
        "family_meaning": _of_family(closeness[:1], schema)[0],
        "joins": np.log1p(schema.degrees, dtype=np.float32),
        "width": np.log1p(schema.widths, dtype=np.float32),
        "family_size": np.log(np.bincount(schema.families), dtype=np.float32)[schema.families],
    }


def rivalry_signals(scores: Scores, evidence: Evidence, schema: SchemaIndex) -> Signals:
    """How each table stands among the others, given their first `scores`."""
    gaps = scores - scores.max()
    odds = np.exp(gaps)
    # A mention goes to the tables that fit it best, among the likely ones.
    claims = evidence.tables**5 * np.exp(gaps / 2)
    claims /= np.maximum(claims.sum(1, keepdims=True), 1e-9)
    claimed = evidence.weights[:, None] * evidence.tables * claims
    needed = np.minimum(claimed.sum(0), 1)
    return {
        "gap": gaps,
        "odds": odds,
        "share": odds / odds.sum(),
        "claims": needed,
        "best_claim": claimed.max(0, initial=0),
        "beside_needed": _of_neighbours(needed[None], schema)[0],
        "bridge": _second_of_neighbours(needed, schema),
        "family_gap": np.log(_of_family(odds[None], schema)[0] + 1e-6),
        "whole_name": evidence.table_names.max(0, initial=0) ** 2,
        "name_claim": (claims * evidence.table_names**2).max(0, initial=0),
        "value_claim": (claimed * evidence.is_value[:, None]).max(0, initial=0),
    }


def column_signals(
    columns: Indices,
    chances: Scores,
    matches: Matches,
    evidence: Evidence,
    schema: SchemaIndex,
) -> Signals:
    """For the `columns` of the kept tables. `chances` is by table."""
    tables, namings = schema.column_tables[columns], schema.names.of_columns[columns]
    chance = chances[tables]
    strengths = evidence.columns[:, columns]
    weighted = evidence.weights[:, None] * strengths
    claims = strengths**4 * np.sqrt(chance)
    claims /= np.maximum(claims.sum(1, keepdims=True), 1e-9)
    best_in_table = strengths >= evidence.table_columns[:, tables]
    partners = maximum_by(chances[None, schema.key_partners], schema.keys, len(schema.columns))
    return {
        "table": np.log(chance + 1e-3),
        "table_chance": chance,
        "strength": strengths.max(0, initial=0),
        "rare_strength": weighted.max(0, initial=0),
        "best_in_table": (weighted * best_in_table).max(0, initial=0),
        "owned": (strengths * _of_next_word(evidence.table_names[:, tables])).max(0, initial=0),
        "claims": np.minimum((strengths * claims).sum(0), 1),
        "whole_name": matches.coverage[namings] ** 2,
        "value": (evidence.is_value[:, None] * strengths).max(0, initial=0),
        "key": (partners[0, columns] > 0).astype(np.float32),
        "join": np.sqrt(partners[0, columns] * chance),
        "title": schema.is_title[columns],
        "width": np.log1p(schema.widths[tables], dtype=np.float32),
    }


def _shares(evidence: Evidence) -> Scores:
    reachable = evidence.weights @ evidence.tables.max(1, initial=0)
    shares: Scores = evidence.weights / (reachable + 0.3)
    return shares


def _of_next_word(rows: Scores) -> Scores:
    """For each mention, the better of those on either side of it."""
    padded = np.pad(rows, ((1, 1), (0, 0)))
    beside: Scores = np.maximum(padded[:-2], padded[2:])
    return beside


def _of_neighbours(rows: Scores, schema: SchemaIndex) -> Scores:
    return maximum_by(rows[:, schema.edges[1]], schema.edges[0], rows.shape[1])


def _second_of_neighbours(scores: Scores, schema: SchemaIndex) -> Scores:
    ends, others = schema.edges[0], scores[schema.edges[1]]
    order = np.lexsort((-others, ends))
    is_later = np.zeros(len(order), np.bool_)
    is_later[1:] = ends[order][1:] == ends[order][:-1]
    later = order[is_later]
    second: Scores = maximum_by(others[None, later], ends[later], len(scores))[0]
    return second


def _of_family(rows: Scores, schema: SchemaIndex) -> Scores:
    return maximum_by(rows, schema.families, rows.shape[1])[:, schema.families]
