from pathlib import Path

import click

from hoisql.cli.cases import Cases, case_options
from hoisql.cli.common import json_option, print_json, printable, progress
from hoisql.errors import HoiSQLError
from hoisql.messages import tr


@click.command()
@case_options
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="A new folder, for train.jsonl and the adapter.",
)
@click.option(
    "--wrong-tables",
    type=click.IntRange(0, 20),
    default=2,
    show_default=True,
    help="Look-alike tables to add to each prompt.",
)
@click.option(
    "--wrong-columns",
    type=click.IntRange(0, 100),
    default=4,
    show_default=True,
    help="Look-alike columns to add to each table.",
)
@click.option("--train", is_flag=True, help="Also train a LoRA adapter for the embedded model.")
@click.option("--epochs", type=click.IntRange(1, 20), default=2, show_default=True)
@json_option
def finetune(
    cases: Cases,
    out: Path,
    wrong_tables: int,
    wrong_columns: int,
    train: bool,
    epochs: int,
    as_json: bool,
) -> None:
    """Build a training set from questions with their SQL, and tune a model on it.

    QUESTIONS is a Spider, BIRD, JSON Lines, CSV or .sql file; by default, your saved examples.
    """
    from hoisql.tuning import run
    from hoisql.tuning.noise import Noise

    model = cases.settings.model
    if train and model.url:
        raise HoiSQLError("tuning.endpoint", name=model.name, url=model.url)
    training = run.Training(model.name, epochs) if train else None
    with progress() as task:
        noise = Noise(wrong_tables, wrong_columns)
        tuned = run.finetune(cases.chosen, cases.open_session, out, noise, training, task)
    tuned.skipped.extend(cases.broken)
    if as_json:
        print_json(tuned)
        return
    for reason in tuned.skipped:
        click.echo(printable(reason), err=True)
    click.echo(tr("tuning.written", count=tuned.examples, path=tuned.training_set))
    if tuned.loss:
        first, last = (round(loss, 2) for loss in tuned.loss)
        click.echo(tr("tuning.trained", first=first, last=last, folder=tuned.adapter))
