"""Aggregates in the wrong place, and columns outside them."""

import pytest

SUMS = "SELECT status, SUM(total) FROM sale"


@pytest.mark.parametrize(
    ("marked", "safe"),
    [
        (
            f"{SUMS} WHERE «COUNT(*)» > 1 GROUP BY status ORDER BY 2",
            f"{SUMS} GROUP BY status HAVING COUNT(*) > 1 ORDER BY 2",
        ),
        (
            f"{SUMS}\nWHERE id > 0 -- why\n  AND «MAX(total)» BETWEEN 1 AND 9\nGROUP BY status",
            f"{SUMS}\nWHERE id > 0 -- why\n  \nGROUP BY status HAVING MAX(total) BETWEEN 1 AND 9",
        ),
        (
            f"{SUMS} WHERE «MIN(id)» > 1 AND id < 9"
            " GROUP BY status HAVING MIN(id) = 2 OR MAX(id) = 3",
            f"{SUMS} WHERE id < 9 GROUP BY status HAVING (MIN(id) = 2"
            " OR MAX(id) = 3) AND MIN(id) > 1",
        ),
    ],
)
def test_a_test_of_groups_moves_to_having(anywhere, marked, safe):
    anywhere.expect(marked, safe=safe, code="misused-aggregate")


@pytest.mark.parametrize(
    ("marked", "guess"),
    [
        (
            "SELECT id FROM sale WHERE total > «AVG(total)»",
            "SELECT id FROM sale WHERE total > (SELECT AVG(total) FROM sale)",
        ),
        (
            "SELECT status FROM sale WHERE «COUNT(*)» > 1",
            "SELECT status FROM sale GROUP BY status HAVING COUNT(*) > 1",
        ),
        (
            "SELECT «MAX(COUNT(*))» FROM sale GROUP BY status",
            "SELECT MAX(value) FROM (SELECT COUNT(*) AS value FROM sale"
            " GROUP BY status) AS grouped",
        ),
        (f"{SUMS} GROUP BY «SUM(total)»", f"{SUMS} GROUP BY status"),
    ],
)
def test_other_misuses_take_a_guess(sqlite, marked, guess):
    sqlite.expect(marked, guess=guess, code="misused-aggregate")


def test_sorting_by_an_aggregate_needs_groups(sqlite, postgres):
    for company in (sqlite, postgres):
        company.expect(
            "SELECT status FROM sale ORDER BY «COUNT(*)» DESC",
            guess="SELECT status FROM sale GROUP BY status ORDER BY COUNT(*) DESC",
        )


def test_an_ungrouped_column_joins_the_groups(postgres):
    postgres.expect(
        "SELECT «status», SUM(total) FROM sale",
        guess=f"{SUMS} GROUP BY status",
        code="ungrouped-column",
    )
    postgres.expect(
        "SELECT c.name, «s.status» FROM customer c JOIN sale s ON s.customer_id = c.id"
        " GROUP BY c.id",
        guess="SELECT c.name, s.status FROM customer c JOIN sale s ON s.customer_id = c.id"
        " GROUP BY c.id, s.status",
    )
