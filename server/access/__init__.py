"""Who may use this tetmat, and from where: keys, joined devices, the home network and its certificate."""

from pathlib import Path

from server.access.devices import Device, Devices, Role
from server.access.keys import Keys
from server.access.network import Network
from server.access.private import PrivateFolder
from server.access.throttle import Throttle
from server.changes import Changes

__all__ = ["Access", "Device", "Role"]


class Access:
    def __init__(self, data_folder: Path, changes: Changes) -> None:
        private = PrivateFolder(data_folder)
        self.keys = Keys(private)
        self.devices = Devices(private, changes)
        self.network = Network(private, changes)
        self.throttle = Throttle()
