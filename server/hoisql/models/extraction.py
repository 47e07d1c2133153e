"""Finds the query in a model's reply, among prose, fences and thinking."""

import re

from hoisql.database.catalog import Dialect
from hoisql.database.readonly import is_read
from hoisql.errors import HoiSQLError
from hoisql.models.base import Reply
from hoisql.sql.masking import mask
from hoisql.sql.statements import split_statements

NO_ANSWER = "NO_ANSWER"

_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL)
_FENCED = re.compile(r"```(?:[\w-]*[ \t]*\r?\n|sql\b)?(.*?)(```|\Z)", re.DOTALL | re.IGNORECASE)
# Bounded, since a model that has lost its way writes thousands of line ends or parentheses.
_OPENING = (
    r"\({0,64}+\s{0,64}+SELECT\b(?!\s+the\s)|WITH\s+(?:RECURSIVE\s+)?\S+\s*(?:\([^()]*\)\s*)?AS\b"
    r"|INSERT\s+(?:OR\s+\w+\s+)?INTO\b|REPLACE\s+INTO\b|MERGE\s+INTO\b|UPDATE\s+[^\n]{1,200}?\sSET\b"
    r"|DELETE\s+FROM\b|(?:CREATE|DROP|ALTER|TRUNCATE)\s+(?:\w+\s+){0,3}(?:TABLE|VIEW|INDEX)\b"
)
# In prose, "select" opens a query only at the start of a line or of inline code, or in capitals.
_QUERY_START = re.compile(rf"(?:^[ \t]*|[:`][ \t]*)(?P<query>(?i:{_OPENING}))", re.MULTILINE)
_SHOUTED_START = re.compile(rf"\b(?P<query>{_OPENING})")
_PROSE_AFTER = re.compile(r"```|\n[ \t]*\n(?=[^\W\d][^\W\dA-Z]+ [^\n]*[.:]\s*$)", re.MULTILINE)


class NoQuery(HoiSQLError):
    """Nothing is broken, but this question or reply gave no query."""


def extract_sql(reply: Reply, dialect: Dialect) -> str:
    """The reply's last query, or else its last statement, without the `;`."""
    text = _THINKING.sub("", reply.text)
    opened = bool(_QUERY_START.match(text.lstrip()))  # A fence after that is a closing one.
    blocks = [] if opened else _FENCED.findall(text)
    found = [
        (statement, block, closing)
        for block, closing in [*reversed(blocks), (text, "")]
        if (statement := _first_statement(block, dialect))
    ]
    if found:
        statement, block, closing = max(found, key=lambda entry: is_read(entry[0], dialect))
        is_whole = closing or statement.endswith(";") or not block.rstrip().endswith(statement)
        if is_whole or not reply.cut_off:
            return statement.removesuffix(";").rstrip()
    if NO_ANSWER in text:
        raise NoQuery("models.nothing_fits")
    if reply.cut_off:
        raise NoQuery("models.cut_off")
    raise NoQuery("models.no_sql", reply=" ".join(text.split())[:120])


def _first_statement(text: str, dialect: Dialect) -> str | None:
    found = _QUERY_START.search(text) or _SHOUTED_START.search(text)
    if not found:
        return None
    query = text[found.start("query") :]
    if found[0].startswith("`"):
        query = query.partition("`")[0]
    query = _PROSE_AFTER.split(query, maxsplit=1)[0]
    statements = split_statements(query, dialect)
    if not statements:
        return None
    statement = statements[0].text
    # A comment at the end would swallow the `;` that is added later.
    return statement[: len(mask(statement, dialect).code.rstrip())]
