"""What was generated for which question: enough to explain an answer and to know it unedited."""

import hashlib
from dataclasses import dataclass

import msgspec

from hoisql.api.session import Session
from hoisql.grounding.result import Grounding
from hoisql.stores import open_cache

_FILE = "answers-1.sqlite"
_KEPT = 2000
_SCHEMA = """CREATE TABLE IF NOT EXISTS answers (
    uri TEXT, question TEXT, digest TEXT, grounding BLOB, PRIMARY KEY (uri, question, digest)
)"""


@dataclass(frozen=True)
class Origin:
    """A question in a file, and the hash of an answer that was written beneath it."""

    uri: str
    question: str
    digest: str


def digest(sql: str) -> str:
    """Another kind of line end is no edit."""
    return hashlib.sha256(sql.replace("\r\n", "\n").encode(errors="surrogatepass")).hexdigest()


def remember(session: Session, origin: Origin, grounding: Grounding) -> None:
    row = [origin.uri, origin.question, origin.digest, msgspec.json.encode(grounding)]
    with open_cache(session.database.cache_dir / _FILE, _SCHEMA) as store:
        store.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", row)
        store.execute("DELETE FROM answers WHERE rowid <= last_insert_rowid() - ?", [_KEPT])


def origins(session: Session, uri: str, question: str) -> list[Origin]:
    """Of the answers in this file, and of those to this question in any file."""
    with open_cache(session.database.cache_dir / _FILE, _SCHEMA) as store:
        query = "SELECT uri, question, digest FROM answers WHERE uri = ? OR question = ?"
        return [Origin(*row) for row in store.execute(query, [uri, question])]


def recall(session: Session, origin: Origin) -> Grounding | None:
    """What went into the prompt of this very answer or, if it was edited, of the file's latest."""
    with open_cache(session.database.cache_dir / _FILE, _SCHEMA) as store:
        row = store.execute(
            "SELECT grounding FROM answers WHERE question = :question"
            " AND (uri = :uri OR digest = :digest) ORDER BY digest = :digest DESC, rowid DESC",
            vars(origin),
        ).fetchone()
    try:
        return msgspec.json.decode(row[0], type=Grounding) if row else None
    except msgspec.DecodeError:  # Another version of HoiSQL wrote it.
        return None
