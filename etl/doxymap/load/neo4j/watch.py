"""Waiting for a server that may have gone silent. The driver would wait minutes, and has no setting for it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")

PROBE_AFTER_SECONDS = 5.0
PROBE_SECONDS = 10.0


class SilenceError(Exception):
    """The server answers neither the work nor a probe."""


def watched(work: Callable[[], Outcome], probe: Callable[[], object], deadline: float) -> Outcome:
    """Long work is fine while `probe`, on another connection, comes back. Raises TimeoutError at the deadline."""
    working = in_background(work)

    def is_over(seconds: float, *others: "Future[Any]") -> bool:
        left = deadline - time.monotonic()
        futures: list[Future[Any]] = [working, *others]
        done = wait(futures, max(0, min(seconds, left)), "FIRST_COMPLETED").done
        if not working.done() and time.monotonic() >= deadline:
            raise TimeoutError
        return bool(done)

    while not is_over(PROBE_AFTER_SECONDS):
        probing = in_background(probe)
        if not is_over(PROBE_SECONDS, probing) or (not working.done() and probing.exception()):
            raise SilenceError
    return working.result()


def in_background(work: Callable[[], Outcome]) -> "Future[Outcome]":
    """An executor's thread would keep the process alive while it hangs."""
    future: Future[Outcome] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
