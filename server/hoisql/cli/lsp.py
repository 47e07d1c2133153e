import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Many clients add it.
def lsp() -> None:
    """Run the language server on stdin and stdout."""
    from hoisql.lsp.routes import serve

    serve()
