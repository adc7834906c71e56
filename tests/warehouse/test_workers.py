"""The pool of worker processes."""

from comsat.warehouse.ingesting.parallel.workers import Workers

# Loky weighs a worker at most once a second, and by default replaces one that has grown by 300 MB.
WAIT = "__import__('time').sleep(1.1) or __import__('os').getpid()"
GROW = f"setattr(__import__('sys'), 'held', b'x' * 350_000_000) or {WAIT}"


def test_a_worker_that_grows_is_kept(recwarn):
    workers = Workers(2)
    workers.start()
    try:
        futures = [workers.submit(eval, code) for code in [WAIT] * 3 + [GROW] + [WAIT] * 3]
        process_ids = {future.result(timeout=120) for future in futures}
    finally:
        workers.close()
    assert len(process_ids) <= 2
    assert not [warning for warning in recwarn if "memory leak" in str(warning.message)]
