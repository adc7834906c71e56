"""The pool of worker processes."""

from comsat.warehouse.ingesting.parallel.workers import Workers

# Loky weighs a worker at most once a second, and replaces one that has grown by 300 MB.
WAIT = "import time; time.sleep(1.1)"
GROW = f"import sys; sys.held = b'x' * 350_000_000; {WAIT}"


def test_a_worker_that_grows_is_replaced_without_a_warning(recwarn):
    workers = Workers(2)
    workers.start()
    try:
        for future in [workers.submit(exec, code) for code in [WAIT] * 3 + [GROW] + [WAIT] * 3]:
            future.result()
    finally:
        workers.close()
    assert not [warning for warning in recwarn if "memory leak" in str(warning.message)]
