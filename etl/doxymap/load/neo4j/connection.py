"""Transactions on one Neo4j database, with the driver's failures put in a user's terms."""

import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from doxymap.errors import DoxymapError, InputError, UnavailableError

Outcome = TypeVar("Outcome")
Work = Callable[[neo4j.Transaction], Outcome]

# The driver's managed transactions would retry a dead server or a full heap for 30 s.
_RETRY_PAUSES = (0.1, 0.4, 1.5)
# The end of a stalled job's transaction, and so of its locks.
_TRANSACTION_SECONDS = 1800.0

_log = logging.getLogger(__name__)

# Without a handler, Python prints the driver's errors, which doxymap reports itself.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class TimedOutError(UnavailableError):
    """The server ended a transaction that took too long."""


class Connection:
    def __init__(self, uri: str, username: str, password: str | None, database: str | None) -> None:
        self.uri = uri
        self._username, self._has_password, self._database = username, password is not None, database
        self._reached = False
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()  # In a cluster, a read waits for our own writes.
        self._driver = neo4j.GraphDatabase.driver(
            uri,
            auth=(username, password) if password is not None else None,
            connection_timeout=5,
            connection_acquisition_timeout=10,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )

    def read(self, work: Work[Outcome], timeout: float = _TRANSACTION_SECONDS) -> Outcome:
        """Never commits."""
        return self._transact(neo4j.READ_ACCESS, work, timeout)

    def write(self, work: Work[Outcome], timeout: float = _TRANSACTION_SECONDS) -> Outcome:
        """`work` runs again if its transaction surely failed for a passing reason, such as a deadlock."""
        return self._transact(neo4j.WRITE_ACCESS, work, timeout)

    def close(self) -> None:
        self._driver.close()

    def _transact(self, mode: str, work: Work[Outcome], timeout: float) -> Outcome:
        pauses = iter(_RETRY_PAUSES)
        while True:
            try:
                return self._attempt(mode, work, timeout)
            except (exceptions.Neo4jError, exceptions.DriverError) as error:
                pause = next(pauses, None)
                if pause is None or not self._reached or not _passing(error):
                    raise self._explained(error, timeout) from error
                _log.info("Neo4j failed with %s. Trying again in %g s.", type(error).__name__, pause)
                time.sleep(pause)

    def _attempt(self, mode: str, work: Work[Outcome], timeout: float) -> Outcome:
        session = self._driver.session(
            database=self._database, default_access_mode=mode, bookmark_manager=self._bookmarks, fetch_size=-1
        )
        with session:
            try:
                transaction = session.begin_transaction(timeout=timeout)
            except (ValueError, OSError) as error:  # A host name that does not resolve, among others.
                raise exceptions.ServiceUnavailable(str(error)) from error
            self._reached = True
            outcome = work(transaction)
            if mode == neo4j.WRITE_ACCESS:
                transaction.commit()
            return outcome  # Closing the session rolls back what was not committed.

    def _explained(self, error: Exception, timeout: float) -> DoxymapError:
        server = f"Neo4j at {self.uri}"
        if isinstance(error, exceptions.IncompleteCommit):
            return UnavailableError(
                f"Lost {server} during a commit, which took effect wholly or not at all. Run this again later."
            )
        if not isinstance(error, exceptions.Neo4jError):
            if self._reached:
                return UnavailableError(f"Lost {server}. Run this again when it is back.")
            return UnavailableError(
                f"Cannot reach {server}: {_first_cause(error)}. Check that it runs, and that the URI is right."
            )
        code, message = error.code or "", (error.message or "").strip().rstrip(".")
        if isinstance(error, exceptions.AuthError) or code.endswith("AuthenticationRateLimit"):
            if not self._has_password:
                return UnavailableError(f"{server} needs a password. Set NEO4J_PASSWORD, and NEO4J_USERNAME if needed.")
            return UnavailableError(
                f"{server} refused the password of the user {self._username}. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if code.endswith("CredentialsExpired"):
            return UnavailableError(f"{server} wants a new password for {self._username}. Set one with cypher-shell.")
        if code.endswith("DatabaseNotFound"):
            return UnavailableError(f"{server} has no database {self._database or ''!r}. Check NEO4J_DATABASE.")
        if "TransactionTimedOut" in code or code.endswith("LockClientStopped"):
            return TimedOutError(f"{server} ended a transaction that took more than {timeout:g} s.")
        if "Memory" in code:
            return UnavailableError(
                f"{server} has too little memory for this. Raise server.memory.heap.max_size; "
                "or for a load, drop the tree first, since a first load goes in batches."
            )
        if code.endswith(("ConstraintValidationFailed", "ConstraintCreationFailed")):
            return InputError(
                f"Other data in {server} is in doxymap's way: {message}. Move it, or use another database."
            )
        return UnavailableError(f"{server} refused: {message} ({code}).")


def collected(transaction: neo4j.Transaction, cypher: str, /, **parameters: Any) -> list[Any]:
    """The items of a statement that returns lists."""
    return [item for (items,) in transaction.run(cypher, **parameters) for item in items]


def _passing(error: exceptions.Neo4jError | exceptions.DriverError) -> bool:
    code = (error.code or "") if isinstance(error, exceptions.Neo4jError) else ""
    lost_race = code.endswith(("EntityNotFound", "AlreadyExists"))  # With a job that deleted, or made the schema.
    return lost_race or (error.is_retryable() and "Memory" not in code)


def _first_cause(error: BaseException) -> str:
    while cause := error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__:
        error = cause
    return str(getattr(error, "strerror", None) or error).partition("\n")[0].rstrip(".:")
