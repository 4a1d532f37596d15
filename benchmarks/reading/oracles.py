"""Pitches as independent readers have them: abc2midi, and MTC-ANN's published features."""

import gzip
import json
import re
import subprocess
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import mido

from doinu.core.music.extraction import melody_of
from doinu.core.music.form import STRAIGHT_THROUGH, SignKind
from doinu.core.music.melody import Melody
from doinu.core.music.piece import Piece

from .inputs import MTC_ANN, Tune

AGREES = "agree"
OTHER_PITCHES = "differ as written"

_FIELD = re.compile(rb"%|[A-Za-z+]:(?![|:])")
# abc2midi plays these as extra notes. Text in quotes and inline fields are left as they are.
_ORNAMENT = re.compile(rb'("[^"]*"|\[\w:[^]]*])|![\w.()]+!|[~TMPR]')
_REPEAT = re.compile(rb'("[^"]*"|\[\w:[^]]*])|(?::*\|+]?:*|::+)(?: *\[?\d[\d,-]*)?|\[\d[\d,-]*')
_JUMPS = {SignKind.DA_CAPO, SignKind.DAL_SEGNO}


def verdict(tune: Tune, piece: Piece, melody: Melody) -> str | None:
    """None where no independent reader knows the tune."""
    if tune.collection.startswith("mtc-ann"):
        return AGREES if list(melody.pitches) == _features()[tune.path.stem] else OTHER_PITCHES
    if tune.path.suffix != ".abc":
        return None
    lines = abc_lines(tune)
    if list(melody.pitches) in played(lines):
        return AGREES
    as_written = melody_of(replace(piece, form=STRAIGHT_THROUGH)).melody
    if list(as_written.pitches) not in played(without_repeats(lines)):
        return OTHER_PITCHES
    has_jump = any(sign.kind in _JUMPS for sign in piece.form.signs)
    return "agree as written; a jump" if has_jump else "agree as written; other repeats"


@cache
def _features() -> dict[str, list[int]]:
    with gzip.open(MTC_ANN / "MTC-ANN-2.0.1_sequences-1.0.jsonl.gz") as lines:
        return {song["id"]: song["features"]["midipitch"] for song in map(json.loads, lines)}


@lru_cache(maxsize=1)
def _book(path: Path) -> list[bytes]:
    return re.split(rb"(?m)^(?=X:)", b"\n".join(path.read_bytes().splitlines()))[1:]


def abc_lines(tune: Tune) -> list[bytes]:
    lines = _book(tune.path)[tune.number - 1].splitlines()
    return [x if _FIELD.match(x) else _ORNAMENT.sub(lambda m: m[1] or b"", x) for x in lines]


def without_repeats(lines: list[bytes]) -> list[bytes]:
    return [
        line if _FIELD.match(line) else _REPEAT.sub(lambda found: found[1] or b"|", line)
        for line in lines
        if not line.startswith(b"P:")
    ]


def played(lines: list[bytes]) -> list[list[int]]:
    """For each voice, the highest note at each onset."""
    with TemporaryDirectory() as folder:
        source, midi = Path(folder, "tune.abc"), Path(folder, "tune.mid")
        source.write_bytes(b"\n".join([lines[0], b"%%MIDI chordattack 0", *lines[1:], b""]))
        command = ["abc2midi", str(source), "-o", str(midi), "-NGRA", "-NGUI", "-NFER", "-silent"]
        subprocess.run(command, capture_output=True, check=False, timeout=600)
        tracks = mido.MidiFile(midi, clip=True).tracks if midi.exists() else []
    voices = []
    for track in tracks:
        time, highest = 0, dict[int, int]()
        for event in track:
            time += event.time
            if event.type == "note_on" and event.velocity and event.channel != 9:
                highest[time] = max(event.note, highest.get(time, 0))
        voices.append(list(highest.values()))
    return voices
