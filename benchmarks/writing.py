"""How much of a melody survives each format, and what other programs make of the files.

Needs abc2midi, abcm2ps and MuseScore 3, which Debian has. The schemas are not shipped: name
musicxml.xsd (4.0) and mei-CMN.rng (5.1), or those rows are left out.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

from benchmarks.tunes import DANCE_BOOKS, pieces_in_random_order
from doinu.core.formats.writing import as_bytes, write_melody
from doinu.core.music.extraction import melody_of
from doinu.core.music.form import SignKind
from doinu.core.music.melody import Melody
from doinu.core.music.note import Marks
from doinu.core.music.piece import Piece
from tests import written
from tests.any_melodies import any_melody
from tests.other_readers import (
    abcm2ps_errors,
    by_abc2midi,
    by_abc2xml,
    by_musescore,
    by_verovio,
    sounds_like,
)
from tests.round_trips import NOTATION_SUFFIXES, differences

_NOTATIONS = (".musicxml", ".abc", ".mei")
_JUMPS = {SignKind.DA_CAPO, SignKind.DAL_SEGNO}

Melodies = dict[str, Melody]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--random", type=int, default=200, metavar="N", help="random melodies")
    parser.add_argument("--rare", type=int, default=1000, metavar="N", help="only to read back")
    parser.add_argument("--tunes", type=int, default=300, metavar="N", help="from music21's books")
    parser.add_argument("--musicxml-schema", type=Path, metavar="XSD")
    parser.add_argument("--mei-schema", type=Path, metavar="RNG")
    options = parser.parse_args()
    schemas = {}
    if options.musicxml_schema:
        schemas[".musicxml"] = _musicxml_schema(options.musicxml_schema)
    if options.mei_schema:
        schemas[".mei"] = etree.RelaxNG(etree.parse(options.mei_schema))
    pieces = dict(islice(pieces_in_random_order(DANCE_BOOKS), options.tunes))
    tunes = {name: melody_of(piece).melody for name, piece in pieces.items()}
    randoms = {str(seed): any_melody(seed, rare=False) for seed in range(options.random)}
    for heading, melodies in (("Real tunes", tunes), ("Random melodies", randoms)):
        print(heading)
        for label, results in _checks(melodies, schemas):
            _report(label, results)
    print("Random melodies with rare tuplets")
    rare = {str(seed): any_melody(seed) for seed in range(options.rare)}
    for suffix in NOTATION_SUFFIXES:
        _report(*_read_back(rare, suffix))
    print("Real tunes, against their source")
    for suffix in _NOTATIONS:
        kept = {name: _keeps_bars(pieces[name], tunes[name], suffix) for name in tunes}
        _report(f"{suffix} has the same written bars and signs", kept)


def _report(label: str, results: dict[str, bool]) -> None:
    failed = [name for name, passed in results.items() if not passed]
    passed = len(results) - len(failed)
    print(f"  {label:<52}{passed:>5} of {len(results):<6}", *failed[:6], flush=True)


def _read_back(melodies: Melodies, suffix: str) -> tuple[str, dict[str, bool]]:
    same = {name: not differences(melody, suffix) for name, melody in melodies.items()}
    return f"{suffix} reads back the same", same


def _checks(
    melodies: Melodies, schemas: dict[str, Callable[[object], bool]]
) -> Iterator[tuple[str, dict[str, bool]]]:
    def each(check: Callable[[Melody], object], among: Melodies = melodies) -> dict[str, bool]:
        return {name: bool(check(melody)) for name, melody in among.items()}

    for suffix in (*_NOTATIONS, ".mid"):
        yield _read_back(melodies, suffix)
    for suffix, is_valid in schemas.items():
        valid = {n: is_valid(etree.fromstring(as_bytes(m, suffix))) for n, m in melodies.items()}
        yield f"{suffix} is valid", valid
    yield "abc2xml reads the same notes", each(_survives_abc2xml)
    plain = {name: _unornamented(melody) for name, melody in melodies.items()}
    # abc2midi takes no da capo or dal segno.
    straight = {n: m for n, m in plain.items() if not _JUMPS & {s.kind for s in m.form.signs}}
    with TemporaryDirectory() as name:
        folder = Path(name)

        def saved(melody: Melody, suffix: str) -> Path:
            write_melody(melody, folder / f"tune{suffix}")
            return folder / f"tune{suffix}"

        yield "abcm2ps finds no error", each(lambda m: not abcm2ps_errors(saved(m, ".abc")))
        yield "abc2midi finds no error", each(lambda m: not by_abc2midi(saved(m, ".abc"))[1])
        played = each(lambda m: sounds_like(by_abc2midi(saved(m, ".abc"))[0], m), straight)
        yield "abc2midi plays the same notes", played
        yield "verovio gives no warning", each(lambda m: not by_verovio(saved(m, ".mei"))[1])
        midis = _by_musescore([*melodies.values(), *plain.values()], folder)
    yield (
        "MuseScore opens it",
        {name: bool(midi) for name, midi in zip(melodies, midis, strict=False)},
    )
    heard = zip(plain.items(), midis[len(melodies) :], strict=True)
    yield (
        "MuseScore plays the same notes",
        {name: bool(midi) and sounds_like(midi, m) for (name, m), midi in heard},
    )


def _survives_abc2xml(melody: Melody) -> bool:
    again = written.melody(by_abc2xml(as_bytes(melody, ".abc")))
    return bool((again.pitches, again.onsets) == (melody.pitches, melody.onsets))


def _unornamented(melody: Melody) -> Melody:
    """Players turn marks and chord symbols into notes of their own."""
    return replace(melody, events=tuple(replace(event, marks=Marks()) for event in melody.events))


def _by_musescore(melodies: Sequence[Melody], folder: Path) -> list[bytes | None]:
    paths = [folder / f"{number}.musicxml" for number in range(len(melodies))]
    for melody, path in zip(melodies, paths, strict=True):
        write_melody(melody, path)
    return list(by_musescore(paths, folder))


def _keeps_bars(source: Piece, melody: Melody, suffix: str) -> bool:
    again = written.piece(as_bytes(melody, suffix))
    before, after = ([bar.length for bar in piece.bars] for piece in (source, again))
    return (before, source.form) == (after, again.form)


def _musicxml_schema(path: Path) -> etree.XMLSchema:
    """Without the xml: and xlink: attributes, which Doinu never writes and it would fetch."""
    schema = etree.parse(path)
    for element in schema.xpath("//*[local-name()='import' or contains(@ref, ':')]"):
        element.getparent().remove(element)
    return etree.XMLSchema(schema)


if __name__ == "__main__":
    main()
