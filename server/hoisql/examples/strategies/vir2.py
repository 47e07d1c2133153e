"""ViR2 as it was published, and its three ablations."""

from hoisql.examples.beam import Rows, Scores, beam_search, best
from hoisql.examples.strategies.request import Chosen, Request
from hoisql.messages import tr
from hoisql.text.tagging import pos_match, pos_tags


def vir2(request: Request) -> Chosen:
    return _by_grammar(request, request.settings.diversity_weight)


def no_diversity(request: Request) -> Chosen:
    return _by_grammar(request, 0)


def no_beam_search(request: Request) -> Chosen:
    rows = request.nearest()
    matches = _pos_matches(request, rows)
    chosen = best(matches, request.settings.count)
    return _explained(request, rows[chosen], matches[chosen])


def no_pos(request: Request) -> Chosen:
    rows = request.nearest()
    chosen = rows[_search(request, rows, request.cosines[rows], request.settings.diversity_weight)]
    return {
        row: request.explain(row, tr("examples.near_and_varied"), diversity=diversity)
        for row, diversity in zip(chosen.tolist(), request.diversities(chosen), strict=True)
    }


def _by_grammar(request: Request, weight: float) -> Chosen:
    rows = request.nearest()
    matches = _pos_matches(request, rows)
    chosen = _search(request, rows, matches, weight)
    return _explained(request, rows[chosen], matches[chosen])


def _search(request: Request, rows: Rows, own: Scores, weight: float) -> Rows:
    settings = request.settings
    return beam_search(
        own, request.mutual_cosines(rows), settings.count, settings.beam_size, weight
    )


def _pos_matches(request: Request, rows: Rows) -> Scores:
    tags = request.corpus.tags(request.task)
    return pos_match(pos_tags(request.question), [tags[row] for row in rows])


def _explained(request: Request, rows: Rows, matches: Scores) -> Chosen:
    scores = zip(rows.tolist(), matches.tolist(), request.diversities(rows), strict=True)
    return {
        row: request.explain(row, tr("examples.same_grammar"), pos_match=match, diversity=diversity)
        for row, match, diversity in scores
    }
