"""A folder's analysis as tidy tables: one thing a row, joined by `file` and `tune`."""

import csv
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, fields
from io import StringIO
from pathlib import Path

from ..analysis.structure import Pattern, walk
from ..formats.folders import Entry
from ..formats.keeping import move_aside, prepare_folder
from ..formats.writing import write_atomically
from ..messages import Message
from ..progress import Progress, unwatched
from .survey import Means, Survey, TuneSurvey, summary

Row = tuple[object, ...]
Wording = Callable[[Message], str]

_FORMULA_STARTS = ("=", "+", "-", "@")
_DECIMALS = 6
_COLUMNS = {
    "summary": " ".join(field.name for field in fields(Means)),
    # The metre takes two columns, since a spreadsheet reads 3/4 as a date.
    "tunes": "file tune title key meter_count meter_unit notes phrases coverage compression "
    "coverage_without_contours compression_without_contours uses_contours rhythmic_coverage",
    "patterns": "file tune label structure level parents viewpoint interest notes occurrences",
    "occurrences": "file tune label occurrence first_note last_note",
    "notes": "file tune note pitch name onset duration phrase lyric "
    "melodic_patterns rhythmic_patterns",
    "skipped": "file tune reason",
}


def as_json(survey: Survey, word: Wording) -> dict[str, object]:
    columns = _COLUMNS["tunes"].split()
    rows = ((*_key(entry), *_tune_row(tune)) for entry, tune in survey.tunes.items())
    return {
        "summary": list(map(asdict, summary(survey))),
        "tunes": [dict(zip(columns, row, strict=True)) for row in rows],
        "skipped": [each.as_json(word) for each in survey.skipped],
    }


def write_tables(
    survey: Survey, folder: Path, word: Wording, progress: Progress = unwatched
) -> tuple[list[Path], list[Message]]:
    """The files written, and a notice for each earlier one that was moved aside."""
    rows: dict[str, list[Row]] = {name: [] for name in _COLUMNS}
    rows["summary"] += (tuple(asdict(means).values()) for means in summary(survey))
    rows["skipped"] += ((s.entry.file, s.entry.tune, word(s.reason)) for s in survey.skipped)
    for done, (entry, tune) in enumerate(survey.tunes.items()):
        progress(done, len(survey.tunes))
        for name, its_rows in (
            ("tunes", [_tune_row(tune)]),
            ("patterns", _pattern_rows(tune)),
            ("occurrences", _occurrence_rows(tune)),
            ("notes", _note_rows(tune)),
        ):
            rows[name] += (_key(entry) + row for row in its_rows)
    files = {folder / f"{name}.csv": _csv(_COLUMNS[name].split(), rows[name]) for name in rows}
    prepare_folder(folder)
    notices = []
    for path, contents in files.items():
        notices += move_aside(path, contents)
        write_atomically(path, contents)
    return list(files), notices


def _key(entry: Entry) -> Row:
    return entry.file, entry.tune or 1


def _tune_row(tune: TuneSurvey) -> Row:
    melody, meter = tune.melody, tune.melody.meter
    return (
        melody.title,
        str(melody.key),
        *((None, None) if meter.is_free else (meter.count, meter.unit)),
        len(melody.notes),
        len(melody.phrases),
        tune.with_contours.coverage,
        tune.with_contours.compression,
        tune.without_contours.coverage,
        tune.without_contours.compression,
        tune.uses_contours,
        tune.rhythmic_coverage,
    )


def _pattern_rows(tune: TuneSurvey) -> Iterator[Row]:
    structure = tune.structure
    merged = structure.by_label()
    for kind, tree in (("melodic", structure.melodic), ("rhythmic", structure.rhythmic)):
        levels = {pattern.label: level for pattern, level in walk(tree, 1)}
        links = dict.fromkeys((c.label, p.label) for p, _ in walk(tree) for c in p.children)
        for label, level in levels.items():
            parents = " ".join(parent for child, parent in links if child == label)
            each = merged[label]
            measures = each.interest, each.length, len(each.occurrences)
            yield label, kind, level, parents, each.viewpoint, *measures


def _occurrence_rows(tune: TuneSurvey) -> Iterator[Row]:
    for label, pattern in tune.structure.by_label().items():
        for number, (start, stop) in enumerate(pattern.occurrences, 1):
            yield label, number, start + 1, stop


def _note_rows(tune: TuneSurvey) -> Iterator[Row]:
    melody, count = tune.melody, len(tune.melody.notes)
    melodic, rhythmic = (
        _labels(t, count) for t in (tune.structure.melodic, tune.structure.rhythmic)
    )
    for phrase, span in enumerate(melody.phrases, 1):
        for index in range(*span):
            note = melody.notes[index]
            pitch = melody.pitches[index], str(note.pitch)
            times = float(melody.onsets[index]), float(note.duration)
            lyric = note.syllable.text if note.syllable else ""
            yield index + 1, *pitch, *times, phrase, lyric, melodic[index], rhythmic[index]


def _labels(tree: Sequence[Pattern], note_count: int) -> list[str]:
    """For each note, the patterns that it lies in, outermost first."""
    labels: list[dict[str, None]] = [{} for _ in range(note_count)]
    for pattern, _ in walk(tree):
        for start, stop in pattern.occurrences:
            for found in labels[start:stop]:
                found[pattern.label] = None
    return list(map(" ".join, labels))


def _csv(columns: Sequence[str], rows: Sequence[Row]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)
    # Excel takes a file for UTF-8 only by its mark. A file's name may hold undecodable bytes.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(_FORMULA_STARTS) else value
    return round(value, _DECIMALS) if isinstance(value, float) else value
