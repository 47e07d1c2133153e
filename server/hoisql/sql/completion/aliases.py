"""Aliases for the tables that a suggestion brings in."""

from collections.abc import Container
from itertools import chain, count

from hoisql.database.catalog import Table
from hoisql.database.quoting import quote_name
from hoisql.sql.completion.matching import initials
from hoisql.sql.completion.request import Request


def awaited_alias(request: Request, table: Table) -> str | None:
    """The `k` of `SELECT k.ho_ten FROM`, for a table that has the columns asked of it."""
    name = table.bare_name.lower()
    for qualifier, columns in request.unresolved.items():
        abbreviates = qualifier[:1].lower() == name[:1] and qualifier.lower() != name
        if abbreviates and all(map(table.column, columns)):
            return qualifier
    return None


def new_alias(request: Request, table: Table, taken: Container[str]) -> str:
    """`taken` is in lower case."""
    letters = initials(table.bare_name)
    stem = letters if letters.isascii() and letters[:1].isalpha() else "t"
    dialect = request.catalog.dialect
    wanted = chain([awaited_alias(request, table), stem], (f"{stem}{n}" for n in count(2)))
    return next(a for a in wanted if a and a.lower() not in taken and quote_name(a, dialect) == a)
