"""The `nearword` command."""

import typer

from app.cli import serve

cli = typer.Typer(help="Train word vectors and ask what is near.", no_args_is_help=True, pretty_exceptions_enable=False)
cli.command(rich_help_panel="Run")(serve.serve)
cli.command(rich_help_panel="Run")(serve.worker)
