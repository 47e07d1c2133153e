import gc

import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Many clients add it.
def lsp() -> None:
    """Run the language server on stdin and stdout."""
    gc.set_threshold(20_000)  # By default, collecting takes a quarter of the start.
    from hoisql.lsp.routes import serve

    serve()
