"""A value that tells its watchers when it changes."""

import sys
from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject

T = TypeVar("T")
Part = TypeVar("Part")


class Watched(Generic[T]):
    """Watchers are called in the order in which they began to watch."""

    def __init__(self, value: T) -> None:
        self._value = value
        self._watchers: list[Callable[[], None]] = []

    @property
    def value(self) -> T:
        return self._value

    def set(self, value: T) -> None:
        self._value = value
        for watcher in tuple(self._watchers):
            try:
                watcher()
            except Exception as error:
                # The others must still hear, and PySide crashes if an undo step raises.
                sys.excepthook(type(error), error, error.__traceback__)

    def watch(self, show: Callable[[T], object], *, owner: QObject | None = None) -> None:
        """Call `show` now, and again whenever the value changes."""
        self.watch_part(lambda value: value, show, owner=owner)

    def watch_first(self, follow: Callable[[T], object]) -> None:
        """For what must hear of every value, however slow the other watchers are."""

        def call() -> None:
            follow(self._value)

        self._watchers.insert(0, call)
        call()

    def watch_part(
        self,
        part: Callable[[T], Part],
        show: Callable[[Part], object],
        *,
        owner: QObject | None = None,
    ) -> None:
        """Call `show` now, and again whenever that part of the value changes.

        A widget that goes before its window does names itself as `owner`, to end the watch.
        """
        shown = part(self._value)

        def follow() -> None:
            nonlocal shown
            latest = part(self._value)
            if latest != shown:
                shown = latest
                show(latest)

        self._watchers.append(follow)
        if owner:
            owner.destroyed.connect(lambda: self._watchers.remove(follow))
        show(shown)
