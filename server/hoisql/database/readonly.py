"""Whether a text is one statement that only reads. Each engine then enforces the same again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from hoisql.config.limits import MAX_RUN_STATEMENT
from hoisql.database.catalog import Dialect
from hoisql.database.effects import has_effects, is_reading_pragma
from hoisql.database.errors import NotARead
from hoisql.database.tokens import Token, tokenize

QUERY_STARTS = {"select", "with", "values", "table", "from", "pivot", "unpivot"}

_DESCRIBING = {"explain", "describe", "desc", "summarize"}
# A write that begins like a query has one of these words, since INSERT and MERGE need INTO.
_SUSPECT = {"into", "update", "delete"}
_OTHER_STARTS = _SUSPECT | {
    *("insert", "merge", "replace"),
    *("create", "drop", "alter", "truncate", "copy", "call", "execute", "declare", "refresh"),
    *("set", "reset", "use", "attach", "detach", "vacuum", "checkpoint", "pragma", "load"),
    *("install", "export", "import", "grant", "revoke", "comment", "prepare", "deny"),
}
_NEVER_IN_A_READ = {
    *(("for", "update"), ("for", "share"), ("for", "key"), ("key", "update")),
    *(("in", "share"), ("into", "outfile"), ("into", "dumpfile")),
}


def is_read(sql: str, dialect: Dialect) -> bool:
    """It may still be invalid: that is for the engine to say.

    >>> is_read("SELECT replace(note, 'drop', '') FROM t;", "postgres")
    True
    >>> is_read("WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone", "postgres")
    False
    """
    try:
        checked_read(sql, dialect)
    except NotARead:
        return False
    return True


def checked_read(sql: str, dialect: Dialect) -> str:
    """The statement without its `;`, at the same offsets. Raises NotARead, which says why not."""
    tokens = one_statement(sql, dialect)
    first = _first(tokens)
    if first.word not in QUERY_STARTS | _DESCRIBING | {"pragma", "show"}:
        raise NotARead("database.not_a_query", found=first.text.upper()[:40])
    refuse_effects(tokens, dialect)
    if found := _change(tokens, dialect):
        raise NotARead("database.not_a_read", found=found.upper())
    return statement_text(sql, tokens)


def refuse_effects(tokens: Sequence[Token], dialect: Dialect) -> None:
    """Raises NotARead for a call that does more than read, or text that could hide one."""
    if found := _disguise(tokens, dialect):
        raise NotARead("database.not_a_read", found=found)
    called = list(called_names(tokens, bare_fields=False))
    # Trino's are table functions, which stand inside TABLE(…): elsewhere `query (a)` names a CTE.
    for name in called if dialect != "trino" or "table" in called else ():
        if has_effects(name, dialect):
            raise NotARead("database.function_refused", name=name)


def one_statement(sql: str, dialect: Dialect) -> list[Token]:
    """Its tokens, without any `;`."""
    if len(sql) > MAX_RUN_STATEMENT:
        raise NotARead("database.too_long", limit=MAX_RUN_STATEMENT)
    if "\0" in sql or sql.encode(errors="replace").decode() != sql:
        raise NotARead("database.not_text")
    tokens = list(tokenize(sql, dialect))
    while tokens and tokens[-1].text == ";":
        tokens.pop()
    if not tokens:
        raise NotARead("database.no_statement")
    if any(token.text == ";" for token in tokens):
        raise NotARead("database.several_statements")
    return tokens


def statement_text(sql: str, tokens: Sequence[Token]) -> str:
    return " " * tokens[0].start + sql[tokens[0].start : tokens[-1].end]


def first_word(sql: str, dialect: Dialect) -> str:
    return _first(tokenize(sql, dialect)).word


def called_names(tokens: Sequence[Token], *, bare_fields: bool) -> Iterator[str]:
    """PostgreSQL also calls `f(x)` when it reads `x.f`: `bare_fields` counts those too."""
    for token, following in pairwise(tokens):
        if following.text == "(" and token.kind in {"word", "quoted"}:
            yield token.text.strip('"`[]').lower()
        elif bare_fields and token.text == ".":
            yield following.text.strip('"').lower()


def _first(tokens: Iterable[Token]) -> Token:
    return next((token for token in tokens if token.text != "("), Token("mark", "(", 0, 0))


def _disguise(tokens: Sequence[Token], dialect: Dialect) -> str | None:
    """MySQL runs some comments, and PostgreSQL lets a function's name be spelled in escapes."""
    if dialect == "mysql":
        return next((token.text for token in tokens if token.text in {"/*!", "/*M!"}), None)
    for letter, mark, name in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (letter.word, mark.text, name.kind, name.start) == ("u", "&", "quoted", letter.end + 1):
            return 'U&"…"'
    return None


def _change(tokens: Sequence[Token], dialect: Dialect) -> str | None:
    """The words that make the statement more than a read, if there are any."""
    for token, following in pairwise(tokens):
        if (token.word, following.word) in _NEVER_IN_A_READ:
            return f"{token.text} {following.text}"
    first = _first(tokens).word
    if first == "pragma":
        return None if _is_reading_pragma(tokens) else first
    if first in _DESCRIBING:
        return _described_change(tokens, dialect)
    suspect = next((token.text for token in tokens if token.word in _SUSPECT), None)
    return None if suspect is None or _is_query_tree(tokens, dialect) else suspect


def _described_change(tokens: Sequence[Token], dialect: Dialect) -> str | None:
    """EXPLAIN ANALYZE runs what follows it, so that must be a read itself."""
    if len(tokens) == 2:  # DESCRIBE and a table, whatever its name.
        return None
    for index, (before, token) in enumerate(pairwise(tokens), 1):
        if token.word in _OTHER_STARTS or (
            token.word == "analyze" and index > 1 and dialect == "trino"
        ):
            return token.text
        if token.word in QUERY_STARTS:
            return _change(tokens[index - (before.text == "(") :], dialect)
    return None


def _is_reading_pragma(tokens: Sequence[Token]) -> bool:
    rest = tokens[3:] if len(tokens) > 2 and tokens[2].text == "." else tokens[1:]
    return bool(rest) and is_reading_pragma(rest[0].word, has_argument=len(rest) > 1)


def _is_query_tree(tokens: Sequence[Token], dialect: Dialect) -> bool:
    """Only the syntax tree tells a column named `update` from the statement of that name."""
    import sqlglot
    from sqlglot import exp

    try:
        tree = sqlglot.parse_one("".join(_plain_text(tokens)), dialect=dialect)
    except (sqlglot.errors.SqlglotError, RecursionError):
        return False
    is_query = isinstance(tree, exp.Query | exp.Values | exp.Pivot)
    is_pivot = tree.find(exp.Pivot) is not None  # UNPIVOT has an INTO of its own.
    has_into = any(token.word == "into" for token in tokens) and not is_pivot
    changes = tree.find(exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.Into, exp.Command)
    return is_query and not has_into and changes is None


def _plain_text(tokens: Sequence[Token]) -> Iterator[str]:
    """Without comments or the insides of quotes, which sqlglot might read differently."""
    end = 0
    for token in tokens:
        if token.start > end or token.kind == "word" or token.text == "#":
            yield " "
        yield {"string": "'1'", "quoted": "name"}.get(token.kind, token.text)
        end = token.end
