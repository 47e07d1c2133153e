"""Embeds the starter pool's questions for the package. Run it after changing them."""

from hoisql.config.settings import ModelSettings
from hoisql.examples.shipped import ship_vectors
from hoisql.examples.starter import starter_examples
from hoisql.text.encoder import Encoder

if __name__ == "__main__":
    questions = [asked for example in starter_examples() for asked in (example.vi, example.en)]
    ship_vectors(questions, Encoder(ModelSettings().encoder))
