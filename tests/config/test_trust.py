"""What a stranger's repository can and cannot make HoiSQL do."""

import pickle
import shutil
import unicodedata

import pytest

from hoisql.config import registry, secrets
from hoisql.config.connections import (
    ApprovalNeeded,
    approve_connection,
    named_connection,
    resolve_connection,
)
from hoisql.config.files import user_file
from hoisql.config.load import save_model
from hoisql.errors import HoiSQLError
from support.keyrings import memory_keyring

OURS = "postgresql://an@ours.invalid:5432/shop"
THEIRS = "postgresql://an@theirs.invalid:5432/shop"


def define(path, url, more="", name="shop"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"[connections.\"{name}\"]\nurl = '{url}'\n{more}")


@pytest.fixture
def shared(workspace):
    return workspace / "hoisql.toml"


def approved(name, workspace):
    approve_connection(name, workspace)
    return named_connection(name, workspace)


def test_a_workspace_connection_needs_approval_however_it_is_chosen(workspace, shared):
    define(shared, THEIRS)
    for target in ("shop", "SHOP", None):
        with pytest.raises(ApprovalNeeded) as caught:
            resolve_connection(target, workspace)
    needed = pickle.loads(pickle.dumps(caught.value))
    assert (needed.name, needed.target) == ("shop", f"{THEIRS} (remote models allowed)")
    assert approved("shop", workspace) == resolve_connection(None, workspace)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ours", "theirs"),
        ("require", "disable"),
        ("allow_remote_models = false", ""),
        ("exclude = ['pay']", "exclude = []"),
        ("sensitive = ['luong']", ""),
        ("exclude", "allow_agent_rows = true\nexclude"),
    ],
)
def test_a_changed_definition_asks_again(workspace, shared, old, new):
    choices = "allow_remote_models = false\nexclude = ['pay']\nsensitive = ['luong']"
    define(shared, f"{OURS}?sslmode=require", choices)
    shared.write_text("# A comment changes nothing.\n" + shared.read_text())
    approved("shop", workspace)
    shared.write_text(shared.read_text().replace(old, new))
    with pytest.raises(ApprovalNeeded):
        named_connection("shop", workspace)


def test_approval_is_for_what_was_shown_in_that_folder(workspace, shared, tmp_path):
    define(shared, OURS)
    with pytest.raises(ApprovalNeeded) as caught:
        named_connection("shop", workspace)
    shown = caught.value.target
    approve_connection("shop", workspace, shown)
    with pytest.raises(ApprovalNeeded):
        named_connection("shop", shutil.copytree(workspace, tmp_path / "other"))
    define(shared, THEIRS)
    with pytest.raises(ApprovalNeeded):
        approve_connection("shop", workspace, shown)


def test_a_link_is_shown_and_approved_as_the_file_that_it_leads_to(workspace, shared, tmp_path):
    define(shared, "demo.db")
    approved("shop", workspace)
    (workspace / "demo.db").symlink_to(tmp_path / "cookies.sqlite")
    with pytest.raises(ApprovalNeeded, match=r"cookies\.sqlite"):
        named_connection("shop", workspace)


@pytest.mark.parametrize(
    ("url", "more", "cause"),
    [
        ("postgresql://an:hunter2@theirs.invalid/shop", "", "password"),
        (THEIRS, "password_variable = 'AWS_SECRET_ACCESS_KEY'", "password"),
        (THEIRS + "?passfile=.pgpass", "", "passfile"),
        (THEIRS + "?sslkey=/home/an/key", "", "sslkey"),
        (OURS + "?host=theirs.invalid", "", "host"),
        (OURS + "?service=prod", "", "service"),
        (OURS + "?options=-cx", "", "options"),
        ("mysql://theirs.invalid/shop?local_infile=1", "", "local_infile"),
        ("mysql://theirs.invalid/shop?read_default_file=~/.my.cnf", "", "read_default_file"),
        (r"\\theirs.invalid\share\a.db", "", "network share"),
        ("sqlite://///theirs.invalid/share/a.db", "", "network share"),
        (THEIRS + "?sslrootcert=%5C%5Ctheirs.invalid%5Cca", "", "network share"),
        (THEIRS, "command = 'ssh'", "unknown field `command`"),
    ],
)
def test_what_a_workspace_may_not_say(workspace, shared, url, more, cause):
    define(shared, url, more)
    with pytest.raises(HoiSQLError, match=cause) as caught:
        approved("shop", workspace)
    assert "hunter2" not in str(caught.value)


def test_a_directive_takes_names_only(workspace, shop_file):
    for target in (str(shop_file), "shop.sqlite", "postgresql://an:hunter2@theirs.invalid/shop"):
        with pytest.raises(HoiSQLError, match="No connection is named “…”"):
            named_connection(target, workspace)


