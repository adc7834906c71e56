"""A Dask cluster in place of this computer's cores."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from comsat.broodwar import ComsatError
from comsat.warehouse.ingesting.rows.replay_rows import ReplayFile, analyse_replays
from comsat.warehouse.ingesting.rows.source_rows import SourceRows

_CONNECT_SECONDS = 10

log = logging.getLogger(__name__)


class _Task:
    def __init__(self, client: Any, files: list[ReplayFile]) -> None:
        self._client, self._source_ids = client, [file.source_id for file in files]
        self._future = client.submit(analyse_replays, files, pure=False)

    def done(self) -> bool:
        return bool(self._future.done())

    def result(self) -> list[SourceRows]:
        """The scheduler gives a dead worker's files to others."""
        import distributed

        while True:
            try:
                rows: list[SourceRows] = self._future.result(timeout=30)
            except TimeoutError:
                if not self._client.nthreads():
                    log.warning("Waiting for the cluster to get a worker ...")
            except distributed.KilledWorker:
                why = "It killed several workers."
                return [SourceRows(id_, "failed", why, retry=True) for id_ in self._source_ids]
            except Exception as error:
                raise ComsatError(
                    f"The cluster failed: {error!r}. Run ingest again to finish."
                ) from error
            else:
                return rows


@contextmanager
def cluster(address: str) -> Iterator[tuple[Callable[[list[ReplayFile]], _Task], int]]:
    """A way to submit replays, and how many threads the cluster has."""
    try:
        import distributed
    except ImportError:
        raise ComsatError(
            '--scheduler needs Dask. Install it with: pip install ".[dask]"'
        ) from None
    try:
        distributed.comm.resolve_address(address)  # a client that fails on this never closes
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ComsatError(f"No Dask scheduler answers at {address}.") from error
    with client:
        found = client.run(version, "comsat", on_error="return").values()
        if any(theirs != version("comsat") for theirs in found):
            raise ComsatError(f"Every worker of the cluster needs Comsat {version('comsat')}.")
        yield partial(_Task, client), max(1, sum(client.nthreads().values()))
