"""Which columns hold credentials or identity numbers, going by their names in two languages."""

import re
from functools import lru_cache

from hoisql.text.identifiers import name_words, singular


def _phrases(patterns: str) -> re.Pattern[str]:
    """Whole words, where `_` is an optional gap: `mat_khau` also finds `matkhau` and `MatKhau`."""
    return re.compile(r"\b(?:" + "|".join(patterns.split()).replace("_", " ?") + r")s?\b")


_NUMBER = "(no|nr|num|number|id|code)"
_CREDENTIALS = r"""
    \w*pass_word\w* \w*passwd\w* pass_(phrase|code|hash|wd?) \w*pwd pswd? pword pw pw_hash
    (user|admin|login|db|smtp|ftp|mail|wifi|old|new|enc|encrypted|hashed)_pass
    \w*secret secret_key credential authorization_(header|code) jwt [th]?otp cv[vc]
    (api|access|private|signing|encryption|licen[cs]e|auth|session|ssh|master|app)_key
    (access|refresh|auth|api|session|reset|bearer|csrf|remember|device)_token
    session_(data|hash) security_(answer|stamp|code) (authentication|connection)_string
    (recovery|backup|verification|reset|activation|auth|access|mfa|fa)_code
    seed_phrase pin_(hash|number) (card|atm|user|login)_pin
    \w*mat_khau\w* mat_ma ma_(pin|otp) (ma|khoa|cau_tra_loi)_(bi_mat|bao_mat) khoa_(rieng|api)
    ma_(xac_thuc|xac_minh|xac_nhan|kich_hoat|khoi_phuc|truy_cap)
"""
_IDENTITIES = rf"""
    (?![ia]ssn)\w*ssn social_(security|insurance) (national|citizen|personal|government)_id
    (national_insurance|identity|identification|id_card|tax|taxpayer|nhs)_{_NUMBER}
    (id|identity|citizen)_card id_(no|number) passport(_{_NUMBER})? aadhaa?r nric iban
    (driver_s?|driving)_licen[cs]e (credit|debit)_card(_{_NUMBER})? bank_account
    (card|cc|account|acct|routing)_(no|num|number)
    (so|ma)?(cccd|cmnd|cmtnd|bhxh|bhyt|gplx)\w* so_cmt (so)?can_cuoc\w* (so)?ho_chieu
    chung_minh_(nhan_dan|thu) so_chung_minh (so|ma)_dinh_danh ma_so_thue so_(so_)?bao_hiem
    giay_phep_lai_xe so_bang_lai so_tai_khoan so_tk so_giay_to so_the(?!_(loai|thao|gioi|he))
"""
# These count only alone or last: `boarding_pass`, `token_symbol` and `mst_product` are innocent.
_AMBIGUOUS = r"""
    ^(pass|pin|mk|salt)$ (stk|mst|cookie|bearer)$ token(?!s)(_(hash|value|digest))?$
"""
# These make the column a fact about a secret: `password_changed_at`, `noi_cap_cccd`.
_ABOUT_ONE = """
    ^(is|has|must|require|need) ^(ngay|noi_cap|han|loai|so_lan|thoi_(gian|han|diem)|trang_thai)
    ^(tien|muc_dong|ty_le) (ngay_cap|noi_cap|het_han)$
    (at|on|date|time|expiry|expire|expiration|changed|updated|type|kind|status|count|length)$
    (policy|required|enabled|verified|attempt|country|brand|issuer|provider|algorithm|name)$
    (limit|fee|amount|rate)$
"""

_SENSITIVE = _phrases(_CREDENTIALS + _IDENTITIES + _AMBIGUOUS)
_HARMLESS = _phrases(_ABOUT_ONE)
_PLAIN_NAME = re.compile(r"key|value|hash|digest|code|data|number|no|so|ma|gia tri")
_SECRET_VALUE = re.compile(
    r"\$(?:2[abxy]|argon2\w*|[156y])\$|pbkdf2[_:]|scrypt:|SCRAM-SHA|eyJ[\w-]{8,}\.[\w-]{8,}\."
    r"|-----BEGIN |AKIA[A-Z0-9]{16}|(?:sk|rk|ghp|gho|xox[bp])[-_][\w-]{20}|\w+://[^/\s:]*:[^/\s]+@"
)
_OPENING_WORDS = 3


def is_sensitive(table: str, column: str, comment: str = "") -> bool:
    """
    >>> [is_sensitive("users", name) for name in ("PasswordHash", "mat_khau", "số CCCD")]
    [True, True, True]
    >>> [is_sensitive("users", name) for name in ("passenger", "secretary", "ngay_cap_cccd")]
    [False, False, False]
    """
    words = _spaced(column)
    if _names_a_secret(words):
        return True
    if _PLAIN_NAME.fullmatch(words) and _names_a_secret(singular(_spaced(table))):
        return True
    # A comment opens with the readable name of a cryptic column, and may go on to anything.
    opening = " ".join(name_words(comment[:80])[:_OPENING_WORDS])
    return _names_a_secret(opening) and not _HARMLESS.search(words)


def looks_like_a_secret(value: str) -> bool:
    """A password hash, a key or a token, whatever its column is called."""
    return bool(_SECRET_VALUE.match(value))


@lru_cache(maxsize=50_000)
def _names_a_secret(words: str) -> bool:
    return bool(_SENSITIVE.search(words)) and not _HARMLESS.search(words)


def _spaced(name: str) -> str:
    return " ".join(word for word in name_words(name) if not word.isdigit())
