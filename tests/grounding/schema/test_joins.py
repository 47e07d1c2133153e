import pytest

from hoisql.database.catalog import Catalog, Column, ForeignKey, Table
from hoisql.sql.joins import JoinGraph


def table(definition, **declared):
    """`name: column column`. A `*` marks the key, and a `$` a column of text."""
    name, _, columns = definition.partition(":")
    schema, _, bare = name.rpartition(".")
    return Table(
        name,
        schema,
        bare,
        tuple(Column(c.strip("*$"), "", "text" if "$" in c else "number") for c in columns.split()),
        tuple(c.strip("*$") for c in columns.split() if "*" in c),
        tuple(ForeignKey((column,), target, ()) for column, target in declared.items()),
    )


def joins(*tables):
    graph = JoinGraph(Catalog("sqlite", tables))
    found = {join for t in tables for join in graph.neighbours(t.name)}
    return {" = ".join(map(".".join, join.keys)) for join in found}


@pytest.mark.parametrize(
    ("parent", "child", "expected"),
    [
        ("categories: id*", "item: id* category_id", "item.category_id = categories.id"),
        ("Address: AddressID*", "sale: ShipAddressID", "sale.ShipAddressID = Address.AddressID"),
        ("dm_khach_hang: id*", "don: ma_khach_hang", "don.ma_khach_hang = dm_khach_hang.id"),
        ("nhan_vien: ma*", "phieu: ma_nv_lap", "phieu.ma_nv_lap = nhan_vien.ma"),
        ("KHACHHANG: MAKH* TEN", "HOADON: SOHD* MAKH", "HOADON.MAKH = KHACHHANG.MAKH"),
        ("country: id* code$", "city: country_code$", "city.country_code = country.code"),
        ("users: user_id name", "events: user_id", "events.user_id = users.user_id"),
        ("users: user_id*", "profiles: user_id*", "profiles.user_id = users.user_id"),
        (
            "crm.customer: id*",
            "sales.deal: customer_id",
            "sales.deal.customer_id = crm.customer.id",
        ),
        ("users: id*", "orders: id*", None),
        ("users: id*", "orders: user_id$", None),
        ("stripe__customer: id*", "shop__orders: customer_id", None),
    ],
)
def test_keys_that_names_imply(parent, child, expected):
    assert joins(table(parent), table(child)) == ({expected} if expected else set())


def test_an_ambiguous_name_implies_nothing_unless_one_table_is_nearer():
    rivals = table("a.users: id*"), table("b.users: id*")
    assert not joins(*rivals, table("c.posts: user_id"))
    assert joins(*rivals, table("b.posts: user_id")) == {"b.posts.user_id = b.users.id"}


def test_a_declared_key_wins_and_a_broken_one_is_ignored():
    child = table("posts: user_id topic", user_id="authors", topic="gone")
    assert joins(table("users: id*"), table("authors: id*"), child) == {
        "posts.user_id = authors.id"
    }


def test_a_path_prefers_a_bridge_to_a_shared_parent():
    tables = (
        "city: id*",
        "actor: id* city_id",
        "film: id* city_id",
        "role: actor_id film_id",
        "x: a",
    )
    graph = JoinGraph(Catalog("sqlite", tuple(map(table, tables))))
    path = graph.path(["actor"], "film")
    assert [(join.table, join.target) for join in path] == [("role", "actor"), ("role", "film")]
    assert graph.path(["actor"], "actor") == []
    assert graph.path(["actor"], "x") is None


def test_each_of_many_tenants_joins_its_own_tables():
    tenants = [f"s{number}" for number in range(150)]
    tables = [table(f"{s}.{text}") for s in tenants for text in ("user: id*", "post: user_id")]
    assert joins(*tables) == {f"{s}.post.user_id = {s}.user.id" for s in tenants}


def test_a_key_that_every_table_has_joins_none():
    tables = [table(f"log{number}: sys_id*") for number in range(150)]
    assert joins(*tables, table("log7_view: sys_id")) == set()
