from datetime import date
from decimal import Decimal

import pytest

from hoisql.results.chart import Chart, suggest_chart


@pytest.mark.parametrize(
    ("columns", "rows", "chart"),
    [
        (["tinh", "COUNT(id)"], [("Huế", 3), ("Hà Nội", 9)], Chart("bar", 0, (1,))),
        (["id", "name", "total"], [(1, "a", Decimal(3)), (2, "b", None)], Chart("bar", 1, (2,))),
        (["thang", "a", "b"], [("2024-01", 1, 2), ("2024-02", 3, 4)], Chart("line", 0, (1, 2))),
        (["day", "n"], [(date(2024, 1, 1), 1), (date(2024, 1, 2), 3)], Chart("line", 0, (1,))),
        (["nam", "n"], [(2023, 1), (2024, 3)], Chart("line", 0, (1,))),
        (["price", "stock"], [(5, 1), (5, 3)], Chart("scatter", 0, (1,))),
        (["n"], [(5,)], None),
        (["id", "name"], [(1, "a"), (2, "b")], None),
        (["city", "age"], [("a", 1), ("a", 2)], None),
    ],
)
def test_the_chart_follows_the_shape(columns, rows, chart):
    assert suggest_chart(columns, rows) == chart
