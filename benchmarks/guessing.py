"""How often the guesses are right, beside simple baselines: `python -m benchmarks.guessing`.

The MTC-ANN songs (Meertens Institute) are read from MIDI files that give no key, metre, upbeat or
phrases, and scored against their kern files. Held-out corpus tunes are stripped to the same state.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat

import numpy as np

from doinu.core.formats.reading import read_melody
from doinu.core.music.guessing.key import guess_key
from doinu.core.music.guessing.meter import guess_meter
from doinu.core.music.guessing.phrases import with_guessed_phrases
from doinu.core.music.key import Key, Mode
from doinu.core.music.melody import Melody
from doinu.core.music.meter import Meter
from doinu.core.music.note import Note
from training.corpus_cache import tunes_of
from training.guessing_tunes import has_steady_meter, names_its_tonic, with_guessed_meter
from training.shares import share_of

MTC_ANN = Path(__file__).resolve().parents[2] / "shared" / "data" / "mtc-ann"

Pair = tuple[Melody, Melody]  # the bare tune, and the same notes with the truth
Barring = tuple[Meter, Fraction]

# Krumhansl's probe-tone ratings, as music21 has them.
_RATINGS = {
    Mode.MAJOR: (6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88),
    Mode.MINOR: (6.33, 2.68, 3.52, 5.38, 2.6, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17),
}
_PROFILES = {
    Key.of_pitch_class(tonic, mode): np.roll(ratings, tonic)
    for mode, ratings in _RATINGS.items()
    for tonic in range(12)
}


def krumhansl_key(melody: Melody) -> Key:
    held = np.bincount(np.array(melody.pitches) % 12, np.array(melody.durations, float), 12)
    return max(_PROFILES, key=lambda key: np.corrcoef(held, _PROFILES[key])[0, 1])


def long_notes_on_downbeats(melody: Melody) -> Barring:
    """The commonest metres, placed to give downbeats the most time for their number."""
    onsets = np.array(melody.onsets, float) - float(melody.onsets[0])
    gaps = np.diff(onsets, append=onsets[-1] + float(melody.durations[-1]))

    def fit(barring: Barring) -> float:
        bar = float(barring[0].bar_length)
        return bar * float(gaps[(onsets + float(barring[1])) % bar == 0].sum())

    meters = (Meter(4, 4), Meter(3, 4), Meter(2, 4))
    return max(((m, Fraction(n, 2)) for m in meters for n in range(2 * m.count)), key=fit)


def rests_and_long_notes(melody: Melody) -> set[int]:
    long = 2 * median(melody.durations)
    timed = enumerate(zip(melody.durations[:-1], melody.rests_after, strict=False))
    return {index for index, (duration, rest) in timed if rest or duration > long}


def inner_ends(melody: Melody) -> set[int]:
    return {stop - 1 for _, stop in melody.phrases[:-1]}


def key_figures(pairs: Sequence[Pair], guess: Callable[[Melody], Key]) -> str:
    keys = [(guess(bare), true.key) for bare, true in pairs]
    homed = [(key, true) for key, true in keys if key.tonic_pitch_class == true.tonic_pitch_class]
    figures = f"tonic {len(homed) / len(keys):.1%}"
    if all(true.keys[0].guessed for _, true in pairs):
        return figures
    thirds = sum(key.mode.has_minor_third == true.mode.has_minor_third for key, true in homed)
    modes = sum(key.mode is true.mode for key, true in homed)
    return f"{figures}, with its third {thirds / len(keys):.1%}, with mode {modes / len(keys):.1%}"


def meter_figures(pairs: Sequence[Pair], guess: Callable[[Melody, Meter], Barring]) -> str:
    """Barlines "fit" if one barring's are all the other's, as with 2/4 for 4/4 or 3/8 for 6/8."""
    scores = []
    for bare, true in pairs:
        true_meter, true_place = true.place_in_bar(true.onsets[0])
        meter, place = guess(bare, true_meter)
        shorter, longer = sorted((meter.bar_length, true_meter.bar_length))
        fit = longer % shorter == 0 and (place - true_place) % shorter == 0
        scores.append((meter == true_meter, fit and shorter == longer, fit))
    same, exact, fitting = np.mean(scores, axis=0)
    return f"metre {same:.1%}, barlines exact {exact:.1%}, barlines fit {fitting:.1%}"


def phrase_figures(pairs: Sequence[Pair], guess: Callable[[Melody, Melody], set[int]]) -> str:
    """Pooled over all tunes. A tune's last note, which always ends a phrase, does not count."""
    ends = [(guess(bare, true), inner_ends(true)) for bare, true in pairs]
    hits, found, real = np.sum([(len(a & b), len(a), len(b)) for a, b in ends], axis=0)
    f1 = 2 * hits / (found + real)
    return f"precision {hits / found:.3f}, recall {hits / real:.3f}, F1 {f1:.3f}"


