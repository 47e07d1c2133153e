"""Conformance: a database that is away, locked or damaged."""

import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from hoisql.config import secrets
from hoisql.database import links
from hoisql.database.engines import mysql, postgres, sqlite
from hoisql.database.errors import LoginRefused, Unreachable
from support.keyrings import memory_keyring
from support.servers import PASSWORD

engines = pytest.mark.engines
with_passwords = engines("postgres", "mariadb", "mysql")


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(links, "_MAX_PAUSE_SECONDS", 0)
    for module, seconds in {sqlite: 0.05, postgres: 0.05, mysql: 1}.items():
        monkeypatch.setattr(module, "LOCK_WAIT_SECONDS", seconds)


@with_passwords
def test_a_wrong_password_is_named_but_never_shown(site, open_database):
    secret = "wrong-" + "horse"
    database = open_database(site.server.url(site.name, password=secret))
    with pytest.raises(LoginRefused, match="refused the login") as caught:
        database.catalog()
    assert secret not in "".join(traceback.format_exception(caught.value))
    assert secret not in repr(database.connection) + database.connection.url


@with_passwords
def test_a_refused_login_is_retried_ever_more_rarely_until_the_password_changes(
    site, open_database, monkeypatch
):
    database = open_database(site.server.url(site.name, password=None))
    attempts = set()
    for second in range(0, 8 * 3600, 100):
        monkeypatch.setattr(links, "time", SimpleNamespace(monotonic=lambda now=second: now))
        with pytest.raises(LoginRefused) as caught:
            database.validate("SELECT 1")
        attempts.add(caught.value)
    assert len(attempts) == 4
    with memory_keyring():
        secrets.store_password(database.connection, PASSWORD)
        assert database.validate("SELECT 1") is None


@engines("postgres", "mariadb", "mysql", "trino")
def test_an_unknown_option_is_named(site, open_database):
    with pytest.raises(Unreachable, match=r"option .sslmodee"):
        open_database(site.url + "?sslmodee=require").run("SELECT 1")


@with_passwords
def test_tls_options_reach_the_driver(engine, site, open_database):
    """Of these servers only MySQL has a certificate, which it signed itself."""
    option = "sslmode=require" if engine == "postgres" else "ssl_mode=VERIFY_CA"
    with pytest.raises(Unreachable, match="SSL"):
        open_database(f"{site.url}?{option}").run("SELECT 1")
    if engine == "mysql":
        secured = open_database(f"{site.url}?ssl_ca={site.server.folder}/data/ca.pem")
        assert secured.run("SHOW STATUS LIKE 'Ssl_cipher'").rows[0][1]


@with_passwords
def test_a_crash_mid_query_and_the_restart(engine, scratch, open_database):
    database = open_database(scratch.url)
    catalog, versions = database.catalog(), database.data_versions()
    bystander = open_database(scratch.url)
    assert bystander.validate("SELECT 1") is None
    with ThreadPoolExecutor() as pool:
        running = pool.submit(database.run, f"SELECT {'pg_' * (engine == 'postgres')}sleep(25)")
        scratch.wait_until(
            lambda: any("sleep" in q or "FETCH" in q for q in scratch.server.running())
        )
        scratch.server.stop()
        try:
            with pytest.raises(Unreachable, match="was lost"):
                running.result()
            with pytest.raises(Unreachable, match="server is running"):
                database.run("SELECT 1")
            offline = open_database(scratch.url)
            assert not offline.refresh_catalog()
            assert offline.catalog() == catalog
            assert offline.data_versions().keys() == versions.keys()
        finally:
            scratch.server.start()
    assert database.run("SELECT COUNT(*) FROM notes").rows == [(1,)]
    assert bystander.validate("SELECT 1") is None


@with_passwords
def test_validating_does_not_queue_behind_a_migration(engine, scratch, open_database):
    database = open_database(scratch.url)
    with closing(scratch.connect()) as owner:
        lock = "BEGIN; LOCK notes" if engine == "postgres" else "LOCK TABLES notes WRITE"
        owner.cursor().execute(lock)
        if engine == "postgres":
            assert database.catalog().table("notes")
            with pytest.raises(Unreachable, match="locked"):
                database.validate("SELECT * FROM notes")
        else:  # Preparing takes a weaker lock there.
            assert database.validate("SELECT 1") is None
    assert database.validate("SELECT * FROM notes") is None


@engines("sqlite", "duckdb")
def test_a_locked_file_keeps_its_catalog_and_works_again(engine, scratch, open_database):
    catalog = open_database(scratch.url).catalog()
    module, lock = ("sqlite3", "BEGIN EXCLUSIVE") if engine == "sqlite" else ("duckdb", "SELECT 1")
    script = f"import {module}; c = {module}.connect({scratch.url!r}).execute({lock!r})"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", f"{script}; print(flush=True); input()"], **pipes
    ) as writer:
        writer.stdout.readline()
        database = open_database(scratch.url)
        assert database.catalog() == catalog
        with pytest.raises(Unreachable, match="locked"):
            database.run("SELECT * FROM notes")
        writer.communicate(b"\n")
    assert database.run("SELECT * FROM notes").rows == [("a",)]


@engines("duckdb")
def test_a_writer_in_this_process_is_a_lock_too(scratch, open_database):
    with closing(scratch.connect()), pytest.raises(Unreachable, match="locked"):
        open_database(scratch.url).run("SELECT 1")


@engines("sqlite", "duckdb")
def test_a_file_that_goes_or_is_damaged(scratch, open_database):
    database, path = open_database(scratch.url), Path(scratch.url)
    path.write_bytes(b"id,name\n1,An\n" * 1000)
    with pytest.raises(Unreachable, match="Cannot read"):
        database.run("SELECT * FROM notes")
    path.unlink()
    with pytest.raises(Unreachable, match="no database file"):
        database.run("SELECT 1")
    assert not path.exists()


@engines("sqlite")
def test_a_wal_database_in_a_read_only_folder(scratch, open_database):
    scratch.execute("PRAGMA journal_mode = WAL")
    folder = Path(scratch.url).parent
    folder.chmod(0o555)
    try:
        assert open_database(scratch.url).run("SELECT * FROM notes").rows == [("a",)]
    finally:
        folder.chmod(0o755)
