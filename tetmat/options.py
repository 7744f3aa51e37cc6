"""Options that several commands share. Internal."""

from pathlib import Path

import click
import platformdirs


def user_data_folder() -> Path:
    return platformdirs.user_data_path("tetmat", appauthor=False)


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=user_data_folder,
    metavar="DIR",
    help="The folder with the ledger, photos and kits. Default: your user data folder.",
)
