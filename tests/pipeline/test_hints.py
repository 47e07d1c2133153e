from hoisql.grounding.result import Grounding, Link
from hoisql.index.matches import ValueMatch
from hoisql.pipeline.hints import likely_values


def match(column, value, score, start=0, end=9, table="place"):
    return ValueMatch(table, column, value, score, "x" * (end - start), start, end)


def hinted(*values, links=()):
    grounding = Grounding("", list(values), ["place", "kind"], links=list(links))
    return [(value.column, value.value) for value in likely_values(grounding)]


def test_one_column_of_a_table_is_enough_but_all_its_spellings_are_kept():
    values = [
        match("name_en", "Song Cau", 0.97),
        match("name", "Sông Cầu", 0.96),
        match("name", "SÔNG CẦU", 0.95),
        match("slug", "song_cau", 0.95),
    ]
    assert hinted(*values) == [("name", "Sông Cầu"), ("name", "SÔNG CẦU")]


def test_the_same_text_in_two_columns_is_a_real_choice():
    assert len(hinted(match("origin", "HAN", 0.9), match("target", "HAN", 0.9))) == 2


def test_part_of_a_better_match_is_no_hint():
    whole, part = match("title", "Chợ Sông Cầu", 0.98), match("name", "Sông Cầu", 0.88, start=4)
    assert hinted(whole, part) == [("title", "Chợ Sông Cầu")]


def test_a_word_that_names_a_table_is_no_unsure_value():
    value, link = match("label", "Chợ", 0.66, table="kind"), Link("chợ", 0, 9, "place", None, 0.95)
    assert (len(hinted(value)), hinted(value, links=[link])) == (1, [])
