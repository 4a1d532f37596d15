"""Work over many files, spread across the processor's cores."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from .progress import Progress, unwatched

T = TypeVar("T")
WORTH_SPREADING = 16  # fewer calls end before worker processes have started


def in_parallel(
    function: Callable[..., T], calls: Sequence[tuple[Any, ...]], progress: Progress = unwatched
) -> Iterator[T]:
    """`function(*arguments)` for each of `calls`, in order, as the results come."""
    if len(calls) < WORTH_SPREADING:
        results = (function(*arguments) for arguments in calls)
    else:
        from joblib import Parallel, delayed

        workers = Parallel(n_jobs=-1, return_as="generator")
        results = workers(delayed(function)(*arguments) for arguments in calls)
    for done, result in enumerate(results, 1):
        progress(done, len(calls))
        yield result
