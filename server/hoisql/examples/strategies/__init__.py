"""The ways to choose examples, by the names that the settings use."""

from collections.abc import Callable

from hoisql.config.settings import Strategy
from hoisql.examples.strategies import astres, baselines, plus, skill_knn, vir2
from hoisql.examples.strategies.request import Chosen, Request

STRATEGIES: dict[Strategy, Callable[[Request], Chosen]] = {
    "vir2-plus": plus.vir2_plus,
    "vir2": vir2.vir2,
    "vir2-no-pos": vir2.no_pos,
    "vir2-no-diversity": vir2.no_diversity,
    "vir2-no-beam-search": vir2.no_beam_search,
    "random": baselines.random,
    "dicl": baselines.dicl,
    "astres": astres.astres,
    "skill-knn": skill_knn.skill_knn,
}
NEED_A_MODEL = frozenset({"astres", "skill-knn"})
