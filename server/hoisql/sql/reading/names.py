"""Works out which table each name in a statement refers to."""

from collections.abc import Iterator

from sqlglot import exp

from hoisql.database.catalog import Catalog
from hoisql.sql.reading.scopes import Reference, Scope, Source
from hoisql.sql.reading.script import Earlier

_CLAUSES = ("expressions", "where", "group", "having", "qualify", "order", "distinct", "returning")
_QUERIES = (exp.Select, exp.SetOperation)
_MAX_SOURCES = 128  # SQLite and MySQL stop at 64.
_RESHAPES = ("pivots", "match", "laterals", "connect")
_IMPLICIT = frozenset(
    """rowid _rowid_ oid ctid xmin xmax cmin cmax tableoid rank docid default user current_user
    session_user system_user current_role current_schema current_catalog current_path localtime
    localtimestamp utc_date utc_time utc_timestamp sysdate unknown""".split()  # noqa: SIM905
)


class Names:
    def __init__(self, tree: exp.Expr | None, catalog: Catalog, earlier: Earlier) -> None:
        self._catalog = catalog
        self._earlier = earlier
        self._exact_case = catalog.dialect == "postgres"
        self._binds_names = catalog.dialect == "duckdb" and bool(
            tree and tree.find(exp.Comprehension)
        )
        self.scopes: list[Scope] = []
        self.references: list[Reference] = []
        if isinstance(tree, exp.Query | exp.Insert | exp.Update | exp.Delete):
            self._query(tree, None, {})
        self._by_node = {id(reference.node): reference for reference in self.references}

    def of(self, node: exp.Expr | None) -> Reference | None:
        return self._by_node.get(id(node))

    def key(self, name: exp.Expr | str) -> str:
        """Equal for two names that the engine takes as one. A `str` is as the catalog has it."""
        if isinstance(name, str):
            return name if self._exact_case else name.lower()
        return name.name if self._exact_case and name.args.get("quoted") else name.name.lower()

    def _query(self, node: exp.Expr, outer: Scope | None, ctes: dict[str, Source]) -> Scope | None:
        """Returns the scope that names the outputs."""
        first = None
        pending = [(node, ctes)]
        while pending:
            node, ctes = pending.pop()
            ctes = self._with(node, outer, ctes)
            if isinstance(node, exp.SetOperation):
                pending += [(node.expression, ctes), (node.this, ctes)]
            elif isinstance(node, exp.Subquery):
                pending.append((node.this, ctes))
            elif isinstance(node, exp.Select | exp.Insert | exp.Update | exp.Delete):
                scope = self._scope(node, outer, ctes)
                first = first or scope
        return first

    def _with(
        self, node: exp.Expr, outer: Scope | None, ctes: dict[str, Source]
    ) -> dict[str, Source]:
        if not (clause := node.args.get("with_")):
            return ctes
        # All are visible from the start, since SQLite lets one refer to itself or to a later one.
        ctes = ctes | {cte.alias.lower(): Source(cte, None) for cte in clause.expressions}
        for cte in clause.expressions:
            ctes[cte.alias.lower()] = self._derived(cte, self._query(cte.this, outer, ctes))
        return ctes

    def _scope(self, node: exp.Expr, outer: Scope | None, ctes: dict[str, Source]) -> Scope:
        scope = Scope(node, outer)
        self.scopes.append(scope)
        parts = list(_from_parts(node))
        if len(parts) > _MAX_SOURCES:
            return Scope(node, outer, [Source(node, None)])
        scope.sources = [self._source(part, scope, ctes) for part in parts]
        if any(part.args.get(key) for part in (node, *parts) for key in _RESHAPES):
            scope.sources.append(Source(node, None))
        if isinstance(node, exp.Insert):
            if node.expression:
                self._query(node.expression, outer, ctes)
            return scope
        for source in scope.sources:
            if source.join and (condition := source.join.args.get("on")):
                self._clause(condition, "on", scope, ctes)
        for clause in _CLAUSES:
            content = node.args.get(clause)
            for part in content if isinstance(content, list) else [content]:
                if isinstance(part, exp.Expr):
                    self._clause(part, clause, scope, ctes)
        return scope

    def _source(self, node: exp.Expr, scope: Scope, ctes: dict[str, Source]) -> Source:
        alias = node.args.get("alias")
        label = alias.this if isinstance(alias, exp.TableAlias) else None
        if isinstance(node, exp.Subquery):
            sees = scope if self._catalog.dialect == "duckdb" else scope.outer
            return self._derived(node, self._query(node.this, sees, ctes))
        if not (isinstance(node, exp.Table) and isinstance(node.this, exp.Identifier)):
            return Source(node, label)
        label = label or node.this
        renames = bool(alias and alias.columns)
        if cte := None if node.db else ctes.get(node.name.lower()):
            return Source(node, label, None, cte.columns, cte.complete and not renames, cte.inner)
        if renames or self._earlier.hides(node.name) or (node.db and self._earlier.hides(node.db)):
            return Source(node, label)
        schema = node.args.get("db")
        table = self._catalog.table(self.key(node.this), self.key(schema) if schema else "")
        if table is None or self.key(table.bare_name) != self.key(node.this):
            return Source(node, label, missing=True)
        columns = {self.key(column.name): column.name for column in table.columns}
        return Source(node, label, table, columns, complete=bool(columns))

    def _derived(self, node: exp.Expr, inner: Scope | None) -> Source:
        alias = node.args.get("alias")
        source = Source(node, alias.this if alias else None, inner=inner)
        if alias and alias.columns:
            source.columns = {self.key(name): name.name for name in alias.columns}
        elif inner and isinstance(inner.node, exp.Select):
            source.complete = not (
                isinstance(node.this, exp.Union) and node.this.args.get("by_name")
            )
            for output in inner.node.expressions:
                self._add_output(source, output, inner)
        return source

    def _add_output(self, source: Source, output: exp.Expr, inner: Scope) -> None:
        if output.is_star:
            source.complete &= not any((output.find(exp.Star) or output).args.values())
            for part in inner.sources:
                if output.text("table").lower() in ("", part.name.lower()):
                    source.columns |= part.columns
                    source.complete &= part.complete
        elif isinstance(output, exp.Alias | exp.Column):
            name = output.args.get("alias") or output.this
            source.columns[self.key(name)] = name.name
        else:
            source.complete = False  # Each engine has its own way to name an expression.

    def _clause(self, root: exp.Expr, clause: str, scope: Scope, ctes: dict[str, Source]) -> None:
        for node in root.dfs(prune=lambda part: isinstance(part, (*_QUERIES, exp.Lambda))):
            if isinstance(node, _QUERIES):
                self._query(node, scope, ctes)
            elif isinstance(node, exp.Column) and isinstance(node.this, exp.Identifier | exp.Star):
                reference = self._resolve(node, clause, scope)
                if reference:
                    scope.references.append(reference)
                    self.references.append(reference)

    def _resolve(self, node: exp.Column, clause: str, scope: Scope) -> Reference | None:
        """None for the alias of an output, where every engine takes one."""
        name = self.key(node.this)
        if node.table:
            return _qualified(node, name, clause, scope)
        owners = ([s for s in level.sources if name in s.columns] for level in scope.outwards())
        having = next(filter(None, owners), [])
        if scope.aliased(name) and (
            clause in ("order", "distinct") or (clause == "group" and not having)
        ):
            return None
        doubtful = name in _IMPLICIT or any(level.aliased(name) for level in scope.outwards())
        if not having:
            # It may be a whole row, or no column at all, such as a unit or an argument's name.
            doubtful |= any(not s.complete or s.name.lower() == name for s in scope.visible)
            doubtful |= isinstance(node.parent, exp.Anonymous | exp.Kwarg | exp.PropertyEQ)
            doubtful |= self._binds_names
        return Reference(node, scope, clause, None, _unmerged(having, name), doubtful)


