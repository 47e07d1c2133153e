"""Mends "never" and "both", which a small model tests on one joined row at a time.

A customer who never paid by card is not one with a payment that was not by card, and one who
bought both tea and rice is not one who bought either.
"""

import re
from collections.abc import Sequence

from sqlglot import exp

from hoisql.database.catalog import Catalog, Table
from hoisql.database.quoting import quote_name
from hoisql.grounding.result import Grounding
from hoisql.pipeline.hints import is_condition, is_sure, meanings
from hoisql.sql.joins import join_graph
from hoisql.sql.reading.conditions import conjuncts
from hoisql.sql.reading.names import Names
from hoisql.sql.reading.parsing import parse
from hoisql.sql.reading.scopes import Source
from hoisql.sql.reading.script import Earlier
from hoisql.text.folding import fold

_UP_TO_VALUE = r"(?: (?!(?:but|and|other|nhung|va|ma|khac) )\w+){0,8} ?['\"“]?$"
# "Is not" and "không phải" deny the value itself, which one row can show.
_NEVER = re.compile(
    r"\b(?:(?:do|does|did|have|has|had) ?n[o'’]t|never|without|(?:have|has|had|with) no"
    rf"|(?:is|are) not \w+ing|(?:khong|chua)(?! (?:phai|o|la|thuoc)\b)){_UP_TO_VALUE}"
)
_BOTH = re.compile(rf"\b(?:both|vua|(?<!tat )(?<!gia )ca(?! si\b)){_UP_TO_VALUE}")
_AND = re.compile(rf"\b(?:and|va|lan|vua){_UP_TO_VALUE}")


def with_quantifier(sql: str, grounding: Grounding, catalog: Catalog) -> str:
    """Only for a plain query that lists or counts the rows of one table."""
    query = parse(sql, catalog.dialect)
    if not (isinstance(query, exp.Select) and _is_plain(query)):
        return sql
    mended = _Rewrite(query, grounding, catalog).query()
    return mended.sql(catalog.dialect) if mended else sql


def _is_plain(query: exp.Select) -> bool:
    is_flat = len(list(query.find_all(exp.Select))) == 1
    only_keys = not any(join.side or join.find(exp.Literal) for join in query.find_all(exp.Join))
    return is_flat and only_keys and not query.find(exp.Group, exp.Not, exp.Is)


class _Rewrite:
    def __init__(self, query: exp.Select, grounding: Grounding, catalog: Catalog) -> None:
        self._query = query
        self._grounding = grounding
        self._catalog = catalog
        self._names = Names(query, catalog, Earlier())

    def query(self) -> exp.Select | None:
        query = self._query
        shown = self._sources(*query.expressions, query.args.get("order"))
        owner = next(iter(shown or self._names.scopes[0].sources), None)
        if not (owner and owner.table and owner.label and shown <= {owner}):
            return None
        tests = conjuncts(query.args.get("where"))
        own = [test for test in tests if self._sources(test) <= {owner}]
        joined = [test.unnest() for test in tests if test not in own]
        is_to_many = all(self._repeats(owner.table, self._sources(test)) for test in joined)
        if not (joined and is_to_many and len(owner.table.primary_key) == 1):
            return None
        name = quote_name(owner.table.primary_key[0], self._catalog.dialect)
        key = exp.Column(this=exp.parse_identifier(name, self._catalog.dialect), table=owner.label)
        memberships: list[exp.Expr] = [self._among(key, t) for t in self._each_of_both(joined)]
        if denied := self._denied(joined, owner.table):
            memberships = [self._among(key, denied).not_()]
        if not memberships:
            return None
        mended = query.from_(owner.node.copy()).where(*own, *memberships, append=False)
        mended.set("joins", None)
        return mended

    def _denied(self, tests: list[exp.Expr], owner: Table) -> list[exp.Expr]:
        """What no joined row may meet, if the question denies all of it."""
        for test in tests:
            is_period = any(self._periods(value) for value in test.find_all(exp.Literal))
            denial = _NEVER.search(self._words_before(test))
            if not denial or not (is_period or isinstance(test, exp.EQ | exp.NEQ)):
                return []
            said_first = (x for x in self._grounding.links if x.end <= denial.start())
            if any(is_sure(x) and not x.column and x.table != owner.name for x in said_first):
                return []  # As in "customers with an order that was never paid by card".
        return [exp.EQ(**t.copy().args) if isinstance(t, exp.NEQ) else t for t in tests]

    def _each_of_both(self, tests: list[exp.Expr]) -> list[list[exp.Expr]]:
        for test in tests:
            if len(sides := _alternatives(test)) != 2:
                continue
            first, second = sorted(map(self._words_before, sides), key=len)
            if _BOTH.search(first) and _AND.search(second):
                return [[side if other is test else other for other in tests] for side in sides]
        return []

    def _among(self, key: exp.Column, tests: Sequence[exp.Expr]) -> exp.In:
        rows = self._query.select(key.copy(), append=False).where(*tests, append=False)
        for clause in "distinct", "order", "limit", "offset":
            rows.set(clause, None)
        return key.isin(query=rows)

    def _words_before(self, test: exp.Expr) -> str:
        """The question up to the value that is tested. Empty if it has no such value."""
        question = self._grounding.question
        starts = []
        for value in test.find_all(exp.Literal):
            starts += [v.start for v in self._grounding.values if v.value == value.name]
            for words in value.name, *self._periods(value):
                typed = re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", question, re.IGNORECASE)
                starts += [found.start() for found in typed]
        return fold(question[: min(starts, default=0)])

    def _periods(self, value: exp.Literal) -> list[str]:
        meant = meanings(self._grounding).items()
        return [words for words, sql in meant if is_condition(sql) and value.sql() in sql]

    def _sources(self, *nodes: exp.Expr | None) -> set[Source | None]:
        columns = (column for node in nodes if node for column in node.find_all(exp.Column))
        return {found.source if found else None for found in map(self._names.of, columns)}

    def _repeats(self, owner: Table, sources: set[Source | None]) -> bool:
        """Whether a row of `owner` can be joined to several rows of these."""
        for table in (source.table for source in sources if source and source.table):
            at = owner.name
            for join in join_graph(self._catalog).path([at], table.name) or ():
                if join.target == at:
                    return True
                at = join.target
        return False


def _alternatives(test: exp.Expr) -> list[exp.Expr]:
    if isinstance(test, exp.In):
        return [test.this.eq(value) for value in test.expressions]
    return list(test.flatten()) if isinstance(test, exp.Or) else []
