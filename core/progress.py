"""How long work reports its progress and learns that it should stop."""

from collections.abc import Callable

# Called with (done, total). Raising Cancelled from it abandons the work.
Progress = Callable[[int, int], None]


class Cancelled(Exception):
    """The caller no longer wants the result."""


def unwatched(done: int, total: int) -> None:
    """The progress callback of work that nobody watches."""
