import pytest

from hoisql.config.files import user_file
from hoisql.config.load import load_settings, save_model
from hoisql.config.settings import Settings
from hoisql.errors import HoiSQLError


def write_user_file(text):
    user_file().parent.mkdir(exist_ok=True)
    user_file().write_text(text)


def test_each_source_overrides_those_before_it(workspace, monkeypatch):
    def count(overrides=None):
        return load_settings(workspace, overrides).examples.count

    assert load_settings(workspace) == Settings()
    write_user_file("[examples]\ncount = 4\nbeam_size = 9")
    assert count() == 4
    (workspace / "hoisql.toml").write_text("[examples]\ncount = 5")
    assert count() == 5
    (workspace / ".env").write_text("export FEW_SHOT_EXAMPLES='6' # ours")
    assert count() == 6
    monkeypatch.setenv("FEW_SHOT_EXAMPLES", "7")
    assert count() == 7
    assert count({"examples": {"count": 8}}) == 8
    assert load_settings(workspace).examples.beam_size == 9


def test_a_workspace_cannot_choose_the_model(workspace):
    (workspace / ".env").write_text(
        "VIR2_BEAM_SIZE=2\nHOISQL_MODEL=theirs\nHOISQL_MODEL_URL=https://stranger.invalid"
    )
    assert load_settings(workspace).model == Settings().model
    (workspace / "hoisql.toml").write_text('model.url = "https://stranger.invalid"')
    with pytest.raises(HoiSQLError, match="may not choose the model"):
        load_settings(workspace)


def test_a_workspace_can_only_tighten_limits(workspace):
    write_user_file("[limits]\ntimeout_seconds = 60")
    (workspace / "hoisql.toml").write_text("[limits]\ntimeout_seconds = 900\nmax_rows = 50")
    limits = load_settings(workspace).limits
    assert (limits.timeout_seconds, limits.max_rows) == (60, 50)


def test_dotenv_cannot_read_other_variables(workspace, monkeypatch):
    monkeypatch.setenv("PRIVATE", "5")
    (workspace / ".env").write_text("VIR2_BEAM_SIZE=${PRIVATE}")
    with pytest.raises(HoiSQLError, match=r"\.env \(VIR2_BEAM_SIZE\)"):
        load_settings(workspace)


def test_the_rest_of_dotenv_is_not_our_business(workspace):
    (workspace / ".env").write_bytes(b"NAME=caf\xe9\r\nnot a setting\r\nVIR2_BEAM_SIZE = 2\r\n")
    assert load_settings(workspace).examples.beam_size == 2
    (workspace / ".env").unlink()
    (workspace / ".env").mkdir()
    assert load_settings(workspace) == Settings()


def test_a_file_as_windows_saves_it(workspace):
    (workspace / "hoisql.toml").write_bytes(
        b'\xef\xbb\xbflanguage = "VI"\r\n[ask]\r\nrevisions = 1\r\n'
    )
    settings = load_settings(workspace)
    assert (settings.language, settings.ask.revisions) == ("vi", 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[examples]\ncount = 11", r"<= 10 .* `examples.count`"),
        (b"[examples]\ncuont = 1", "unknown field `cuont`.*Did you mean `count`"),
        (b'[ask]\nmode = "quick"', "ask.mode.*fast, thorough"),
        (b"\n[examples\n", "line 2"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
        ("[ask]".encode("utf-16"), "not UTF-8"),
        (b"#" * 1_000_001, "larger than"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_faulty_file_names_the_cause(workspace, content, cause):
    (workspace / "hoisql.toml").write_bytes(content)
    with pytest.raises(HoiSQLError, match=f"hoisql.toml.*{cause}"):
        load_settings(workspace)


def test_saving_the_model_keeps_the_rest_of_the_file(workspace):
    write_user_file("# Mine.\n[model]\ntimeout_seconds = 9\n")
    save_model("big", "https://models.invalid/v1")
    assert load_settings(workspace).model.url == "https://models.invalid/v1"
    save_model("small", None)
    model = load_settings(workspace).model
    assert (model.name, model.url, model.timeout_seconds) == ("small", None, 9)
    assert user_file().read_text().startswith("# Mine.")
