"""`hoisql connect`, and which server each password reaches."""

import json
import shutil
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from click.testing import CliRunner

from hoisql.cli import main
from hoisql.config.connections import approve_connection, named_connection
from hoisql.config.files import user_file
from hoisql.database import Database
from hoisql.database.errors import LoginRefused
from support.keyrings import memory_keyring
from support.servers import PASSWORD

engines = pytest.mark.engines


def connect(*arguments, stdin=None):
    return CliRunner().invoke(main, ["connect", *map(str, arguments)], input=stdin)


def count_customers(name, workspace):
    with closing(Database(named_connection(name, workspace))) as database:
        return database.run("SELECT COUNT(*) FROM khach_hang").rows[0][0]


def every_file(*folders):
    return b"".join(f.read_bytes() for d in folders for f in d.rglob("*") if f.is_file())


def test_add_test_list_and_remove(site, workspace, home):
    (workspace / "hoisql.toml").write_text("# Ours.\n[examples]\ncount = 2\n")
    with memory_keyring() as stored:
        assert connect("shop", site.url).exit_code == 0
        assert count_customers("shop", workspace) == 5
        assert "works" in connect("shop").output
        [listed] = json.loads(connect("--list", "--json").output)
        assert (listed["name"], listed["origin"], listed["approved"]) == ("shop", "workspace", True)
        assert b"p@ss" not in every_file(home, workspace)
        assert b"p%40ss" not in every_file(home, workspace)
        assert connect("--remove", "shop").exit_code == 0
        assert stored == {}
    assert (workspace / "hoisql.toml").read_text().strip() == "# Ours.\n[examples]\ncount = 2"


def test_a_file_alone_is_named_after_itself_and_stays_relative(shop_file, workspace, tmp_path):
    assert "--db shop" in connect(shop_file).output
    clone = shutil.copytree(workspace, tmp_path / "clone")
    approve_connection("shop", clone)
    assert named_connection("shop", clone).url == str(clone / "shop.sqlite")


def test_what_fails_its_test_is_not_saved(workspace):
    (workspace / "notes.db").write_text("not a database, but long enough to be taken for one" * 9)
    for target, cause in {
        "notes.db": "Cannot read",
        "gone.db": "no database file",
        "oracle://a:b@h/x": "support oracle",
    }.items():
        result = connect("shop", target)
        assert result.exit_code == 2
        assert cause in result.stderr
    assert not (workspace / "hoisql.toml").exists()


def test_approving(shop_file, workspace):
    (workspace / "hoisql.toml").write_text('[connections.shop]\npath = "shop.sqlite"')
    assert "needs approval" in connect().output
    assert "--approve shop" in connect("shop").stderr
    assert str(shop_file) in connect("--approve", "shop").output
    assert connect("shop").exit_code == 0


def test_a_linked_file_is_not_written_through(shop_file, workspace, tmp_path):
    (tmp_path / "other.toml").write_text("")
    (workspace / "hoisql.toml").symlink_to(tmp_path / "other.toml")
    assert "is a link" in connect("shop", shop_file).stderr
    assert (tmp_path / "other.toml").read_text() == ""


@engines("postgres", "mariadb", "mysql")
def test_a_password_from_standard_input_or_a_variable(site, workspace, monkeypatch):
    url = site.server.url(site.name, password=None)
    assert "refused the login" in connect("shop", url).stderr
    no_keyring = connect("shop", url, "--password-stdin", stdin=PASSWORD + "\r\n")
    assert "HOISQL_PASSWORD_SHOP" in no_keyring.stderr
    monkeypatch.setenv("HOISQL_PASSWORD_SHOP", PASSWORD)
    assert connect("shop", url).exit_code == 0
    assert count_customers("shop", workspace) == 5

    monkeypatch.delenv("HOISQL_PASSWORD_SHOP")
    with memory_keyring():
        assert connect("shop", "--password-stdin", stdin=PASSWORD).exit_code == 0
        assert count_customers("shop", workspace) == 5


@engines("postgres")
def test_an_option_that_a_workspace_may_not_hold_goes_to_the_users_file(site, workspace):
    with memory_keyring():
        assert str(user_file()) in connect("shop", site.url + "?options=-cwork_mem%3D5MB").output
        assert count_customers("shop", workspace) == 5
    assert not (workspace / "hoisql.toml").exists()


@engines("postgres")
@pytest.mark.parametrize("ambient", ["PGPASSWORD", "PGPASSFILE", "HOISQL_PASSWORD_SHOP"])
def test_a_workspaces_server_gets_no_ambient_password(
    site, workspace, tmp_path, monkeypatch, open_database, ambient
):
    passfile = tmp_path / "pgpass"
    passfile.write_text("*:*:*:*:" + PASSWORD.replace("\\", "\\\\").replace(":", "\\:"))
    passfile.chmod(0o600)
    monkeypatch.setenv(ambient, str(passfile) if ambient == "PGPASSFILE" else PASSWORD)
    url = site.server.url(site.name, password=None)
    (workspace / "hoisql.toml").write_text(f'[connections.shop]\nurl = "{url}"')
    approve_connection("shop", workspace)
    with pytest.raises(LoginRefused, match="no password supplied"):
        count_customers("shop", workspace)
    if ambient.startswith("PG"):  # A URL that the user types works as it does in psql.
        assert open_database(url).run("SELECT 1").rows == [(1,)]


def test_trino_is_sent_no_login_from_netrc(workspace, tmp_path, monkeypatch, open_database):
    seen = []

    class Refuser(BaseHTTPRequestHandler):
        def do_POST(self):
            seen.append(self.headers["Authorization"])
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_error(401)

    (tmp_path / "netrc").write_text("default login an password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    with HTTPServer(("127.0.0.1", 0), Refuser) as server:
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        with pytest.raises(LoginRefused):
            open_database(f"trino://an@127.0.0.1:{server.server_port}/hive").run("SELECT 1")
        server.shutdown()
    assert set(seen) == {None}
