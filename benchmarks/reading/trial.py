"""One tune read and engraved, in a process of its own so that an abort or a hang is counted."""

import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from doinu.core.formats.reading import read_piece
from doinu.core.messages import DoinuError
from doinu.core.music.extraction import melody_of
from doinu.core.music.melody import Melody
from doinu.gui.wording import word

from .inputs import Tune
from .oracles import verdict

READ, REFUSED, CRASHED, HUNG = "read", "refused", "crashed", "hung"

_MOST_CPU_SECONDS = 120
_MOST_SECONDS = 3600  # for a wait that uses no processor


class Result(NamedTuple):
    outcome: str
    reason: str = ""
    verdict: str | None = None
    is_engraved: bool = False
    warnings: str = ""


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._pipe.recv()  # one that can't start must not blame a tune

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def result_of(self, tune: Tune, *, engraving: bool) -> Result:
        self._pipe.send((tune, engraving))
        if not self._pipe.poll(_MOST_SECONDS):
            self._process.terminate()
        try:
            return Result(*self._pipe.recv())
        except EOFError:
            self._process.join()
        code = self._process.exitcode
        return Result(HUNG if code in (-signal.SIGPROF, -signal.SIGTERM) else CRASHED, str(code))


def _serve(pipe: Connection) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtGui import QGuiApplication

    _application = QGuiApplication([])
    pipe.send(None)
    with suppress(EOFError):
        while True:
            tune, engraving = pipe.recv()
            signal.setitimer(signal.ITIMER_PROF, _MOST_CPU_SECONDS)
            pipe.send(_tried(tune, engraving))


def _tried(tune: Tune, engraving: bool) -> Result:
    try:
        piece = read_piece(tune.path, tune.number)
        reading = melody_of(piece)
        warnings = " ".join(map(word, reading.warnings))
        if engraving:
            _engrave(reading.melody)
        return Result(READ, "", verdict(tune, piece, reading.melody), engraving, warnings)
    except DoinuError as error:
        return Result(REFUSED, f"{error.message.code}: {word(error.message)}")
    except Exception as error:
        return Result(CRASHED, repr(error)[:200])


def _engrave(melody: Melody) -> None:
    """Every line, as the window would draw it when scrolled to the end."""
    from doinu.core.notation.bars import Notation
    from doinu.core.notation.parts import parts_of, with_free_bars_divided
    from doinu.gui.score.engraving import Scale, engrave, systems_of

    notation, scale = Notation(with_free_bars_divided(melody), breaths=False), Scale(1200, 7, 1)
    drawn = set()
    for part in parts_of(notation):
        for system in systems_of(notation, part.bars, scale):
            line = engrave(system, scale)
            drawn |= {head.place for head in line.heads if not head.box.isEmpty()}
    if missing := set(melody.note_places) - drawn:
        raise AssertionError(f"{len(missing)} notes were not drawn")
