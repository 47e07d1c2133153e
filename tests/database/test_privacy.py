import pytest
from hypothesis import given
from hypothesis import strategies as st

from hoisql.database.redaction import redact
from hoisql.database.sensitive import is_sensitive, looks_like_a_secret

SENSITIVE = """
    password password_hash PasswordSalt PASSWD userpassword hashed_pw pwd2 user_pass pass pin
    client_secret apiKey API_KEY accesstoken refresh_token token token_hash otp_secret cvv
    security_answer private_key_pem two_factor_recovery_codes ssn Mgr_SSN co_ssn passport_no
    national_id drivers_license card_number CreditCardNumber iban tax_id id_number
    mat_khau MatKhau MATKHAU matkhau_cu mật_khẩu mk ma_pin ma_xac_thuc khoa_bi_mat so_cccd SoCCCD
    socccd CMND_CCCD số_căn_cước so_cmt so_ho_chieu ma_so_thue mst so_tai_khoan stk so_the_bhyt
    ma_dinh_danh so_gplx so_the_tin_dung
"""
INNOCENT = """
    passenger_name compass bypass boarding_pass pass_rate passed secretary secretariat issn
    token_symbol total_tokens shipping pinyin salt_grams keyword key primary_key hashtag author
    password_changed_at has_password passport_country card_type credit_limit account_name id
    cookie_flavour mst_product stk_level mat_hang ma_khoa khoa ten_khoa khau_phan nhan_khau
    ho_khau dung_luong_pin so_the_loai so_luong ho_ten ngay_cap_cccd noi_cap_cmnd cccd_ngay_cap
    ngay_doi_mat_khau tien_bhxh loai_the tai_khoan chung_chi so_dien_thoai ma_so_sinh_vien
"""


def test_names_of_credentials_and_identity_numbers():
    assert [name for name in SENSITIVE.split() if not is_sensitive("t", name)] == []


def test_innocent_names():
    assert [name for name in INNOCENT.split() if is_sensitive("t", name)] == []


def test_a_plain_name_takes_its_meaning_from_its_table_or_its_comment():
    assert is_sensitive("api_keys", "key")
    assert is_sensitive("tokens", "value")
    assert is_sensitive("ho_chieu", "so")
    assert is_sensitive("t", "f07", "Số căn cước công dân của khách")
    assert not is_sensitive("api_keys", "owner")
    assert not is_sensitive("settings", "key")
    assert not is_sensitive("t", "email", "Where a link to reset the password is sent")


def test_values_that_are_secrets_by_their_form():
    assert looks_like_a_secret("$argon2id$v=19$m=65536")
    assert looks_like_a_secret("postgresql://an:secret@db/shop")
    assert not any(map(looks_like_a_secret, ["$25", "sk-II", "https://shop.example:8080/a"]))


@pytest.mark.parametrize(
    ("reason", "redacted"),
    [
        ("division by zero", "division by zero"),
        ("Cannot cast 'it's Huế' to INT", "Cannot cast … to INT"),
        ("Overflow in 2000000000 * 48199", "Overflow in …"),
        (
            "value is out of range for luong: 98765.5\nDETAIL: Tám",
            "value is out of range for luong: …",
        ),
    ],
)
def test_an_error_keeps_its_sense(reason, redacted):
    assert redact(reason, "SELECT luong * 2 FROM t") == redacted


@given(st.text(), st.text(), st.sampled_from(["'{}'", '"{}"', "({})", "{}", "`{}"]))
def test_no_cell_survives(before, after, quoting):
    cell = quoting.format(f"{before}Zx48199{after}")
    assert "48199" not in redact(f"invalid value {cell} for type date", "SELECT a FROM t")
