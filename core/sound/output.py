"""Where sound goes."""

from typing import Protocol


class Output(Protocol):
    """Draws events from a sequencer, on a thread of its own, from when it is made until closed."""

    def heard(self) -> float:
        """The time on the sequencer's clock that reaches the listener now."""

    def check(self) -> None:
        """Raise DoinuError if the sound no longer gets anywhere."""

    def close(self) -> None:
        """Leave nothing sounding."""
