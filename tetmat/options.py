"""What several commands share. Internal."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from calibration.kits import KitShelf


def user_data_folder() -> Path:
    from server.store import folder

    return folder.user_data_folder()


def kits_in(data: Path) -> "KitShelf":
    from calibration.kits import KitShelf
    from server.store.folder import KITS

    return KitShelf(data / KITS)


def progress_bar(items: Iterable[str] | None, *, unit: str, title: str = "") -> Any:
    """On standard error, once the work has taken a second and if a person is there to see it."""
    from tqdm import tqdm

    return tqdm(items, title, unit=unit, delay=1, disable=None, leave=False)


by_night = partial(progress_bar, unit="night", title="Checking")
file_option = partial(click.option, type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
force_option = click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=user_data_folder,
    metavar="DIR",
    help="The folder with the ledger, photos and kits. Default: your user data folder.",
)
