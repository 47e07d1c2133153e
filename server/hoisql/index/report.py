"""What a refresh leaves in the index, and what it leaves out."""

from dataclasses import dataclass

from hoisql.index.manifest import Omission
from hoisql.index.reading import COLUMN_VALUES, INDEX_VALUES, VALUE_LENGTH
from hoisql.messages import tr


@dataclass(frozen=True)
class ColumnReport:
    table: str
    column: str
    values: int
    omission: Omission | None = None
    """Why some of its values, or all, are left out."""


@dataclass(frozen=True)
class IndexReport:
    indexed: tuple[ColumnReport, ...]
    left_out: tuple[ColumnReport, ...]
    """The text columns that are missing in whole or in part."""
    values: int
    columns_read: int
    """By this refresh: 0 when nothing had changed."""


def explain_omission(omission: Omission) -> str:
    return {
        "sensitive": tr("values.left_sensitive"),
        "view": tr("values.left_view"),
        "dates": tr("values.left_dates"),
        "prose": tr("values.left_prose"),
        "unreadable": tr("values.left_unreadable"),
        "partial": tr(
            "values.left_partial", column=COLUMN_VALUES, index=INDEX_VALUES, length=VALUE_LENGTH
        ),
    }[omission]
