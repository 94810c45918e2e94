"""Tilefire's arrays as the chunks of `dask.array`. Import this module, and `map_blocks(tl.asarray)` moves them there.

Dask reaches the chunks through NumPy's functions. It needs telling that they are chunks and not its superiors, and
about the few steps that it looks up by a chunk's type.
"""

import errno
import itertools
import os
import socket

import dask.array
import numpy as np
from dask.array.dispatch import empty_lookup, percentile_lookup
from distributed import Worker, WorkerPlugin

from ._array.creation import empty
from ._engine.array import Array
from ._runtime.device import DeviceInfo, default_device, devices, set_default_device

__all__ = ["DevicePerWorker"]

dask.array.register_chunk_type(Array)  # type: ignore[no-untyped-call]
empty_lookup.register(Array, empty)  # type: ignore[no-untyped-call]
percentile_lookup.register(Array, percentile_lookup.dispatch(np.ndarray))  # type: ignore[no-untyped-call]


def _kind(info: DeviceInfo) -> tuple[object, ...]:
    return info.platform, info.is_gpu, info.is_discrete, info.unusable


def _take_ticket() -> tuple[int, socket.socket]:
    """The lowest number that no worker on this machine holds, and the name that holds it until it or its process ends.

    The name is in Linux's abstract namespace, so there is no file to be left behind. Nothing listens on it.
    """
    holder = socket.socket(socket.AF_UNIX)
    for number in itertools.count():
        try:
            holder.bind(f"\0tilefire-worker-{number}")
            break
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
    return number, holder


class DevicePerWorker(WorkerPlugin):
    """Deals a machine's devices out to its worker processes: `client.register_plugin(DevicePerWorker())`.

    Each worker's default becomes one of the devices that have the platform and the kind of the best, or of the one that
    TILEFIRE_DEVICE describes. Workers share devices only if they outnumber them, and one that joins or restarts takes
    a free place. A worker whose TILEFIRE_DEVICE is an index keeps that. Chunks that exist already do not move.
    """

    name = "tilefire-device-per-worker"
    idempotent = True

    def setup(self, worker: Worker) -> None:
        """Takes a place, and its device. Dask calls this in each worker."""
        number, self._ticket = _take_ticket()
        if not os.environ.get("TILEFIRE_DEVICE", "").strip().isdigit():
            best = default_device().info
            peers = [info.index for info in devices() if _kind(info) == _kind(best)]
            if (index := peers[number % len(peers)]) != best.index:  # or else the default keeps any settings of its own
                set_default_device(index)

    def teardown(self, worker: Worker) -> None:
        """Frees the place for another worker."""
        self._ticket.close()
