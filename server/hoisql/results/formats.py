"""Writes rows as CSV, JSON or XLSX, one at a time, with every value intact."""

import csv
import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from pathlib import Path

from hoisql.errors import HoiSQLError
from hoisql.results.cells import cell_text, json_cell

Rows = Iterable[Sequence[object]]

_FORMULA = re.compile(r"(?![-+][\d.]+\Z)[=+\-@\t\r]")
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1_048_576, 16_384, 32_767
_SHEET_DIGITS = 15  # A spreadsheet rounds a number with more.


def write_csv(path: Path, columns: Sequence[str], rows: Rows) -> None:
    # The byte order mark is what makes Excel read Vietnamese.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_csv_cell, columns))
        writer.writerows(map(_csv_cell, row) for row in rows)


def write_json(path: Path, columns: Sequence[str], rows: Rows) -> None:
    keys = _distinct(columns)
    with path.open("w", encoding="utf-8") as file:
        file.write("[")
        for number, row in enumerate(rows):
            record = dict(zip(keys, map(json_cell, row), strict=True))
            file.write(f"{',' * bool(number)}\n{json.dumps(record, ensure_ascii=False)}")
        file.write("\n]\n")


def write_xlsx(path: Path, columns: Sequence[str], rows: Rows) -> None:
    import xlsxwriter

    if len(columns) > _SHEET_COLUMNS:
        raise HoiSQLError("results.too_large_for_sheet")
    with path.open("wb") as file, xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for position, name in enumerate(columns):
            sheet.set_column(position, position, max(16, min(len(name) + 2, 60)))
            sheet.write_string(0, position, name, bold)
        for number, row in enumerate(rows, start=1):
            if number == _SHEET_ROWS:
                raise HoiSQLError("results.too_large_for_sheet")
            for position, value in enumerate(row):
                if _is_sheet_number(value):
                    sheet.write_number(number, position, value)
                elif (text := cell_text(value)) is not None:
                    if len(text) > _CELL_CHARACTERS:
                        raise HoiSQLError(
                            "results.cell_too_long", row=number, column=columns[position]
                        )
                    sheet.write_string(number, position, text)


WRITERS: dict[str, Callable[[Path, Sequence[str], Rows], None]] = {
    ".csv": write_csv,
    ".json": write_json,
    ".xlsx": write_xlsx,
}


def _csv_cell(value: object) -> str | None:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return cell_text(value)


def _is_sheet_number(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, Decimal):
        return value.is_finite() and len(value.normalize().as_tuple().digits) <= _SHEET_DIGITS
    return type(value) is int and abs(value) < 10**_SHEET_DIGITS


def _distinct(names: Sequence[str]) -> list[str]:
    """
    >>> _distinct(["id", "id", "id_2"])
    ['id', 'id_3', 'id_2']
    """
    keys: dict[str, None] = {}
    for name in names:
        key, number = name, 1
        while key in keys or (number > 1 and key in names):
            number += 1
            key = f"{name}_{number}"
        keys[key] = None
    return list(keys)
