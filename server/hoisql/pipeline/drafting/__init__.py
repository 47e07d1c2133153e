"""Writes the query for a simple question by rule, as a rival to a small model's candidates.

Such a model often drops a filter or a join that grounding has already found. A draft is written
only if the rules account for every word of the question, so most hard questions get none.
"""

from contextlib import suppress
from itertools import islice, product

from hoisql.database.catalog import Catalog
from hoisql.grounding.result import Grounding
from hoisql.pipeline.drafting.clauses import read_plan
from hoisql.pipeline.drafting.plan import Unclear
from hoisql.pipeline.drafting.statement import write_statement
from hoisql.pipeline.drafting.symbols import in_symbols

_DRAFTS = 2


def drafts(grounding: Grounding, catalog: Catalog) -> list[str]:
    """Best first. There are several when a value is stored in several places."""
    if grounding.evidence:
        return []
    written = []
    with suppress(Unclear):
        plan = read_plan(in_symbols(grounding, catalog), catalog)
        for conditions in islice(product(*plan.filters), 4 * _DRAFTS):
            with suppress(Unclear):
                written.append(write_statement(plan, conditions, catalog))
    return written[:_DRAFTS]
