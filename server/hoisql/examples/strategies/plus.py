"""`vir2-plus`: ViR2's two stages, steered by the SQL that the question is likely to need."""

import numpy as np

from hoisql.examples.beam import Rows, Scores, beam_search, best
from hoisql.examples.example import Example
from hoisql.examples.lessons import Lessons
from hoisql.examples.shapes.outline import outline
from hoisql.examples.shapes.wording import wording_features
from hoisql.examples.strategies.request import Chosen, Request
from hoisql.messages import tr

# An example's own score is the chance that it has the answer's shape, plus these.
_SAME_DETAILS = 0.1
_SHARED_TRAITS = 0.2
_RELEVANCE = 0.1
_SAME_QUESTION = 2.0
_SAME_DATABASE = 1.0

# With λ = 0.3, a second shape gets in once it is a fifth as likely as the first.
_SAME_SHAPE = 4 / 3
_SHAPES_COMPARED = 10
_NEARLY_THE_SAME = 0.85
_LIKELY = 0.5
_POSSIBLE = 0.02


def vir2_plus(request: Request) -> Chosen:
    lessons, settings = request.corpus.lessons(request.task), request.settings
    chance, fit = _shape_scores(request, lessons)
    wording = lessons.shared_words(request.question)
    related = relevance(request.cosines, wording)
    home = request.corpus.on_database(request.database)
    own = fit + _RELEVANCE * related + _SAME_QUESTION * (wording**2) ** 2
    own += home * (_SAME_DATABASE + related)

    rows = _candidates(request, own, lessons)
    shapes = lessons.shapes[rows]
    # Two examples of one shape are right or wrong together, which wastes the chance of another.
    overlap = _SAME_SHAPE * (shapes[:, None] == shapes) * chance[rows]
    overlap = overlap + _RELEVANCE * request.mutual_cosines(rows)
    found = beam_search(
        own[rows], overlap, settings.count, settings.beam_size, settings.diversity_weight
    )
    chosen = rows[found[np.argsort(~home[rows[found]], kind="stable")]]
    return {
        row: request.explain(
            row,
            _reason(request.corpus.examples[row], home[row], wording[row], chance[row]),
            similarity=min(float(related[row]), 1.0),
            shape_match=min(float(chance[row]), 1.0),
            diversity=diversity,
        )
        for row, diversity in zip(chosen.tolist(), request.diversities(chosen), strict=True)
    }


def relevance(cosines: Scores, wording: Scores) -> Scores:
    """Meaning links languages and synonyms; shared words still work when accents are missing."""
    return np.maximum(wording, (wording + cosines) / 2)


def _shape_scores(request: Request, lessons: Lessons) -> tuple[Scores, Scores]:
    """For each example: the chance of its shape, and that with credit for being near the mark."""
    predictor = lessons.predictor
    of_outline = predictor.predict(wording_features(request.question, request.masked))
    of_shape = np.bincount(lessons.shape_of, of_outline).astype(np.float64)[lessons.shape_of]
    expected = of_outline @ predictor.traits
    shared = 2 * (predictor.traits @ expected) / (predictor.trait_counts + expected.sum())
    fit = of_shape + _SAME_DETAILS * of_outline + _SHARED_TRAITS * shared
    return of_shape[lessons.outline_of], fit[lessons.outline_of]


def _candidates(request: Request, own: Scores, lessons: Lessons) -> Rows:
    """About M: the best few of each of the best shapes, with no query twice."""
    size = request.settings.candidate_pool_size
    quota = max(request.settings.count, size // _SHAPES_COMPARED)
    peaks = np.full(len(lessons.members), -np.inf)
    np.maximum.at(peaks, lessons.shapes, np.where(request.allowed, own, -np.inf))
    rows: dict[str, int] = {}
    for shape in best(peaks, size):
        members = lessons.members[shape][request.allowed[lessons.members[shape]]]
        full = len(rows) + quota
        for row in members[np.argsort(-own[members])]:
            query = " ".join(request.corpus.examples[row].sql.casefold().split()).rstrip("; ")
            rows.setdefault(query, row)
            if len(rows) == full:
                break
        if len(rows) >= size:
            break
    return np.array(list(rows.values()), np.intp)


def _reason(example: Example, at_home: bool, wording: float, chance: float) -> str:
    if wording >= _NEARLY_THE_SAME:
        return tr("examples.same_question")
    if at_home:
        return tr("examples.same_database")
    needs = ", ".join(dict.fromkeys(outline(example.sql)))
    if chance >= _LIKELY:
        return tr("examples.likely_shape", shape=needs)
    if chance >= _POSSIBLE:
        return tr("examples.possible_shape", shape=needs)
    return tr("examples.next_best")
