import pytest

from hoisql.index.profiles import ColumnProfile, date_format
from support.tables import execute


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["2024-03-05", ""], "YYYY-MM-DD"),
        (["2024-03-05T08:00:00+07:00"], "YYYY-MM-DDTHH:MM:SS"),
        (["05/03/2024", "25/12/2023"], "DD/MM/YYYY"),
        (["03-05-2024", "12-25-2023"], "MM-DD-YYYY"),
        (["5.3.2024", "25.12.2023"], "D.M.YYYY"),
        (["05/03/2024"], None),
        (["25/12/2023", "12/25/2023"], None),
        (["25/12/2023", "2023-12-25"], None),
        (["2024-03-05", "soon"], None),
        ([], None),
    ],
)
def test_reads_a_date_format_only_when_the_values_settle_it(values, expected):
    assert date_format(values) == expected


def test_looks_further_for_a_date_that_settles_the_format(index_of):
    dates = [f"{day:02}/{month:02}/2024" for day in range(1, 29) for month in range(1, 13)]
    assert index_of(t={"c": dates}).profile("t", "c").date_format == "DD/MM/YYYY"


def test_learns_the_format_of_a_column_declared_as_a_date(path, index_of):
    execute(path, "CREATE TABLE t (c DATE); INSERT INTO t VALUES ('25/12/2023')")
    assert index_of().profile("t", "c").date_format == "DD/MM/YYYY"


def test_a_category_lists_all_its_values_and_any_other_column_its_commonest(index_of):
    codes = [f"code {number}" for number in range(100)]
    index = index_of(t={"state": ["on", "off", "on"], "code": [*codes, "code 7"]})
    assert index.profile("t", "state") == ColumnProfile(2, True, True, ("off", "on"))
    profile = index.profile("t", "code")
    assert (profile.distinct, profile.is_category, profile.samples[0]) == (100, False, "code 7")


@pytest.mark.parametrize("column", ["name", "Email", "so_dien_thoai", "LastName", "ho_ten"])
def test_a_few_people_are_no_category(index_of, column):
    assert not index_of(customers={column: ["An"]}).profile("customers", column).is_category
