"""Language models behind one interface: embedded, or at an OpenAI-compatible endpoint."""

import os
from functools import lru_cache

from hoisql.config.secrets import model_key
from hoisql.config.settings import ModelSettings
from hoisql.models.base import Model

# Read when torch loads. By default its threads spin for milliseconds at each of a token's hundreds
# of barriers, which makes the model many times slower as soon as another program takes a core.
os.environ.setdefault("GOMP_SPINCOUNT", "3000")


def open_model(settings: ModelSettings, key: str | None = None) -> Model:
    """The model that `settings` name. It loads, or connects, when first asked something."""
    if settings.url is None:
        return _embedded(settings.name)
    from hoisql.models.endpoint import EndpointModel

    key = key or model_key(settings.url)
    return EndpointModel(settings.name, settings.url, key, settings.timeout_seconds)


@lru_cache(maxsize=1)  # Gigabytes each: all the databases of a process share one.
def _embedded(name: str) -> Model:
    from hoisql.models.embedded import EmbeddedModel

    return EmbeddedModel(name)