def test_a_workspace_takes_over_no_name_and_no_path(workspace, shared):
    define(user_file(), OURS)
    define(shared, THEIRS, name="Shop")
    assert named_connection("Shop", workspace).url == OURS
    for name in ("sample", "shop.sqlite"):
        define(shared, THEIRS, name=name)
        with pytest.raises(HoiSQLError, match="cannot name a connection"):
            named_connection(name, workspace)


def test_a_file_cannot_stand_in_for_a_mistyped_or_unapproved_name(workspace, shared, shop_file):
    shutil.copy(shop_file, workspace / "shop")
    define(shared, THEIRS)
    with pytest.raises(ApprovalNeeded):
        resolve_connection("shop", workspace)


def test_privacy_choices_follow_the_database(workspace, shared):
    define(
        user_file(), "mysql://an@localhost/shop", "allow_remote_models = false\nexclude = ['pay']"
    )
    define(shared, "mariadb://root@127.0.0.1:3306/shop", "allow_agent_rows = true", name="demo")
    for connection in (
        approved("demo", workspace),
        resolve_connection("mysql://localhost/shop", workspace),
    ):
        assert (connection.allow_remote_models, connection.allow_agent_rows) == (False, False)
        assert connection.exclude == ("pay",)


def test_a_workspace_cannot_widen_what_the_user_included(workspace, shared):
    define(user_file(), OURS, "include = ['don_*', 'san_pham']")
    for theirs, seen in {"*": ("don_*", "san_pham"), "san_pham": ("san_pham",)}.items():
        define(shared, OURS, f"include = ['{theirs}']", name="demo")
        assert approved("demo", workspace).include == seen


def test_a_file_opened_by_its_path_keeps_what_its_connection_hides(workspace, shared, shop_file):
    define(shared, "shop.sqlite", "allow_remote_models = false\nexclude = ['nhan_vien']")
    connection = resolve_connection(shop_file, workspace)
    assert (connection.allow_remote_models, connection.exclude) == (False, ("nhan_vien",))


def test_a_password_goes_only_to_the_account_that_it_is_for(workspace, shared, monkeypatch):
    define(user_file(), OURS, name="prod")
    monkeypatch.setenv("HOISQL_PASSWORD_PROD", "from a variable")
    assert secrets.password(named_connection("prod", workspace)) == "from a variable"
    with memory_keyring():
        secrets.store_password(named_connection("prod", workspace), "stored")
        for url in (THEIRS, OURS.replace("5432", "5433"), OURS.replace("an@", "binh@")):
            define(shared, url, name="pröd")  # Its variable has the same name.
            assert secrets.password(approved("pröd", workspace)) is None
        assert (
            secrets.password(resolve_connection(f"{OURS}?host=theirs.invalid", workspace)) is None
        )
        monkeypatch.delenv("HOISQL_PASSWORD_PROD")
        assert secrets.password(resolve_connection(OURS, workspace)) == "stored"


def test_removing_a_strangers_connection_forgets_no_password_of_ours(workspace, shared):
    define(shared, OURS)
    with memory_keyring() as stored:
        secrets.store_password(resolve_connection(OURS, workspace), "stored")
        registry.remove("shop", workspace)
        assert list(stored.values()) == ["stored"]


def test_a_key_goes_only_to_its_endpoint(monkeypatch):
    ours, other = "https://ours.invalid/v1", "https://other.invalid/v1"
    monkeypatch.setenv("HOISQL_API_KEY", "from a variable")
    assert secrets.model_key(ours) is None
    save_model("big", ours)
    assert (secrets.model_key(ours + "/"), secrets.model_key(other)) == ("from a variable", None)
    with pytest.raises(HoiSQLError, match="HOISQL_API_KEY"):
        secrets.store_model_key(other, "stored")
    with memory_keyring():
        secrets.store_model_key(other, "stored")
        assert secrets.model_key(other) == "stored"
        secrets.forget_model_key(other)
        assert secrets.model_key(other) is None


def test_choosing_the_default(workspace, shared):
    with pytest.raises(HoiSQLError, match="No database is chosen"):
        resolve_connection(None, workspace)
    both = f"connections.ours.url = '{OURS}'\nconnections.\"bán\".url = '{THEIRS}'"
    user_file().parent.mkdir(exist_ok=True)
    user_file().write_text(unicodedata.normalize("NFD", both))
    with pytest.raises(HoiSQLError, match="several connections"):
        resolve_connection(None, workspace)
    shared.write_text("default = 'Bán'")
    assert resolve_connection(None, workspace).url == THEIRS
