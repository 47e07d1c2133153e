"""Numbers that a model would misread: `1,5 triệu`, `10.000`, `2tr5`, `1.2 million`."""

import re
from dataclasses import dataclass
from decimal import Decimal

from hoisql.text.folding import fold
from hoisql.text.quantities.patterns import DIGIT_WORDS, count, loosely

_SCALES = {"tram": 2, "nghin": 3, "ngan": 3, "k": 3, "thousand": 3, "trieu": 6, "tr": 6}
_SCALES |= {"million": 6, "ty": 9, "ti": 9, "billion": 9, "bn": 9, "chuc": 1, "hundred": 2}

_DIGITS = r"\d{1,18}(?:[.,]\d{1,18}){0,6}"
_WORDS = rf"(?:{'|'.join(DIGIT_WORDS)}|mươi|mốt|lăm|nửa|half a)"
# `ngân hàng`, `triệu chứng`, `tỷ lệ` and `trạm` look like amounts once their accents are gone.
_SCALE = (
    r"(?:(?:(?:trăm|chục|hundred) (?=ng|tr|t[yi]|tỷ|tỉ|th|mi|bi))?"
    r"(?:nghìn|ngàn(?! hàng| sách)|triệu(?! chứng)|(?:tỷ|tỉ)(?! lệ| giá| số| suất| trọng| phú)"
    r"|thousand|million|billion|tr|k)(?: (?:tỷ|tỉ)(?! lệ))?"
    rf"|(?=\w*[^\x00-\x7f]|tram (?:{_WORDS} ){{1,3}}(?:ng|tr|t[yi]))trăm)"
    r"(?:(?![^\W\d])|(?=đ\b|vnđ\b))"
)
_AMOUNT = rf"(?:{_DIGITS} ?|(?:{_WORDS} ){{1,3}})"
_AT_END = r"(?= ?(?:$|[?!;)]|[.,](?!\d)|đồng|trở ))"
_PART = loosely(rf"({_AMOUNT})({_SCALE})")
_NUMBER = loosely(
    rf"(?<![\w.,/:])(?:(?P<low>{_DIGITS})(?= ?[-–] ?\d| (?:đến|tới|to|and) \d)"
    rf"|(?P<parts>{_AMOUNT}{_SCALE}(?: {_AMOUNT}{_SCALE}){{0,3}})"
    rf"(?:(?P<glued>\d{{1,3}})\b| (?P<half>rưỡi)\b| (?P<rest>\d{{1,3}}){_AT_END})?"
    rf"|(?P<plain>{_DIGITS})(?![\d/:]|[.,]\d))"
)
_LIST_OF = loosely(r"(?:tháng|quý|ngày|lớp|mã|id|quận|version|phiên bản) $")


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    value: Decimal


def find_numbers(text: str, vietnamese: bool) -> list[Number]:
    """Those in NFC `text` that are not already written as SQL would have them.

    >>> [str(number.value) for number in find_numbers("từ 1,5 đến 2 triệu, 10.000 cái", True)]
    ['1500000', '2000000', '10000']
    """
    numbers = []
    matches = list(_NUMBER.finditer(text))
    for found, following in zip(matches, [*matches[1:], None], strict=False):
        if found["parts"]:
            value = _scaled(found, vietnamese)
        elif _LIST_OF.search(text[max(0, found.start() - 12) : found.start()]):
            continue
        else:
            value = _decimal(found[0], vietnamese)
            if value and found["low"] and following and following["parts"]:
                value = _with_scale_of(following, value, vietnamese)
        if value is not None and (found["parts"] or not _reads_as(found[0], value)):
            numbers.append(Number(*found.span(), Decimal(f"{value.normalize():f}")))
    return numbers


def _reads_as(written: str, value: Decimal) -> bool:
    return bool(re.fullmatch(r"\d+(\.\d+)?", written)) and Decimal(written) == value


def _scaled(found: re.Match[str], vietnamese: bool) -> Decimal | None:
    total, power = Decimal(0), 0
    for amount, scale in _PART.findall(found["parts"]):
        value = _decimal(amount.strip(), vietnamese) if amount[0].isdigit() else _spoken(amount)
        if value is None:
            return None
        power, earlier = _power(scale), power
        # `hai trăm năm mươi nghìn` scales all that came before; `1 tỷ 200 triệu` adds to it.
        total = (total + value).scaleb(power) if power > earlier else total + value.scaleb(power)
    # What follows the last scale is its decimals: `1tr5`, `2 triệu 250`, `1 tỷ rưỡi`.
    decimals = "5" if found["half"] else found["glued"] or found["rest"] or "0"
    return total + Decimal(f"0.{decimals}").scaleb(power)


def _with_scale_of(high: re.Match[str], low: Decimal, vietnamese: bool) -> Decimal:
    """In `1-2 triệu` both are millions, but not in `500 đến 2 nghìn`."""
    scaled = low.scaleb(_power(_PART.findall(high["parts"])[0][1]))
    return scaled if scaled < (_scaled(high, vietnamese) or 0) else low


def _power(scale: str) -> int:
    return sum(_SCALES[word] for word in fold(scale).split())


def _spoken(amount: str) -> Decimal | None:
    """Up to 99, in words."""
    match fold(amount).split():
        case [*_, "nua"] | [*_, "half", "a"]:
            return Decimal("0.5")
        case ["muoi", unit]:
            return Decimal(10 + _unit(unit))
        case [tens, "muoi", *rest]:
            return Decimal(10 * _unit(tens) + sum(map(_unit, rest)))
        case [word]:
            return Decimal(_unit(word))
    return None


def _unit(word: str) -> int:
    return 5 if word == "lam" else count(word)


def _decimal(written: str, vietnamese: bool) -> Decimal | None:
    """None for what is no number, such as `1,2,3` or an IP address."""
    for thousands, point in (",", "."), (".", ","):
        if re.fullmatch(rf"[1-9]\d{{0,2}}(\{thousands}\d{{3}})+(\{point}\d+)?", written):
            is_english_decimal = not vietnamese and re.fullmatch(r"\d+\.\d{3}", written)
            if not is_english_decimal:
                return Decimal(written.replace(thousands, "").replace(point, "."))
    plain = written.replace(",", ".") if vietnamese else written
    return Decimal(plain) if re.fullmatch(r"\d+(\.\d+)?", plain) else None
