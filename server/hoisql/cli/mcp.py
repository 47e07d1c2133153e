from __future__ import annotations

from typing import TYPE_CHECKING

import click

from hoisql.cli.common import database_options

if TYPE_CHECKING:
    from hoisql.api.session import Session


@click.command()
@database_options
def mcp(session: Session) -> None:
    """Serve agents over the Model Context Protocol, on stdio."""
    from hoisql.mcp.server import create_server

    create_server(session).run()
