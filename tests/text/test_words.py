import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.text.common_words import question_language
from hoisql.text.folding import accented_form, fold, search_key
from hoisql.text.words import split_words

vietnamese = st.text("aăâeêioôơuưyđĐÐàẢãáẠằểỗớự bcnt.-_1😀")


@given(vietnamese)
def test_folding_ignores_case_and_composition(text):
    assert fold(text) == fold(text.upper()) == fold(unicodedata.normalize("NFD", text))
    assert fold(text).replace("😀", "").isascii()


@given(st.text())
def test_a_search_key_is_one_tidy_line(text):
    key = search_key(text)
    assert key == " ".join(key.split())


@given(vietnamese, st.sampled_from(["NFC", "NFD"]))
def test_words_lie_at_their_offsets_and_spell_the_search_key(text, form):
    text = unicodedata.normalize(form, text + " a")
    words = split_words(text)
    assert all(text[word.start : word.end] == word.text for word in words)
    assert " ".join(word.folded for word in words) == search_key(text)


@pytest.mark.parametrize(("one", "other"), [("hoà", "Hòa"), ("thuỷ", "THỦY"), ("Ðức", "đức")])
def test_where_the_tone_is_placed_does_not_matter(one, other):
    assert accented_form(one) == accented_form(other) != fold(other)


@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("co bao nhieu khach hang o New York", "vi"),
        ("DOANH THU THEO THANG", "vi"),
        ("top 5 album bán chạy", "vi"),
        ("sales Ha Noi", "en"),
        ("how many orders did Nguyễn Thị Hòa place in Đà Nẵng", "en"),
        ("", "en"),
    ],
)
def test_tells_the_language_of_a_question(question, language):
    assert question_language(split_words(question)) == language
