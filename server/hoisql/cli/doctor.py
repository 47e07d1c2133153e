import sys
from pathlib import Path

import click

from hoisql.cli.common import db_option, json_option, print_exactly, print_json


@click.command()
@db_option
@json_option
def doctor(db: str | None, as_json: bool) -> None:
    """Test the settings, the cache, the database and the models."""
    from hoisql.api.setup import diagnose

    findings = diagnose(Path.cwd(), db)
    if as_json:
        print_json(findings)
    else:
        for finding in findings:
            print_exactly(f"{'✓' if finding.ok else '✗'} {finding.name}: {finding.detail}")
    sys.exit(0 if all(finding.ok for finding in findings) else 1)
