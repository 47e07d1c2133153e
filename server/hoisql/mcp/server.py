"""The tools. An agent counts as a remote model, so it sees what one may see."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from hoisql.api.session import Session
from hoisql.database.errors import QueryError
from hoisql.errors import HoiSQLError
from hoisql.grounding.render import render_schema
from hoisql.messages import tr
from hoisql.results.cells import json_cell

_INSTRUCTIONS = (
    "Tools for one SQL database. Call ground with the user's question to get the tables and "
    "stored values that it means, write the query, then check and run it. Nothing here can "
    "change the data."
)
_MAX_VALUES = 50
_MAX_ROWS = 1000


def create_server(session: Session) -> MCPServer:
    connection = session.database.connection
    if not connection.allow_remote_models:
        raise HoiSQLError("agents.forbidden", name=connection.name)
    server = MCPServer("HoiSQL", instructions=_INSTRUCTIONS, log_level="WARNING")
    tool = server.tool(annotations=ToolAnnotations(read_only_hint=True))
    in_use = threading.Lock()

    @contextmanager
    def serving() -> Iterator[None]:
        try:
            with in_use:
                yield
        except QueryError as error:
            raise ToolError(
                error.reason if connection.allow_agent_rows else error.redacted
            ) from None
        except HoiSQLError as error:
            raise ToolError(str(error)) from None

    @tool
    def find_values(text: str, limit: int = 5) -> dict[str, Any]:
        """How a name or phrase is stored, and in which columns. Accents and typos do not matter."""
        with serving():
            matches = session.find_values(text, max(1, min(limit, _MAX_VALUES)))
        return {"values": [asdict(match) for match in matches]}

    @tool
    def ground(question: str) -> dict[str, Any]:
        """The schema, stored values, dates and example queries that a question needs."""
        with serving():
            found = session.ground(question)
            schema = render_schema(found, session.catalog(), session.values)
        return {
            "dialect": session.database.dialect,
            "fits": found.fits,
            "schema": schema,
            "values": [asdict(match) for match in found.values],
            "notes": [*found.evidence, *found.notes],
            "examples": [{"question": e.question, "sql": e.sql} for e in found.examples],
        }

    @tool
    def check(sql: str) -> dict[str, Any]:
        """The errors and warnings of some SQL, with offsets and fixes. Nothing is executed."""
        with serving():
            return {"problems": [asdict(problem) for problem in session.check(sql)]}

    @tool
    def fix(sql: str, guess: bool = False) -> dict[str, Any]:
        """The SQL after every safe fix, and with guess the likeliest fix of other problems."""
        with serving():
            repaired = session.repair(sql, guess)
        return {"sql": repaired.text, "applied": [applied.title for applied in repaired.applied]}

    @tool
    def run(sql: str, max_rows: int = 100) -> dict[str, Any]:
        """Run one query that only reads. Rows come back only if the user has allowed that."""
        with serving():
            if not connection.allow_agent_rows:
                result = session.run(sql)
                # Not even the columns' names: a PIVOT makes them out of cells.
                note = tr("agents.rows_withheld")
                return {"row_count": len(result.rows), "truncated": result.truncated, "note": note}
            result = session.run(sql, max(1, min(max_rows, _MAX_ROWS)))
        return {
            "row_count": len(result.rows),
            "truncated": result.truncated,
            "columns": result.columns,
            "rows": [list(map(json_cell, row)) for row in result.rows],
        }

    return server
