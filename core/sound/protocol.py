"""What the player and its sound process tell each other through their pipes.

A process that fails sends a `Message` last, which the player passes on as `Failed`.
"""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from ..messages import Message
from .schedule import PlaybackSettings, Schedule
from .sequencer import Reached


@dataclass(frozen=True)
class Play:
    schedule: Schedule
    settings: PlaybackSettings
    take: int


class Stop:
    pass


class ListOutputs:
    pass


@dataclass(frozen=True)
class Outputs:
    ports: tuple[str, ...]
    problem: Message | None  # why the built-in synthesiser cannot be heard


@dataclass(frozen=True)
class Failed:
    take: int
    message: Message


Command = Play | Stop | PlaybackSettings | ListOutputs
Report = Reached | Outputs | Failed


def send(pipe: IO[bytes], item: Command | Report | Message) -> None:
    """Does nothing if the other end has gone, which `received` then finds."""
    with suppress(OSError):
        pipe.write(pickle.dumps(item))
        pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[Any]:
    """Everything that is sent, until the other end goes, even in mid-sentence."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
