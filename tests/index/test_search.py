import random
import string
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.index.hashes import KeyHasher, initials
from hoisql.text.folding import search_key

PLACES = [
    *("Đà Nẵng", "Thanh Hóa", "Thành phố Hồ Chí Minh", "Đồng bằng sông Cửu Long", "Quận Ba Đình"),
    *("Quận 1", "Quận 10", "Bà Rịa - Vũng Tàu", "São Paulo", "Москва", "VN", "F", "A+", "A-", "+"),
]


def best(index, text, **options):
    return [match.value for match in index.search(text, **options)]


def random_words(count, seed=0):
    draw = random.Random(seed)
    return sorted({"".join(draw.choices(string.ascii_lowercase, k=7)) for _ in range(count)})


@pytest.mark.parametrize(
    ("typed", "value", "kind"),
    [
        ("Đà Nẵng", "Đà Nẵng", "exact"),
        ("DA  NANG ", "Đà Nẵng", "folded"),
        ("danang", "Đà Nẵng", "folded"),
        (unicodedata.normalize("NFD", "Đà Nẵng"), "Đà Nẵng", "folded"),
        ("Thanh Hoá", "Thanh Hóa", "folded"),
        ("москва", "Москва", "folded"),
        ("da nagn", "Đà Nẵng", "typo"),
        ("sao paolo", "São Paulo", "typo"),
        ("dong bamg song cuu lomg", "Đồng bằng sông Cửu Long", "typo"),
        ("paulo sao", "São Paulo", "typo"),
        ("Ba Đình", "Quận Ba Đình", "untitled"),
        ("vung tau", "Bà Rịa - Vũng Tàu", "part"),
        ("TP.HCM", "Thành phố Hồ Chí Minh", "initials"),
        ("hcm", "Thành phố Hồ Chí Minh", "initials"),
        ("ĐBSCL", "Đồng bằng sông Cửu Long", "initials"),
        ("Q.1", "Quận 1", "initials"),
        ("q10", "Quận 10", "initials"),
        ("vn", "VN", "folded"),
        ("f", "F", "folded"),
        ("a-", "A-", "folded"),
        ("+", "+", "exact"),
    ],
)
def test_finds_a_value_as_people_type_it(index_of, typed, value, kind):
    match = index_of(t={"c": PLACES}).search(typed)[0]
    assert (match.table, match.column, match.value, match.kind) == ("t", "c", value, kind)


@pytest.mark.parametrize(
    "typed", ["", " ", "Quận 11", "UK", "M", "zzzzzz", "\0\ud800", "x" * 10**6]
)
def test_finds_nothing_for_what_is_not_there(index_of, typed):
    assert best(index_of(t={"c": [*PLACES, "", " "]}), typed) == []


def test_typed_accents_decide_between_look_alikes(index_of):
    index = index_of(t={"c": ["Thanh Hóa", "Thanh Hòa", "Thạnh Hóa"]})
    assert best(index, "thanh hoà")[0] == "Thanh Hòa"
    assert best(index, "Thạnh Hoá")[0] == "Thạnh Hóa"
    assert len({match.score for match in index.search("thanh hoa")}) == 1


def test_offers_every_stored_spelling_byte_for_byte(index_of):
    spellings = {"Hà Nội", "HA NOI", "hà nội ", unicodedata.normalize("NFD", "Hà Nội")}
    assert set(best(index_of(t={"c": [*spellings, "Hà Nam"]}), "ha noi")) == spellings


def test_one_common_value_leaves_room_for_others(index_of):
    columns = {f"c{number}": ["Active"] for number in range(150)}
    index = index_of(t=columns, u={"c": ["ACTIVE", "Actives"]})
    assert set(best(index, "Active", limit=10)) == {"Active", "ACTIVE", "Actives"}


@pytest.mark.parametrize(
    "template", ["Công ty Thương mại và Xuất nhập khẩu {}", "Hợp tác xã {} Việt Nam"]
)
def test_a_long_shared_part_does_not_hide_a_value(index_of, template):
    names = random_words(5000)
    index = index_of(t={"c": [template.format(name) for name in names]})
    asked = names[::100]
    typos = [search_key(template.format(name[:3] + name[4:])) for name in asked]
    found = [
        template.format(name) in best(index, typo) for name, typo in zip(asked, typos, strict=True)
    ]
    assert all(found)


def test_shared_words_do_not_make_another_name_a_typo(index_of):
    assert best(index_of(t={"c": ["Nhà máy Xi măng Hòa Bình"]}), "Nhà máy Xi măng Hòa Phát") == []


def test_searches_within_one_column(index_of):
    crowd = [f"Long {word}" for word in random_words(200)]
    index = index_of(t={"crowd": crowd, "own": ["Long Xuyên và vùng lân cận"]})
    assert best(index, "long", within=("t", "own")) == ["Long Xuyên và vùng lân cận"]
    assert best(index, "long", within=("t", "absent")) == []


def test_completes_beginnings_before_later_words(index_of):
    index = index_of(t={"c": ["Quận Ba Đình", "Bắc Ninh", "ba vì", "Cà Mau"], "other": ["Ba Tri"]})
    assert index.complete("t", "c", "BA", 9) == ["ba vì", "Bắc Ninh", "Quận Ba Đình"]
    assert len(index.complete("t", "c", "", 2)) == 2
    assert index.complete("t", "c", "cà mau và xa hơn", 9) == []


def test_searching_imports_nothing_heavy(index_of, path):
    index_of(t={"c": PLACES})
    script = (
        "import sys, hoisql; assert hoisql.connect(sys.argv[1]).values.search('da nagn');"
        "assert not {'torch', 'scipy', 'datasketch', 'babel'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, path], check=True)


def hashes(owned):
    return set(owned[0].tolist())


def filed_under(key):
    return set().union(*map(hashes, KeyHasher(["", "other key", key]).filed_under()))


@given(st.text(string.ascii_lowercase, min_size=5, max_size=15), st.data())
def test_one_edit_in_a_short_key_always_shares_a_bucket(key, data):
    at = data.draw(st.integers(0, len(key) - 2))
    head, tail = key[:at], key[at + 2 :]
    middle = data.draw(st.sampled_from([key[at], key[at] + "x", key[at : at + 2][::-1]]))
    typed = KeyHasher([head + middle + tail])
    assert (hashes(typed.whole()) | hashes(typed.shortened())) & filed_under(key)


@given(st.lists(st.text("abtp12ж", min_size=1, max_size=4), min_size=2, max_size=6))
def test_initials_are_filed_as_they_are_spelled(words):
    assert hashes(KeyHasher([initials(words)]).as_initials()) <= filed_under(" ".join(words))
