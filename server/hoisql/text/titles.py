"""Words such as `Quận` and `Inc`, with or without which a name is the same.

Everything here takes search keys.
"""

import re

_LEADING = (
    "thanh pho|tp|tinh|quan|q|huyen|thi xa|tx|phuong|p|thi tran|tt|xa|vung|mien|nuoc"
    "|cong ty|cty|ctcp|co phan|cp|tnhh|mtv|tmcp|thuong mai|dich vu|ngan hang|tap doan"
    "|chi nhanh|cua hang|phong|khoa|the|dr|mr|mrs|ms|city of"
)
_TRAILING = (
    "city|province|district|ward|commune|town|township|county|state|region|department"
    "|company|corp|inc|jsc|llc|co ltd|ltd"
)
_BEFORE = re.compile(f"(?:(?:{_LEADING}) )+")
_AFTER = tuple(f" {title}" for title in _TRAILING.split("|"))
_ALONE = re.compile(f"(?:(?:{_LEADING}|{_TRAILING})(?: |$))+")


def without_title(key: str) -> str:
    """
    >>> without_title("cong ty tnhh hoa sen"), without_title("ba dinh district")
    ('hoa sen', 'ba dinh')
    """
    if title := _BEFORE.match(key):
        return key[title.end() :]
    if key.endswith(_AFTER):
        return min((key.removesuffix(ending) for ending in _AFTER), key=len)
    return key


def is_title(key: str) -> bool:
    return bool(_ALONE.fullmatch(key))
