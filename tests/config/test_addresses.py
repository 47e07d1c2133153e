import traceback
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.config.addresses import parse_address
from hoisql.errors import HoiSQLError


@pytest.mark.parametrize(
    ("target", "url", "password"),
    [
        ("postgres://DB.example/shop", "postgresql://db.example:5432/shop", None),
        ("postgresql:///shop", "postgresql://:5432/shop", None),
        ("mariadb+pymysql://an:a@b/c?d#e@[::1]:7/shop", "mysql://an@[::1]:7/shop", "a@b/c?d#e"),
        ("mysql://an@firm:12/3@db/shop", "mysql://an%40firm@db:3306/shop", "12/3"),
        ("postgresql://db:1/shop?user=an@firm&password=x", "postgresql://an%40firm@db:1/shop", "x"),
        (
            "trino://an@db/hive/sales?verify=/ca.pem",
            "trino://an@db:8080/hive/sales?verify=/ca.pem",
            None,
        ),
        ("sqlite:///data/shop.db", "sqlite:////work/data/shop.db", None),
        ("duckdb:////data/shop.db", "duckdb:////data/shop.db", None),
    ],
)
def test_urls(target, url, password):
    address, found = parse_address(target, Path("/work"))
    assert (address.url, found) == (url, password)
    assert parse_address(url, Path()) == (address, None)


@given(st.text(st.characters(codec="utf-8"), min_size=1))
def test_any_escaped_password_comes_out_whole(password):
    address, found = parse_address(f"mysql://an:{quote(password, safe='')}@db/shop", Path())
    assert (address.url, found) == ("mysql://an@db:3306/shop", password)


@given(st.text("@/\\'\":?#& a1[]", min_size=1))
def test_an_unescaped_password_does_too(password):
    address, found = parse_address(f"mysql://an:{password}@db/shop?ssl_mode=required", Path())
    assert (address.url, found) == ("mysql://an@db:3306/shop?ssl_mode=required", password)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("mssql+pyodbc://an:hunter2@db/shop", "does not support mssql"),
        ("postgresql://an:hunter2/shop", "not a database's path or URL"),
        ("postgresql://an:hunter2@one,two/shop", "not a database's path or URL"),
        ("postgresql:/an:hunter2@db/shop", "not a database's path or URL"),
        ("host=db password=hunter2", "not a database's path or URL"),
        ("postgresql://db/shop?sslpassword=hunter2", "holds a secret"),
        ("mysql://db/shop?PWD=hunter2", "holds a secret"),
        ("sqlite:///:memory:", "not a database's path or URL"),
    ],
)
def test_a_refusal_never_repeats_the_password(target, cause):
    with pytest.raises(HoiSQLError, match=cause) as caught:
        parse_address(target, Path())
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))
