import psutil
from distributed import Client, LocalCluster

from comsat.warehouse import ingest
from tests.promises.analysis_outputs import hashes
from tests.support import SAMPLES, comsat, content


def test_a_cluster_that_loses_a_worker_gives_the_same_warehouse(db, sample_db):
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        killed, victim = [], next(iter(cluster.workers.values())).pid

        def kill_one(done, _total):
            if not killed and 10 < done < 55:
                psutil.Process(victim).kill()
                killed.append(done)

        summary = ingest(SAMPLES, db, scheduler=cluster.scheduler_address, on_progress=kill_one)
        assert killed
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) >= 60
    assert summary.failed == []
    assert content(db) == content(sample_db)
    assert hashes(db) == hashes(sample_db)  # each analysis's rows, in the internal tables too


def test_an_address_that_is_none(db):
    done = comsat("ingest", SAMPLES, "--db", db, "--scheduler", "nonsense://127.0.0.1")
    assert done.stderr == "Error: No Dask scheduler answers at nonsense://127.0.0.1.\n"