def report(name: str, pairs: Sequence[Pair], keyed: Sequence[Pair]) -> None:
    metred = [(bare, true) for bare, true in pairs if has_steady_meter(true)]
    phrased = [(bare, true) for bare, true in pairs if not true.phrases_guessed]
    print(f"{name}: {len(keyed)} with a key, {len(metred)} a metre, {len(phrased)} phrases")
    rows = {
        "key": key_figures(keyed, guess_key),
        "  Krumhansl profiles": key_figures(keyed, krumhansl_key),
        "metre": meter_figures(metred, lambda bare, _: guess_meter(bare)),
        "  told the metre": meter_figures(metred, lambda bare, m: guess_meter(bare, meter=m)),
        "  long notes on downbeats": meter_figures(
            metred, lambda bare, _: long_notes_on_downbeats(bare)
        ),
    }
    if phrased:
        rows |= {
            "phrase ends": phrase_figures(
                phrased, lambda bare, _: inner_ends(with_guessed_phrases(with_guessed_meter(bare)))
            ),
            "  told the barlines": phrase_figures(
                phrased, lambda _, true: inner_ends(with_guessed_phrases(stripped_of_marks(true)))
            ),
            "  rests and long notes": phrase_figures(
                phrased, lambda bare, _: rests_and_long_notes(bare)
            ),
        }
    for label, figures in rows.items():
        print(f"  {label:28}{figures}")


def stripped(melody: Melody) -> Melody:
    """Pitches and durations alone."""
    return Melody(tuple(Note(event.id, event.duration, event.pitch) for event in melody.events))


def stripped_of_marks(melody: Melody) -> Melody:
    return Melody(stripped(melody).events, melody.start, meters=melody.meters)


def mtc_pairs() -> list[Pair]:
    pairs = [
        (read_melody(path).melody, read_melody(MTC_ANN / "krn" / f"{path.stem}.krn").melody)
        for path in sorted((MTC_ANN / "midi").glob("*.mid"))
    ]
    alike = [(stripped(midi), kern) for midi, kern in pairs if len(midi.notes) == len(kern.notes)]
    print(f"{len(alike)} of MTC-ANN's {len(pairs)} songs have as many notes in both formats")
    return alike


def report_speed(songs: Sequence[Melody]) -> None:
    notes = [note for song in songs for note in song.events]
    for count in (100, 10_000):
        places = Melody(tuple(notes)).note_places
        melody = Melody(tuple(notes[: places[count]]))
        times = [
            min(repeat(partial(guess, melody), number=1, repeat=5))
            for guess in (guess_key, guess_meter, with_guessed_phrases)
        ]
        key, meter, phrases = (f"{1000 * time:.1f} ms" for time in times)
        print(f"{count} notes: key {key}, metre {meter}, phrases {phrases}")


def main() -> None:
    songs = share_of((song for song in tunes_of("essen") if song.is_european), "scoring")
    pairs = [(stripped(song), song) for song in songs]
    report("Held-out Essen songs", pairs, pairs)
    pairs = [(stripped(tune), tune) for tune in share_of(tunes_of("irish"), "scoring")]
    report("Held-out dance tunes", pairs, [pair for pair in pairs if names_its_tonic(pair[1])])
    pairs = mtc_pairs()
    report("MTC-ANN", pairs, [pair for pair in pairs if not pair[1].keys[0].guessed])
    report_speed(songs)


if __name__ == "__main__":
    main()
