"""List a melody's notes as they are sung. Times are in quarter notes."""

from argparse import ArgumentParser, Namespace

from ..gui.wording import word
from .console import complain, print_json, printable
from .options import add_json, add_source, read_source


def add_arguments(parser: ArgumentParser) -> None:
    add_source(parser)
    add_json(parser)


def run(options: Namespace) -> int:
    reading = read_source(options.file, options)
    melody = reading.melody
    lyrics = [note.syllable.text if note.syllable else None for note in melody.notes]
    rows = zip(melody.pitches, melody.onsets, melody.notes, lyrics, strict=True)
    if options.json:
        notes = [
            {"pitch": pitch, "onset": float(onset), "duration": float(note.duration), "lyric": text}
            for pitch, onset, note, text in rows
        ]
        print_json(
            {
                "title": melody.title,
                "key": str(melody.key),
                "meter": str(melody.meter),
                "warnings": list(map(word, reading.warnings)),
                "notes": notes,
            }
        )
        return 0
    for warning in reading.warnings:
        complain(warning)
    print(printable(f"{melody.title}: {melody.key}, {melody.meter}, {len(lyrics)} notes"))
    print(f"{'note':6}{'onset':>8}{'duration':>10}  lyric")
    for _, onset, note, text in rows:
        print(
            f"{note.pitch!s:6}{onset!s:>8}{note.duration!s:>10}  {printable(text or '')}".rstrip()
        )
    return 0
