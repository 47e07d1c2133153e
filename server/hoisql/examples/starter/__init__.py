"""The model-written examples that ship with HoiSQL, so that a first question already has some.

Each `.sql` file here is a schema in SQLite's dialect and then its examples, each like this:

    -- vi: Có bao nhiêu cuốn sách?
    -- en: How many books are there?
    SELECT COUNT(*) FROM sach;
"""

import re
from dataclasses import dataclass
from pathlib import Path

_FOLDER = Path(__file__).parent
_EXAMPLE = re.compile(r"^-- vi: (.+)\n-- en: (.+)\n([^;]+);$", re.MULTILINE)


@dataclass(frozen=True)
class StarterExample:
    schema: str
    vi: str
    en: str
    sql: str


def starter_examples() -> list[StarterExample]:
    return [
        StarterExample(path.stem, *fields)
        for path in sorted(_FOLDER.glob("*.sql"))
        for fields in _EXAMPLE.findall(path.read_text(encoding="utf-8"))
    ]


def starter_schema(name: str) -> str:
    """The `CREATE TABLE` statements that the examples of one schema run on."""
    text = (_FOLDER / f"{name}.sql").read_text(encoding="utf-8")
    return text.partition("-- vi:")[0].strip()
