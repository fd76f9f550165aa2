"""The `nearword` command."""

import typer

from app.cli import asking, changing, evaluating, making, managing, projecting, serve, studying, upkeep

cli = typer.Typer(help="Train word vectors and ask what is near.", no_args_is_help=True, pretty_exceptions_enable=False)
serve.add_commands(cli)
upkeep.add_commands(cli)
for name, command in {
    "upload": making.upload,
    "train": making.train,
    "import": making.import_model,
    "export": making.export,
}.items():
    cli.command(name, rich_help_panel="Make")(command)
for command in (asking.neighbors, asking.analogy, asking.similarity, projecting.project):
    cli.command(rich_help_panel="Ask")(command)
for name in ("jobs", "models", "corpora"):
    cli.add_typer(getattr(managing, name), name=name, rich_help_panel="Manage")
for name in ("concordance", "collocates", "ratios", "phrases", "matrix", "explain", "documents", "tokens", "trace"):
    cli.command(rich_help_panel="Study")(getattr(studying, name))
for name in ("lexicons", "encoders"):
    cli.add_typer(getattr(studying, name), name=name, rich_help_panel="Study")
evaluating.add_commands(cli)
changing.add_commands(cli)
