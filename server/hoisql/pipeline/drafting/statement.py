"""Writes a plan as SQL, joining its tables along their keys."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hoisql.database.catalog import Catalog, Table
from hoisql.database.quoting import quote_name, table_sql
from hoisql.pipeline.drafting.plan import Condition, Plan, Term, Unclear
from hoisql.sql.joins import Join, join_graph


def write_statement(plan: Plan, conditions: Sequence[Condition], catalog: Catalog) -> str:
    """`conditions` has one reading of each filter."""
    if not plan.outputs or len({condition.term for condition in conditions}) < len(conditions):
        raise Unclear
    return "\n".join(_Statement(plan, conditions, catalog).clauses())


class _Statement:
    def __init__(self, plan: Plan, conditions: Sequence[Condition], catalog: Catalog) -> None:
        self._plan = plan
        self._catalog = catalog
        self._share = None if plan.share_of is None else conditions[plan.share_of]
        self._conditions = [c for c in conditions if c is not self._share]
        others = plan.order, plan.group, plan.having.term if plan.having else None
        terms = [*plan.outputs, *filter(None, others)]
        self._measures = [term for term in terms if term.aggregate]
        if any(term.table == plan.lacking for term in terms):
            raise Unclear
        terms += [c.term for c in conditions if c.term.table != plan.lacking]
        self._tables = [(self._measures or terms)[0].table]
        self._joins: list[Join] = []
        for term in terms:
            self._reach(term.table)
        if not set(plan.tables) <= {*self._tables, plan.lacking}:
            raise Unclear  # A table is named for some reason that no rule saw.

    def clauses(self) -> Iterator[str]:
        plan = self._plan
        outputs = ", ".join(map(self._output, plan.outputs))
        yield f"SELECT {'DISTINCT ' * plan.distinct}{outputs}"
        yield f"FROM {self._source(self._tables[0])}"
        for table, join in zip(self._tables[1:], self._joins, strict=True):
            yield f"JOIN {self._source(table)} ON {self._keys(join)}"
        tests = [self._test(c) for c in self._conditions if c.term.table != plan.lacking]
        if tests := [*tests, *self._absence()]:
            yield f"WHERE {' AND '.join(tests)}"
        if keys := self._group_keys():
            yield f"GROUP BY {', '.join(map(self._term, keys))}"
        if plan.having:
            yield f"HAVING {self._test(plan.having)}"
        if plan.order:
            yield f"ORDER BY {self._term(plan.order)}{' DESC' * plan.descending}"
        if plan.limit:
            yield f"LIMIT {plan.limit}"

    def _reach(self, table: str) -> None:
        """Only along keys that leave no choice, and that repeat no row of an aggregate."""
        graph = join_graph(self._catalog)
        path = [] if table in self._tables else graph.path(self._tables, table)
        if path is None:
            raise Unclear
        for join in path:
            new = join.target if join.table in self._tables else join.table
            repeats = new == join.table and join.columns != self._table(new).primary_key
            turns_back = repeats and any(j.target == join.target for j in self._joins)
            if graph.between(join.table, join.target)[1:] or turns_back:
                raise Unclear
            if repeats and (self._measures or table not in self._plan.tables):
                raise Unclear
            self._tables.append(new)
            self._joins.append(join)

    def _absence(self) -> Iterator[str]:
        if not (lacking := self._plan.lacking):
            return
        joins = join_graph(self._catalog).between(self._tables[0], lacking)
        if len(joins) != 1 or lacking in self._tables:
            raise Unclear
        tests = [self._test(c) for c in self._conditions if c.term.table == lacking]
        where = " AND ".join([self._keys(joins[0]), *tests])
        yield f"NOT EXISTS (SELECT 1 FROM {self._source(lacking)} WHERE {where})"

    def _group_keys(self) -> list[Term]:
        group = self._plan.group
        labels = [term for term in self._plan.outputs if not term.aggregate]
        if not self._measures:
            if group and (group.column or self._plan.limit):
                raise Unclear
            return []
        is_mixed = len({term.table for term in self._measures}) > 1
        if is_mixed or bool(group) != bool(labels):
            raise Unclear
        if not group or (group.column and labels == [group]):
            return labels
        key = self._table(group.table).primary_key
        is_own_rows = group.table == self._tables[0]
        if group.column or is_own_rows or not key or any(t.table != group.table for t in labels):
            raise Unclear
        return list(dict.fromkeys([*(Term(group.table, name) for name in key), *labels]))

    def _output(self, term: Term) -> str:
        sql, decimals = self._term(term), self._plan.decimals
        if self._share and term.aggregate:
            if term.aggregate not in ("COUNT", "SUM") or (
                term.aggregate == "COUNT" and term.column
            ):
                raise Unclear
            each = self._term(replace(term, aggregate=None)) if term.column else "1"
            sql = f"100.0 * SUM(CASE WHEN {self._test(self._share)} THEN {each} ELSE 0 END) / {sql}"
        elif decimals and not self._measures:
            raise Unclear
        elif term.aggregate in (None, "COUNT"):
            return sql
        return f"ROUND({sql}, {decimals})" if decimals else sql

    def _test(self, condition: Condition) -> str:
        return condition.test.replace("{}", self._term(condition.term))

    def _term(self, term: Term) -> str:
        if not term.column:
            return "COUNT(*)"
        name = quote_name(term.column, self._catalog.dialect)
        if self._joins or self._plan.lacking:
            name = f"{quote_name(self._table(term.table).bare_name, self._catalog.dialect)}.{name}"
        distinct = "DISTINCT " * (term.aggregate == "COUNT")
        return f"{term.aggregate}({distinct}{name})" if term.aggregate else name

    def _keys(self, join: Join) -> str:
        return " AND ".join(
            f"{self._term(Term(join.table, ours))} = {self._term(Term(join.target, theirs))}"
            for ours, theirs in zip(join.columns, join.target_columns, strict=True)
        )

    def _source(self, name: str) -> str:
        return table_sql(self._table(name), self._catalog.dialect)

    def _table(self, name: str) -> Table:
        if not (table := self._catalog.table(name)):
            raise Unclear
        return table
