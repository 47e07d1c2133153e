import sys

import click

from hoisql.cli.common import json_option, print_json, progress
from hoisql.cli.key import read_key
from hoisql.errors import HoiSQLError

_KNOWN_ENDPOINTS = {"ollama": "http://localhost:11434/v1", "openai": "https://api.openai.com/v1"}


@click.command()
@click.argument("name", required=False)
@click.option("--url", help="An OpenAI-compatible endpoint, or just: ollama, openai.")
@click.option("--default", is_flag=True, help="Go back to the embedded default.")
@json_option
def model(name: str | None, url: str | None, default: bool, as_json: bool) -> None:
    """Show the language model, or test and choose another.

    Without --url, NAME is a chat model on Hugging Face, or a folder, and runs embedded.
    """
    from hoisql.api.setup import choose_model
    from hoisql.config.load import user_settings

    url = url and _KNOWN_ENDPOINTS.get(url, url)
    chosen = user_settings().model
    if name or url or default:
        try:
            with progress() as task:
                chosen = choose_model(name, url, None, task)
        except HoiSQLError as error:
            needs_key = error.key in ("models.key_missing", "models.key_refused")
            if not (url and needs_key and sys.stdin.isatty()):
                raise
            key = read_key(url)
            with progress() as task:
                chosen = choose_model(name, url, key, task)
    if as_json:
        print_json(chosen)
    else:
        click.echo(f"{chosen.name} ({chosen.url})" if chosen.url else chosen.name)
