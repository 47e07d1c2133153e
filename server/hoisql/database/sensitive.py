"""Which columns hold credentials or identity numbers, going by their names in two languages."""

import re
from functools import lru_cache

from hoisql.text.identifiers import name_words


def _phrases(patterns: str) -> str:
    """Whole words, where `_` is an optional gap: `mat_khau` also finds `matkhau` and `MatKhau`."""
    return r"\b(?:" + "|".join(patterns.split()).replace("_", " ?") + r")s?\b"


_NUMBER = "(?:no|nr|num|number|id|code)"
_SECRETS = r"""
    \w*pass_word\w* \w*passwd\w* pass_phrase pass_code \w*pwd pswd pw pw_hash pass_hash hashed_pass
    (?:user|admin|login|db|smtp|ftp|mail|wifi|old|new|enc|encrypted)_pass
    \w*secret secret_key credential authorization_(?:header|code) bearer jwt cookie
    (?:api|access|private|signing|encryption|license|licence|auth|session|ssh|master|app)_key
    (?:access|refresh|auth|api|session|reset|bearer|csrf|remember|id|device)token
    session_(?:data|hash) security_(?:answer|stamp|code) authentication_string connection_string
    (?:recovery|backup|verification|reset|activation|auth|access|mfa|2_fa)_code [th]?otp
    seed_phrase pin_(?:hash|number) (?:card|atm|user|login)_pin cvv cvc
    \w*mat_khau\w* mat_ma ma_pin ma_otp (?:ma|khoa|cau_tra_loi)_(?:bi_mat|bao_mat)
    khoa_(?:rieng|api) ma_(?:xac_thuc|xac_minh|xac_nhan|kich_hoat|khoi_phuc|truy_cap)
"""
_IDENTITIES = rf"""
    \w*ssn social_(?:security|insurance) (?:national|citizen|personal|resident|government)_id
    (?:national_insurance|identity|identification|id_card|tax|taxpayer|nhs)_{_NUMBER}
    (?:id|identity|citizen)_card id_(?:no|number) passport(?:{_NUMBER})? driver?s?(?:_s)?_licen[cs]e
    driving_licen[cs]e aadhaa?r nric iban (?:credit|debit)_card(?:{_NUMBER})?
    (?:card|cc|account|acct|routing)_(?:no|num|number) bank_account
    (?:so|ma)?(?:cccd|cmnd|cmtnd|cmt(?<=socmt)|bhxh|bhyt|gplx) so_cmt (?:so)?can_cuoc\w*
    chung_minh_(?:nhan_dan|thu) so_chung_minh (?:so|ma)_dinh_danh (?:so)?ho_chieu ma_so_thue mst
    so_(?:so_)?bao_hiem giay_phep_lai_xe so_bang_lai so_tai_khoan so_tk stk
    so_the(?!_(?:loai|thao|gioi|he)) so_giay_to
"""
# Alone these are secrets, but `boarding_pass`, `salt_grams` and `token_count` are not.
_AT_THE_END = r"(?:^(?:pass|pin|mk|cmt|salt)|\btokens?(?: (?:hash|value|digest))?)$"
# These turn the column into a fact about a secret: `password_changed_at`, `noi_cap_cccd`.
_ABOUT_IT = """
    ^(?:is|has|use|require|must|need|needs|num|total|max|min|input|output|prompt|completion)
    ^(?:ngay|noi|han|loai|lan|so_lan|thoi_gian|thoi_han|thoi_diem|trang_thai|ten|co|da)
    (?:at|on|date|time|expiry|expires|expiration|changed|updated|type|kind|status|count|length)$
    (?:policy|required|enabled|verified|attempts|country|brand|issuer|provider|algorithm|name)$
    (?:ngay_cap|noi_cap|het_han|used|limit|fee|amount|rate)$
"""

_SENSITIVE = re.compile(_phrases(_SECRETS + _IDENTITIES) + "|" + _AT_THE_END)
_HARMLESS = re.compile(_phrases(_ABOUT_IT))
_PLAIN_NAME = re.compile(r"key|value|hash|digest|code|data|number|no|so|ma|gia tri")
_SECRET_VALUE = re.compile(
    r"\$(?:2[abxy]|argon2\w*|[156y])\$|pbkdf2[_:]|scrypt:|SCRAM-SHA|eyJ[\w-]{8,}\.[\w-]{8,}\."
    r"|-----BEGIN |AKIA[A-Z0-9]{16}|(?:sk|rk|ghp|gho|xox[bp])[-_][\w-]{20}|\w+://[^/\s:]*:[^/\s]+@"
)


def is_sensitive(table: str, column: str, comment: str = "") -> bool:
    """
    >>> [is_sensitive("users", name) for name in ("PasswordHash", "mat_khau", "số CCCD")]
    [True, True, True]
    >>> [is_sensitive("users", name) for name in ("passenger", "secretary", "ngay_cap_cccd")]
    [False, False, False]
    """
    if _names_a_secret(column):
        return True
    if _PLAIN_NAME.fullmatch(_spaced(column)) and _names_a_secret(table):
        return True
    # A short comment is the readable name of a cryptic column.
    return 0 < len(comment.split()) <= 6 and _names_a_secret(comment)


def looks_like_a_secret(value: str) -> bool:
    """A password hash, a key or a token, whatever its column is called."""
    return bool(_SECRET_VALUE.match(value))


@lru_cache(maxsize=50_000)
def _names_a_secret(name: str) -> bool:
    words = _spaced(name)
    return bool(_SENSITIVE.search(words)) and not _HARMLESS.search(words)


@lru_cache(maxsize=50_000)
def _spaced(name: str) -> str:
    return " ".join(name_words(name))
