"""The database changes under a question, while the model is writing."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import hoisql
from support import cafe
from support.needs import started
from support.servers import PostgresServer
from support.tables import execute

RENAME = "ALTER TABLE mon RENAME COLUMN gia TO so_tien"


@pytest.fixture(scope="module")
def postgres():
    with started(PostgresServer()) as server:
        yield server


def ask_during(change, session, model):
    model.asked.clear()
    model.gate.clear()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(session.ask, cafe.QUESTION)
        answer.add_done_callback(lambda _: model.asked.set())
        try:
            model.asked.wait()
            change()
        finally:
            model.gate.set()
        return answer.result()


def test_a_server_that_restarts_or_stays_down(postgres, model, workspace):
    def restart():
        postgres.stop()
        postgres.start()

    with hoisql.connect(postgres.create_database("restarted", cafe.SCRIPT)) as session:
        assert ask_during(restart, session, model).row_count == 1
        try:
            with pytest.raises(hoisql.HoiSQLError, match="server is running"):
                ask_during(postgres.stop, session, model)
        finally:
            postgres.start()
        assert session.ask(cafe.QUESTION).row_count == 1


@pytest.mark.parametrize("engine", ["sqlite", "postgres"])
def test_a_renamed_column_is_known_to_the_next_question(engine, request, cafe_file, model):
    if engine == "postgres":
        server = request.getfixturevalue("postgres")
        target = server.create_database("renamed", cafe.SCRIPT)
        change = lambda: server.execute(RENAME, "renamed")  # noqa: E731
    else:
        target, change = cafe_file, lambda: execute(cafe_file, RENAME)
    with hoisql.connect(target) as session:
        overtaken = ask_during(change, session, model)
        assert "gia" in overtaken.error
        assert overtaken.row_count is None

        model.replies = [cafe.ANSWER.replace("gia", "so_tien")]
        assert session.ask(cafe.QUESTION).row_count == 1
        assert "so_tien" in model.requests[-1]["messages"][0]["content"]


def test_a_file_that_is_deleted_and_comes_back(cafe_file, model):
    with hoisql.connect(cafe_file) as session:
        with pytest.raises(hoisql.HoiSQLError, match="no database file"):
            ask_during(cafe_file.unlink, session, model)
        execute(cafe_file, cafe.SCRIPT)
        assert session.ask(cafe.QUESTION).row_count == 1
