import sys

import click

from hoisql.errors import HoiSQLError
from hoisql.messages import tr

_url_option = click.option("--url", help="The endpoint. By default, that of the chosen model.")


@click.group()
def key() -> None:
    """Keep a model's API key in the keyring."""


@key.command("set")
@_url_option
def set_key(url: str | None) -> None:
    """Store a key, typed unseen or piped in. It is sent only to this endpoint."""
    from hoisql.config.secrets import store_model_key

    url = _endpoint(url)
    store_model_key(url, read_key(url))
    click.echo(tr("setup.key_stored", url=url), err=True)


@key.command()
@_url_option
def remove(url: str | None) -> None:
    """Forget a key."""
    from hoisql.config.secrets import forget_model_key

    url = _endpoint(url)
    forget_model_key(url)
    click.echo(tr("setup.key_removed", url=url), err=True)


def read_key(url: str) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().strip()
    return str(click.prompt(tr("setup.key_prompt", url=url), hide_input=True, err=True)).strip()


def _endpoint(url: str | None) -> str:
    from hoisql.config.load import user_settings

    if url := url or user_settings().model.url:
        return url
    raise HoiSQLError("setup.no_endpoint")
