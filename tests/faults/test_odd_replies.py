"""Whatever an endpoint sends, the result is a query or one of our own errors."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hoisql
from hoisql.errors import HoiSQLError
from hoisql.models.base import Reply
from hoisql.models.extraction import NoQuery, extract_sql
from support import cafe
from support.endpoint import Raw


def completion(content, **more):
    return Raw(200, json.dumps({"choices": [{"message": {"content": content}}], **more}))


GARBAGE = [
    Raw(200, ""),
    Raw(200, "null"),
    Raw(200, "[" * 100_000),
    Raw(200, '{"choices": [null]}'),
    Raw(502, "<h1>Bad \x1b[2Jgateway</h1>", "text/html"),
    Raw(302, ""),
    Raw(429),
    completion(None),
    completion(cafe.ANSWER, usage={"prompt_tokens": "many"}),
    completion({"text": 7}),
    completion("SELECT '\ud83d' FROM mon"),
    completion("SELECT \0 FROM mon"),
    completion("\n" * 300_000),
    completion("(" * 300_000),
]


def test_garbage_is_refused_and_the_next_question_works(cafe_file, model):
    with hoisql.connect(cafe_file) as session:
        for reply in GARBAGE:
            model.replies = [reply]
            with pytest.raises(HoiSQLError) as raised:
                session.ask(cafe.QUESTION)
            assert len(str(raised.value).encode()) < 600
        model.replies = [completion([{"type": "thinking"}, {"type": "text", "text": cafe.ANSWER}])]
        assert session.ask(cafe.QUESTION).row_count == 1


@given(st.text(), st.text(), st.booleans())
def test_any_text_around_a_query_gives_part_of_the_reply(before, after, cut_off):
    text = f"{before}SELECT {after}"
    try:
        sql = extract_sql(Reply(text, cut_off), "mysql")
    except NoQuery:
        return
    assert sql
    assert sql in text
