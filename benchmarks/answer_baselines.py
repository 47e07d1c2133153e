"""Two other ways to have the same model write SQL: a plain prompt, and Vanna."""

from functools import cache
from typing import Any

import numpy as np
from vanna.legacy.base import VannaBase

import hoisql
from hoisql.evaluation.replies import RememberingModel
from hoisql.examples.starter import starter_examples
from hoisql.models.base import Message, Reply
from hoisql.models.extraction import extract_sql
from hoisql.text.encoder import Encoder, Vectors, shared_encoder

_REPLY_TOKENS = 200


def plain_prompt(session: hoisql.Session, question: str) -> str:
    schema = ";\n".join(_create_statements(session))
    prompt = f"{schema};\n\nWrite one SQLite query that answers this question: {question}"
    return extract_sql(_reply(session, [Message("user", prompt)]), "sqlite")


def vanna(session: hoisql.Session, question: str) -> str:
    return str(_Vanna(session).generate_sql(question))


class _Vanna(VannaBase):  # type: ignore[misc]
    """Vanna's prompt and extraction, with every table, and as many examples as HoiSQL shows.

    They come from HoiSQL's pool, nearest first by HoiSQL's encoder, which unlike Vanna's default
    reads Vietnamese.
    """

    def __init__(self, session: hoisql.Session) -> None:
        super().__init__({"dialect": "SQLite"})
        self._session = session

    def get_similar_question_sql(self, question: str) -> list[dict[str, str]]:
        encoder = shared_encoder(self._session.settings.model.encoder)
        pairs, vectors = _starter_pool(encoder)
        nearest = np.argsort(-vectors @ encoder.encode_one(question), kind="stable")
        return [pairs[row] for row in nearest[: self._session.settings.examples.count]]

    def get_related_ddl(self, question: str) -> list[str]:
        return _create_statements(self._session)

    def get_related_documentation(self, question: str) -> list[str]:
        return []

    def submit_prompt(self, prompt: list[Message]) -> str:
        return _reply(self._session, prompt).text.partition("```")[0]

    def system_message(self, message: str) -> Message:
        return Message("system", message)

    def user_message(self, message: str) -> Message:
        return Message("user", message)

    def assistant_message(self, message: str) -> Message:
        return Message("assistant", message)

    def log(self, message: object, title: str = "") -> None:
        pass

    def _unused(self, *_: Any) -> None:
        raise NotImplementedError

    add_ddl = add_documentation = add_question_sql = generate_embedding = _unused
    get_training_data = remove_training_data = _unused


@cache
def _starter_pool(encoder: Encoder) -> tuple[list[dict[str, str]], Vectors]:
    pairs = [{"question": q, "sql": f"{e.sql};"} for e in starter_examples() for q in (e.vi, e.en)]
    return pairs, encoder.encode([pair["question"] for pair in pairs])


def _create_statements(session: hoisql.Session) -> list[str]:
    return [
        str(sql)
        for (sql,) in session.run("SELECT sql FROM sqlite_master WHERE type = 'table'").rows
    ]


def _reply(session: hoisql.Session, prompt: list[Message]) -> Reply:
    model = RememberingModel(session.model, session.settings.model.url)
    return model.complete(prompt, hoisql.Task(), sql=True, max_tokens=_REPLY_TOKENS)
