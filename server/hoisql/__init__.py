"""HoiSQL: ask a database a question in Vietnamese or English, and get SQL.

Names are imported when first used, so that the command line starts quickly.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hoisql.api.session import Session as Session
    from hoisql.api.session import connect as connect
    from hoisql.errors import Cancelled as Cancelled
    from hoisql.errors import HoiSQLError as HoiSQLError
    from hoisql.examples.example import Example as Example
    from hoisql.examples.pool import ExamplePool as ExamplePool
    from hoisql.grounding.result import Grounding as Grounding
    from hoisql.index.matches import ValueMatch as ValueMatch
    from hoisql.pipeline.answer import Answer as Answer
    from hoisql.sql.problems import Problem as Problem
    from hoisql.tasks import Task as Task

_HOMES = {
    "connect": "api.session",
    "Session": "api.session",
    "Answer": "pipeline.answer",
    "Grounding": "grounding.result",
    "Example": "examples.example",
    "ExamplePool": "examples.pool",
    "ValueMatch": "index.matches",
    "Problem": "sql.problems",
    "Task": "tasks",
    "HoiSQLError": "errors",
    "Cancelled": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hoisql' has no attribute {name!r}")
    return getattr(importlib.import_module(f"hoisql.{_HOMES[name]}"), name)
