"""Every setting, with its default and its range."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Mode = Literal["fast", "thorough"]
Strategy = Literal[
    "vir2-plus",
    "vir2",
    "vir2-no-pos",
    "vir2-no-diversity",
    "vir2-no-beam-search",
    "random",
    "dicl",
    "astres",
    "skill-knn",
]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """One table of a configuration file."""


class ModelSettings(Section, frozen=True):
    """Only the user's own configuration may hold this section."""

    name: str = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
    url: str | None = None
    """An OpenAI-compatible endpoint. Without one, `name` is embedded."""
    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    example_encoder: str | None = None
    """Chooses examples in place of `encoder`, which still links questions to schemas."""
    timeout_seconds: Annotated[float, Meta(gt=0, le=3600)] = 120


class ExampleSettings(Section, frozen=True):
    strategy: Strategy = "vir2-plus"
    count: Annotated[int, Meta(ge=1, le=10)] = 3
    candidate_pool_size: Annotated[int, Meta(ge=10, le=200)] = 50
    beam_size: Annotated[int, Meta(ge=1, le=20)] = 5
    diversity_weight: Annotated[float, Meta(ge=0, le=1)] = 0.3


class AskSettings(Section, frozen=True):
    mode: Mode = "fast"
    max_tables: Annotated[int, Meta(ge=1, le=100)] = 10
    schema_tokens: Annotated[int, Meta(ge=200, le=100_000)] = 1500
    revisions: Annotated[int, Meta(ge=0, le=5)] = 2


class LimitSettings(Section, frozen=True):
    timeout_seconds: Annotated[float, Meta(gt=0, le=3600)] = 30
    max_rows: Annotated[int, Meta(ge=1, le=1_000_000)] = 100_000
    max_bytes: Annotated[int, Meta(ge=1000, le=1_000_000_000)] = 64_000_000


class Settings(Section, frozen=True):
    language: Literal["auto", "en", "vi"] = "auto"
    model: ModelSettings = ModelSettings()
    examples: ExampleSettings = ExampleSettings()
    ask: AskSettings = AskSettings()
    limits: LimitSettings = LimitSettings()
