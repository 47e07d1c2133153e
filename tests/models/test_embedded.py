"""The decoding, on a real but tiny chat model."""

import pytest

from hoisql.errors import Cancelled, HoiSQLError
from hoisql.hub import model_folder
from hoisql.models.base import Message, Search
from hoisql.models.embedded import EmbeddedModel
from hoisql.tasks import Task

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEXT = "CREATE TABLE city (id, name, people);\n-- The largest city\nSELECT name FROM city ORDER BY"
ASKED = [Message("user", "Tables: customers(id,name,city), orders(id,total). Count the customers.")]


@pytest.fixture(scope="module")
def plain():
    import transformers

    folder = model_folder(NAME, Task())
    module = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype="float32")
    return module, transformers.AutoTokenizer.from_pretrained(folder)


@pytest.fixture(scope="module")
def model():
    return EmbeddedModel(NAME)


def test_remembering_and_guessing_do_not_change_the_reply(plain):
    import torch

    from hoisql.models.network import Network
    from hoisql.models.sampling import sample

    module, tokenizer = plain
    network = Network(module, tokenizer.eos_token_id)
    for text in TEXT, TEXT.replace("largest", "smallest"), TEXT[:30]:
        prompt = tokenizer.encode(text)
        expected = module.generate(torch.tensor([prompt]), max_new_tokens=12, do_sample=False)
        expected = [t for t in expected[0, len(prompt) :].tolist() if t not in network.end_tokens]
        tokens = sample(network, prompt, 0, Task())
        assert [next(tokens) for _ in expected] == expected


def test_each_beam_has_the_probability_that_it_would_have_alone(plain):
    import torch

    from hoisql.models.beams import search
    from hoisql.models.names import KnownNames
    from hoisql.models.network import Network

    module, tokenizer = plain
    prompt = tokenizer.encode(TEXT)
    names = KnownNames({"city": ["id", "name", "people"]})
    steps = search(
        Network(module, tokenizer.eos_token_id), prompt, 3, names, tokenizer.decode, Task()
    )
    beams = [next(steps) for _ in range(3)][-1]
    assert len({beam.text for beam in beams}) == len(beams) > 1
    for beam in beams:
        scores = module(torch.tensor([[*prompt, *beam.tokens]])).logits[0].log_softmax(1)
        alone = sum(
            scores[len(prompt) - 1 + at, token].item() for at, token in enumerate(beam.tokens)
        )
        assert beam.log_probability == pytest.approx(alone, abs=0.01)


@pytest.mark.parametrize("tiles", ["if there are any", "never"])
def test_eight_bits_survive_a_huge_feature_of_one_token(tiles, monkeypatch):
    import torch

    from hoisql.models import int8

    if not int8.is_supported():
        pytest.skip("int8 is used on x86 only")
    if tiles == "never":
        monkeypatch.setattr(int8, "has_tiles", lambda: False)
    torch.manual_seed(0)
    layers = torch.nn.Sequential(torch.nn.Linear(256, 64))
    features = torch.randn(4, 256)
    features[0, 7] = 1000
    exact = layers(features)
    int8.quantize(layers, lambda done: None)
    assert ((layers(features) - exact).norm(dim=1) / exact.norm(dim=1)).max() < 0.03


def test_stops_at_the_end_of_the_query_and_shows_it_on_the_way(model):
    shown = []
    reply = model.complete(ASKED, Task(lambda text, _: shown.append(text)), sql=True)
    assert reply.text.upper().startswith("SELECT")
    assert reply.text.rstrip().endswith((";", "```"))
    assert any(text.startswith("Writing: SELECT") for text in shown)


def test_a_search_gives_different_queries_best_first(model):
    search = Search(3, {"customers": ["id", "name", "city"], "orders": ["id", "total"]})
    reply = model.complete(ASKED, Task(), sql=True, max_tokens=40, search=search)
    assert reply.text == reply.alternatives[0].text
    assert len({alternative.text for alternative in reply.alternatives}) > 1


def test_works_as_before_after_a_cancel(model):
    before = model.complete(ASKED, Task(), sql=True)
    task = Task(lambda text, _: "SELECT" in text and task.cancel())
    with pytest.raises(Cancelled):
        model.complete(ASKED, task, sql=True)
    assert model.complete(ASKED, Task(), sql=True).text == before.text


def test_refuses_a_prompt_past_the_context(model):
    with pytest.raises(HoiSQLError, match="more than"):
        model.complete([Message("user", "word " * 9000)], Task())


def test_a_folder_that_holds_no_model(tmp_path):
    with pytest.raises(HoiSQLError, match="Cannot load the model"):
        EmbeddedModel(str(tmp_path)).complete(ASKED, Task())
