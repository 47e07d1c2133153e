import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from hoisql import HoiSQLError
from hoisql.config.settings import ModelSettings, Settings
from hoisql.hub import model_folder
from hoisql.tasks import Task
from hoisql.text.encoder import Encoder, TransformersNetwork, shared_encoder

TEXTS = ["Có bao nhiêu học sinh?", "co bao nhieu", "Which city sold most? 😀", "", "rất dài " * 400]


@pytest.fixture(scope="module")
def phobert(tmp_path_factory):
    """A tiny checkpoint with random weights in PhoBERT's format, whose words are segmented."""
    import torch
    from transformers import RobertaConfig, RobertaForMaskedLM

    folder = tmp_path_factory.mktemp("phobert")
    words = ["học_sinh", "giáo_viên", "bao_nhiêu", "Có"]
    merges = [
        f"{word[:end]} {word[end]}{'</w>' * (end == len(word) - 1)} 1"
        for word in words
        for end in range(1, len(word))
    ]
    (folder / "bpe.codes").write_text("\n".join(merges) + "\n", encoding="utf-8")
    (folder / "vocab.txt").write_text("".join(f"{word} 1\n" for word in words), encoding="utf-8")
    sizes = {"hidden_size": 16, "intermediate_size": 16, "vocab_size": 16}
    config = RobertaConfig(
        **sizes, num_hidden_layers=1, num_attention_heads=2, max_position_embeddings=258
    )
    torch.manual_seed(0)
    torch.save(RobertaForMaskedLM(config).state_dict(), folder / "pytorch_model.bin")
    described = config.to_dict() | {"tokenizer_class": "PhobertTokenizer"}
    (folder / "config.json").write_text(json.dumps(described))
    return str(folder)


def test_numpy_gives_the_vectors_of_transformers():
    name = ModelSettings().encoder
    sums = TransformersNetwork(model_folder(name, Task())).token_sums(TEXTS)
    expected = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    assert np.abs(shared_encoder(name).encode(TEXTS) - expected).max() < 2e-5


def test_threads_may_share_an_encoder():
    encoder = shared_encoder(ModelSettings().encoder)
    with ThreadPoolExecutor(4) as threads:
        each = list(threads.map(lambda text: encoder.encode([text])[0], TEXTS[:4] * 2))
    assert np.allclose(each, encoder.encode(TEXTS[:4] * 2), atol=1e-5)


def test_phobert_reads_segmented_words_and_at_most_256_tokens(phobert):
    pupils, teachers, long = Encoder(phobert).encode(["học sinh", "giáo viên", TEXTS[-1]])
    # Unsegmented, both would be runs of unknown tokens.
    assert np.allclose(pupils, Encoder(phobert).encode(["học_sinh"])[0], atol=1e-6)
    assert not np.allclose(pupils, teachers, atol=1e-3)
    assert np.linalg.norm(long) == pytest.approx(1)


def test_vir2_runs_on_phobert_with_vectors_of_its_own(phobert, pool_of, pairs):
    usual = pool_of(pairs).select("Có bao nhiêu học sinh?", 3, "vir2")
    settings = Settings(model=ModelSettings(example_encoder=phobert))
    chosen = pool_of(pairs, settings).select("Có bao nhiêu học sinh?", 3, "vir2")
    assert len(chosen) == 3
    assert not {e.similarity for e in chosen} & {e.similarity for e in usual}


def test_a_damaged_encoder_is_named(tmp_path):
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(HoiSQLError, match="Cannot load the encoder"):
        Encoder(str(tmp_path)).encode(["a"])
