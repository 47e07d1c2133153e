"""Positions, differences, marks and escaping, on any text."""

from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types as lsp
from markdown_it import MarkdownIt

from hoisql.lsp.differences import differences
from hoisql.lsp.document import Mark
from hoisql.lsp.markup import Markup
from hoisql.lsp.positions import Positions
from hoisql.sql.problems import Edit, apply_edits

texts = st.text("abđẵ😀\u2028\x0c\ud800\r\n", max_size=20)
encodings = st.sampled_from(["utf-8", "utf-16", "utf-32"])


def splits_a_line_end(text, offset):
    return text[:offset].endswith("\r") and text[offset:].startswith("\n")


@given(texts, encodings)
def test_a_position_leads_back_to_its_offset(text, encoding):
    positions = Positions(text, encoding)
    for offset in range(len(text) + 1):
        if not splits_a_line_end(text, offset):
            assert positions.offset(positions.position(offset)) == offset


def test_a_position_out_of_bounds_is_clamped():
    positions = Positions("😀b\r\nc", "utf-16")
    places = [(0, 1), (0, 99), (1, 99), (7, 0)]
    assert [positions.offset(lsp.Position(*place)) for place in places] == [0, 2, 5, 5]


@given(texts, texts)
def test_differences_turn_one_text_into_the_other(old, new):
    edits = differences(old, new)
    assert apply_edits(old, edits) == new
    assert not any(splits_a_line_end(old, at) for edit in edits for at in (edit.start, edit.end))


@given(texts, texts, texts, st.data())
def test_a_mark_follows_edits_around_it(before, after, typed, data):
    text = f"{before}XX{after}XX"
    mark = Mark(text, len(before), len(before) + 2)
    sides = [(0, mark.start), (mark.end, len(text))]
    offsets = st.integers(*data.draw(st.sampled_from(sides)))
    edit = Edit(*sorted([data.draw(offsets), data.draw(offsets)]), typed)
    mark.follow(edit)
    edited = apply_edits(text, [edit])
    assert mark.unedited_start(edited) == edited.index("XX")


@given(st.text("a1đ *_`[]()<>!#&;\\|~-+=.:/\n", min_size=1).filter(str.strip))
def test_text_stays_text_in_markdown(text):
    markup, parser = Markup(markdown=True), MarkdownIt().enable(["table", "strikethrough"])
    for written, kind in [(markup.text(text), "text"), (markup.code(text), "code_inline")]:
        _, inline, _ = parser.parse(written)
        assert [(t.type, t.content) for t in inline.children] == [(kind, " ".join(text.split()))]
