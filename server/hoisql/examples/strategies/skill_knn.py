"""Skill-KNN: the model names the skills that a question needs, and the nearest skills win.

An example's skills are read off its SQL, so the pool costs no model calls.
"""

from functools import lru_cache

import numpy as np

from hoisql.examples.beam import Rows
from hoisql.examples.corpus import Corpus
from hoisql.examples.shapes.outline import outline
from hoisql.examples.strategies.baselines import dicl
from hoisql.examples.strategies.request import Chosen, Request
from hoisql.index.vectors import stored_vectors
from hoisql.messages import tr

_SKILLS = {
    "remove duplicates": {"DISTINCT"},
    "count rows": {"COUNT"},
    "add up values": {"SUM"},
    "take an average": {"AVG"},
    "find a minimum or maximum": {"MIN", "MAX"},
    "compute a ratio": {"/"},
    "filter rows": {"WHERE"},
    "compare with a threshold": {"<", "<=", ">", ">=", "BETWEEN"},
    "match a text pattern": {"LIKE", "NOT LIKE"},
    "group rows": {"GROUP BY"},
    "filter groups": {"HAVING"},
    "sort": {"ORDER BY"},
    "keep the top rows": {"LIMIT"},
    "exclude rows found elsewhere": {"NOT IN", "NOT EXISTS", "EXCEPT"},
    "combine two results": {"UNION", "INTERSECT"},
    "use a window function": {"OVER"},
}
_PLAIN = "list columns"
_INSTRUCTION = (
    "Name the SQL skills that the question needs, on one line, separated by commas. "
    f"Choose from: {', '.join([_PLAIN, *_SKILLS])}."
)
_TIE_BREAK = 1e-3


def skill_knn(request: Request) -> Chosen:
    """The nearest question wins among equal skills, and when the model names none."""
    corpus, task = request.corpus, request.task
    task.report(tr("examples.naming_skills"))
    reply = request.ask_model(_INSTRUCTION, sql=False, max_tokens=100)
    needed = reply.text.rpartition("</think>")[2].strip()
    if not needed:
        return dicl(request)
    skills, skills_of = _pool_skills(corpus)
    vectors = stored_vectors(skills, corpus.encoder, corpus.folder, task)
    likeness = (vectors @ corpus.encoder.encode([needed], task)[0])[skills_of]
    rows = request.top(likeness + _TIE_BREAK * request.cosines, request.settings.count).tolist()
    return {
        row: request.explain(row, tr("examples.same_skills", skills=skills[skills_of[row]]))
        for row in rows
    }


@lru_cache(maxsize=2)
def _pool_skills(corpus: Corpus) -> tuple[list[str], Rows]:
    """The distinct lists of skills, and which of them each example has."""
    skills, skills_of = np.unique([_skills(e.sql) for e in corpus.examples], return_inverse=True)
    return skills.tolist(), skills_of


def _skills(sql: str) -> str:
    parts = set(outline(sql))
    return ", ".join(skill for skill, signs in _SKILLS.items() if signs & parts) or _PLAIN
