"""What a caller hands to a session, tidied, or refused before any work is done."""

import unicodedata

from hoisql.config.limits import MAX_EVIDENCE, MAX_QUESTION, MAX_RUN_STATEMENT
from hoisql.database.catalog import Dialect
from hoisql.errors import HoiSQLError
from hoisql.sql.statements import split_statements


def checked_question(question: str) -> str:
    question = unicodedata.normalize("NFC", checked_phrase(question)).strip()
    if not any(map(str.isalnum, question)):
        raise HoiSQLError("session.empty_question")
    return question


def checked_phrase(text: str) -> str:
    return _within(MAX_QUESTION, text, "session.long_question")


def checked_evidence(evidence: str | None) -> str | None:
    return evidence and _within(MAX_EVIDENCE, evidence, "session.long_evidence")


def only_statement(sql: str, dialect: Dialect) -> str:
    """Without its `;`."""
    statements = split_statements(_within(MAX_RUN_STATEMENT, sql, "database.too_long"), dialect)
    if len(statements) != 1:
        raise HoiSQLError("session.one_statement", count=len(statements))
    return statements[0].text.removesuffix(";").rstrip()


def _within(limit: int, text: str, refusal: str) -> str:
    # Composed, so that Vietnamese has the same room however it was typed.
    if len(text) > limit and (length := len(unicodedata.normalize("NFC", text))) > limit:
        raise HoiSQLError(refusal, length=length, limit=limit)
    try:
        text.encode()
    except UnicodeEncodeError:  # Python keeps the undecodable bytes of an argument as surrogates.
        raise HoiSQLError("session.not_text") from None
    return text
