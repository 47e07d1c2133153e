"""One statement with all that is known of it: what each kind of fault is given to look at."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from sqlglot import exp

from hoisql.database.catalog import Catalog, Dialect, Table
from hoisql.database.quoting import quote_name
from hoisql.index.matches import ValueMatch
from hoisql.index.values import ValueIndex
from hoisql.messages import tr
from hoisql.sql.keywords import CHANGES, QUERIES, STATEMENTS
from hoisql.sql.naming.directory import Directory
from hoisql.sql.problems import Edit, Fix, Problem, Span, apply_edits, error
from hoisql.sql.reading.names import Names
from hoisql.sql.reading.parsing import parse, span
from hoisql.sql.reading.scopes import Reference, Source
from hoisql.sql.reading.script import Earlier, Outline
from hoisql.sql.reading.verdict import Verdict
from hoisql.sql.tokens import Token, closing, tokenize

Node = TypeVar("Node", bound=exp.Expr)

_TITLE_WIDTH = 60
_MAX_HOMES = 20
_MAX_TRIAL_LENGTH = 10_000


@dataclass
class Query:
    text: str
    outline: Outline
    earlier: Earlier
    verdict: Verdict
    directory: Directory
    index: ValueIndex
    sees_every_table: bool
    """The connection's `include` and `exclude` hide none from the catalog."""
    rests_on_values: bool = False
    """A rule looked for a value, other than to find it just where the statement expects it."""
    _homes: dict[str, list[ValueMatch]] = field(default_factory=dict)

    @property
    def catalog(self) -> Catalog:
        return self.directory.catalog

    @property
    def dialect(self) -> Dialect:
        return self.catalog.dialect

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.text, self.dialect)

    @cached_property
    def tree(self) -> exp.Expr | None:
        if self.outline.verb not in QUERIES | CHANGES:
            return None
        tree = parse(self.outline.with_stand_ins(self.text[: self._first_row_end()]), self.dialect)
        selects = tree.find_all(exp.Select) if tree else ()
        if any(select.args.get("joins") and not select.args.get("from_") for select in selects):
            return None  # No engine would read it as sqlglot did.
        if tree and (parameters := set(self.outline.parameters)):
            for number in list(tree.find_all(exp.Literal)):
                if (place := span(number)) in parameters:
                    number.replace(exp.Placeholder()).meta["span"] = place
        return tree

    @cached_property
    def names(self) -> Names:
        return Names(self.tree, self.catalog, self.earlier)

    @property
    def malformed(self) -> bool:
        """On the engine's word, or because it does not even begin as SQL does."""
        if self.verdict.accepted or self.verdict.reason or self.verdict.well_formed:
            return self.verdict.is_syntax
        return self.opening not in STATEMENTS

    @property
    def opening(self) -> str:
        """The first word, in capitals."""
        return next((token.key for token in self.tokens if token.key != "("), "")

    @property
    def end(self) -> int:
        """Where the code ends, before any `;`."""
        return next((token.end for token in reversed(self.tokens) if token.key != ";"), 0)

    def key(self, position: int) -> str:
        """The token's text in capitals: empty before the first one and after the last."""
        return self.tokens[position].key if 0 <= position < len(self.tokens) else ""

    def level_end(self, position: int) -> int:
        """Where the code ends inside the parentheses that are around this token."""
        tokens, depth = self.tokens, self.tokens[position].depth
        closer = next((at for at in range(position, len(tokens)) if tokens[at].depth < depth), 0)
        return tokens[closer - 1].end if closer else self.end

    def reads_after(self, *edits: Edit) -> bool:
        """sqlglot could read it with these edits. Never of a text too long to try things on."""
        if len(self.text) > _MAX_TRIAL_LENGTH:
            return False
        return parse(apply_edits(self.text, edits), self.dialect) is not None

    def find_all(self, *kinds: type[Node]) -> list[Node]:
        return [node for node in self._nodes if isinstance(node, kinds)]

    def written(self, node: exp.Expr) -> str:
        start, end = span(node)
        return self.text[start:end]

    def quoted(self, name: str) -> str:
        return quote_name(name, self.dialect)

    def label(self, source: Source) -> str:
        return self.written(source.label) if source.label else ""

    def qualified(self, source: Source, column: str) -> str:
        name = self.quoted(column)
        return f"{self.label(source)}.{name}" if source.label else name

    def keywords(self, words: str) -> str:
        """In the letter case that the user writes them in."""
        return words.lower() if self.text.lstrip("( \t\r\n")[:4].islower() else words

    def string(self, node: exp.Expr | None) -> str | None:
        """The value of a string, which on SQLite includes a double-quoted name of nothing."""
        if isinstance(node, exp.Literal):
            return node.name if node.is_string else None
        if isinstance(node, exp.National):
            return node.name
        reference = self.names.of(node)
        return reference.node.name if reference and self.falls_back_to_string(reference) else None

    def falls_back_to_string(self, reference: Reference) -> bool:
        if self.dialect != "sqlite" or reference.sources or reference.node.table:
            return False
        return self.written(reference.node).startswith('"')

    def holds(self, table: Table, column: str, value: str) -> bool | None:
        held = self.index.holds(table.name, column, value)
        self.rests_on_values |= not held
        return held

    def homes(self, value: str) -> list[ValueMatch]:
        """The columns that hold a value, whatever its case and accents."""
        self.rests_on_values = True
        if value not in self._homes:
            matches = self.index.search(value, _MAX_HOMES)
            self._homes[value] = [match for match in matches if match.kind in ("exact", "folded")]
        return self._homes[value]

    def change(self, place: Span, text: str, *also: Edit, safe: bool = False) -> Fix:
        """A fix that replaces one piece, titled after that."""
        old = excerpt(self.text[place[0] : place[1]])
        return Fix(
            tr("checks.change", old=old, new=excerpt(text)), (Edit(*place, text), *also), safe
        )

    def foreign(self, place: Span, *fixes: Fix) -> Problem:
        """The error for a piece of another dialect."""
        message = tr("checks.other_dialect", text=excerpt(self.text[place[0] : place[1]]))
        return error("other-dialect", place, message, *fixes)

    def blames(self, column: exp.Column) -> bool:
        """The engine cannot find this column, or cannot tell which one is meant."""
        (start, end), offset = span(column), self.verdict.offset
        return self.verdict.blames(column.name) and (offset is None or start <= offset < end)

    def gap_before(self, clause: exp.Expr) -> str:
        """What goes before a new clause to lay it out like this one."""
        head = self.text[: span(clause)[0]]
        gap = head[len(head.rstrip()) :]
        return gap[gap.rfind("\n") - ("\r\n" in gap) :] if "\n" in gap else " "

    def removal(self, place: Span) -> Edit:
        """Takes the space before it too, unless that is a line end, which may close a comment."""
        return Edit(len(self.text[: place[0]].rstrip(" \t")), place[1], "")

    @cached_property
    def _nodes(self) -> list[exp.Expr]:
        return list(self.tree.dfs()) if self.tree else []

    def _first_row_end(self) -> int | None:
        """One row of an INSERT shows all that can be checked, and a dump has thousands."""
        if self.outline.verb != "INSERT":
            return None
        keys = (token.key if token.depth == 0 else "" for token in self.tokens)
        row = next((at + 1 for at, key in enumerate(keys) if key == "VALUES"), None)
        end = closing(self.tokens, row) if row and self.key(row) == "(" else None
        return self.tokens[end].end if end else None


def excerpt(text: str) -> str:
    """Short and on one line, for a message."""
    line = " ".join(filter(None, map(str.strip, text.splitlines())))
    return line if len(line) <= _TITLE_WIDTH else line[: _TITLE_WIDTH - 1] + "…"
