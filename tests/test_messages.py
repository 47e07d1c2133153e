import re
import tomllib
from pathlib import Path
from string import Formatter

import hoisql
from hoisql.messages import set_language, tr

PACKAGE = Path(hoisql.__file__).parent
ENTRIES = {
    f"{path.stem}.{name}": entry
    for path in (PACKAGE / "messages").glob("*.toml")
    for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
SOURCE = "\n".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_both_languages_take_the_same_fields():
    assert [key for key, e in ENTRIES.items() if fields(e["en"]) != fields(e["vi"])] == []


def test_every_message_is_used():
    assert [key for key in ENTRIES if f'"{key}"' not in SOURCE] == []


def test_every_key_in_the_source_exists():
    used = re.findall(r'\b(?:tr|[A-Z]\w+|__init__)\(\s*(?:self, )?"([a-z_]+\.[a-z_0-9]+)"', SOURCE)
    areas = {key.partition(".")[0] for key in ENTRIES}
    assert [key for key in used if key.partition(".")[0] in areas and key not in ENTRIES] == []


def test_language_and_number():
    assert tr("pipeline.ran", count=1) == "It ran and gave 1 row."
    assert tr("pipeline.ran", count=1200) == "It ran and gave 1,200 rows."
    set_language("vi_VN.UTF-8")
    assert tr("pipeline.ran", count=1) == "Truy vấn chạy được và trả về 1 dòng."
