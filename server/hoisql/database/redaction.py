"""Taking cell values out of the error of a query that failed while it ran.

Engines quote a cell in many ways, or not at all, and a query can make them say anything. So this
keeps what is known to be harmless, rather than removing what is known to be a value.
"""

import re

_GAP = "…"
_QUOTED = re.compile(r"""["'`“].*["'`”]|["'`“].*""", re.DOTALL)
_PIECE = re.compile(r"[^\s:,;()]+")
_WORD = re.compile(r"[^\W\d]\w*")
_GAPS = re.compile(rf"{_GAP}(?:[\s:,;()]*{_GAP})+")
_ERROR_WORDS = frozenset(
    """
    a access allowed an and argument array as at bad be because big bigint blob boolean by can
    cannot cast casting character column command conversion convert could data datatype date
    datetime decimal denied destination digits divide division does double error exceeded exceeds
    exist expected expression failed field float for format found from function given has in
    incorrect input int int16 int32 int64 integer interval invalid is json large length limit
    logarithm long malformed memory mismatch more multiple must near negative no not null number
    numeric of on one only or out overflow parse path permission precision range real regular
    relation returned returns root row rows scalar schema single smallint source specifier square
    string subquery such supported syntax table take text than the time timestamp to too truncated
    type unable unknown used user uuid valid value varchar view when with zero zone
    """.split()  # noqa: SIM905
)


def redact(reason: str, sql: str) -> str:
    """Keeps, outside quotes, the words of the query and those that engines' messages are made of.

    >>> redact('invalid input syntax for type integer: "Lê Văn Tám"', "SELECT ten::int FROM t")
    'invalid input syntax for type integer: …'
    >>> redact("Value cannot be cast to date: 31/02/1990 Huế", "SELECT CAST(d AS date) FROM t")
    'Value cannot be cast to date: …'
    """
    known = _ERROR_WORDS.union(_WORD.findall(sql.lower()))
    unquoted = _QUOTED.sub(_GAP, reason).partition("\n")[0]
    kept = _PIECE.sub(lambda m: m[0] if m[0].lower().rstrip(".") in known else _GAP, unquoted)
    return _GAPS.sub(_GAP, kept)
