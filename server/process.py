"""Two defaults of the operating system that do not suit a server with many threads and connections."""

import contextlib
import ctypes
import platform
import sys

OPEN_FILES = 2048  # room for every port's connections, busy and kept alive
_M_ARENA_MAX = -8  # from glibc's malloc.h


def prepare() -> None:
    _allow_more_open_files()
    _share_one_heap()


def _allow_more_open_files() -> None:
    """macOS allows 256, so connections could leave none for the ledger."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError):  # the system allows no more
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, OPEN_FILES), most))


def _share_one_heap() -> None:
    """glibc keeps up to eight heaps a core, and each holds on to the largest picture that its threads have decoded."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