def _qualified(node: exp.Column, name: str, clause: str, scope: Scope) -> Reference:
    named = [source for source in scope.visible if source.name.lower() == node.table.lower()]
    having = [source for source in named if node.is_star or name in source.columns]
    if named:
        doubtful = name in _IMPLICIT or not all(source.complete for source in named)
    else:  # What looks like a qualifier may be a column with fields.
        head = node.parts[0].name.lower()
        doubtful = any(head in s.columns or not (s.complete or s.missing) for s in scope.visible)
    qualifier = next(iter(having or named), None)
    return Reference(node, scope, clause, qualifier, having[:1], doubtful or bool(node.db))


def _unmerged(sources: list[Source], name: str) -> list[Source]:
    """USING and NATURAL make one column out of two."""

    def merges(join: exp.Join | None) -> bool:
        if join is None:
            return False
        using = {column.name.lower() for column in join.args.get("using") or ()}
        return name.lower() in using or join.method == "NATURAL" or join.kind in ("SEMI", "ANTI")

    return sources[:1] + [source for source in sources[1:] if not merges(source.join)]


def _from_parts(node: exp.Expr) -> Iterator[exp.Expr]:
    """What a statement reads from or writes to, in order, with nested joins flattened."""
    heads = [] if isinstance(node, exp.Select) else [node.this]
    heads += [node.args.get("from_"), *(node.args.get("using") or ()), *node.args.get("joins", ())]
    pending = [head for head in reversed(heads) if isinstance(head, exp.Expr)]
    while pending:
        part = pending.pop()
        pending += reversed(part.args.get("joins") or ())
        grouping = isinstance(part, exp.Subquery) and isinstance(part.this, exp.Table)
        if isinstance(part, exp.From | exp.Join | exp.Schema) or (grouping and not part.alias):
            pending.append(part.this)
        else:
            yield part
