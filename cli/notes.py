"""List a melody's notes as they are sung. Times are in quarter notes."""

from argparse import ArgumentParser, Namespace

from ..core.music.extraction import Reading
from ..gui.wording import word
from .console import complain, print_json, printable
from .options import add_json, add_source, read_source


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
    add_json(parser)


def run(options: Namespace) -> int:
    reading = read_source(options.file, options)
    if options.json:
        print_json(as_json(reading))
        return 0
    melody = reading.melody
    for warning in reading.warnings:
        complain(warning)
    count = "1 note" if len(melody.notes) == 1 else f"{len(melody.notes)} notes"
    print(printable(f"{melody.title}: {melody.key}, {melody.meter}, {count}"))
    print(f"{'note':6}{'onset':>8}{'duration':>10}  lyric")
    for onset, note in zip(melody.onsets, melody.notes, strict=True):
        lyric = printable(note.syllable.text) if note.syllable else ""
        print(f"{note.pitch!s:6}{onset!s:>8}{note.duration!s:>10}  {lyric}".rstrip())
    return 0


def as_json(reading: Reading) -> dict[str, object]:
    melody = reading.melody
    return {
        "title": melody.title,
        "key": str(melody.key),
        "meter": str(melody.meter),
        "warnings": list(map(word, reading.warnings)),
        "notes": [
            {
                "pitch": pitch,
                "onset": float(onset),
                "duration": float(note.duration),
                "lyric": note.syllable.text if note.syllable else None,
            }
            for pitch, onset, note in zip(melody.pitches, melody.onsets, melody.notes, strict=True)
        ],
    }
