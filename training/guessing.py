"""Rebuilds the models of key, metre and phrases: `python -m training.guessing`.

Each network's features use those trained before it, so the order matters.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from doinu.core.music.guessing.barrings import (
    BARRING_NETWORK,
    METERS,
    OPENING_NOTES,
    PLACE_NETWORK,
    PLACES,
    Barrings,
)
from doinu.core.music.guessing.boundaries import CONTEXT_NETWORK, LOCAL_NETWORK, Boundaries
from doinu.core.music.guessing.line import Line, floats
from doinu.core.music.guessing.network import Floats, save_arrays
from doinu.core.music.guessing.phrases import LENGTH_PRIOR, LONGEST_PHRASE, best_ends
from doinu.core.music.guessing.tonic import TONIC_NETWORK, tonic_features
from doinu.core.music.melody import Melody
from doinu.core.styles.corpora import CorpusTune

from .choosers import Choices, Recipe, describe, fit
from .corpus_cache import tunes_of
from .guessing_tunes import (
    has_steady_meter,
    in_compound_time,
    names_its_tonic,
    roughened,
    slipped,
)
from .shares import Share, share_of

Cases = Iterator[tuple[Floats, Sequence[int]]]  # some cases' features, and their answers
Tunes = dict[Share, list[Melody]]

_SHARES: tuple[Share, ...] = ("training", "tuning")
_PLACE_NUMBERS = {place: number for number, place in enumerate(PLACES)}
_DANCE_NOTES = 64  # of each dance tune, so that these long tunes do not outweigh the songs


def train(name: str, cases_of: Callable[[Melody], Cases], tunes: Tunes, recipe: Recipe) -> None:
    def choices(share: Share) -> Choices:
        cases = [some for melody in tunes[share] for some in cases_of(melody)]
        features, answers = zip(*cases, strict=True)
        return Choices(np.concatenate(features), np.concatenate(answers).astype(np.int64))

    network = fit(choices("training"), recipe)
    save_arrays(name, network.arrays())
    print(f"{name}: {describe(network, choices('tuning'))} on the tuning share", flush=True)


def tonic_cases(melody: Melody) -> Cases:
    """The tune, and the tune cut short of its last phrase, so that the final is not all."""
    line = Line.of(melody)
    counts = [len(line)]
    if len(melody.phrases) > 2 and len(line) % 4 == 0:
        counts.append(melody.phrases[-1][0])
    for part in map(line.opening, counts):
        yield tonic_features(part)[None], [(melody.key.tonic_pitch_class - part.pitches[-1]) % 12]


def _barred(melody: Melody) -> tuple[Barrings, list[int]]:
    """The barrings, and the true place of each note on the grid, or -1."""
    barrings = Barrings(Line.of(melody).opening(OPENING_NOTES))
    places = (melody.place_in_bar(melody.onsets[note]) for note in barrings.on_grid)
    return barrings, [_PLACE_NUMBERS.get(place, -1) for place in places]


def place_cases(melody: Melody) -> Cases:
    barrings, places = _barred(melody)
    known = [index for index, place in enumerate(places) if place >= 0]
    yield barrings.place_features()[known], [places[index] for index in known]


def barring_cases(melody: Melody) -> Cases:
    barrings, places = _barred(melody)
    if places[0] >= 0:
        yield barrings.features()[None], places[:1]


def local_cases(melody: Melody) -> Cases:
    yield Boundaries(melody).local_features[:-1], [note.ends_phrase for note in melody.notes[:-1]]


def context_cases(melody: Melody) -> Cases:
    ends = [note.ends_phrase for note in melody.notes[:-1]]
    yield Boundaries(melody).context_features()[:-1], ends


def train_key(songs: Tunes, dances: Tunes) -> None:
    # An Essen song's key is marked as guessed for its mode alone. The tonic is given.
    tunes = {
        share: songs[share] + list(filter(names_its_tonic, dances[share])) for share in _SHARES
    }
    recipe = Recipe((48, 1), epochs=12, batch=32, decay=0.1, dropout=0.3)
    train(TONIC_NETWORK, tonic_cases, tunes, recipe)


def train_meter(songs: Tunes, dances: Tunes) -> None:
    random = np.random.default_rng(0)
    tunes = {}
    for share in _SHARES:
        openings = [replace(tune, events=tune.events[:_DANCE_NOTES]) for tune in dances[share]]
        tunes[share] = [
            melody
            for melody in songs[share] + openings
            if melody.meter in METERS and has_steady_meter(melody)
        ]
    # Songs in 9/8 and 12/8 are too few to learn from.
    tunes["training"] += filter(None, map(in_compound_time, songs["training"][::15]))
    train(PLACE_NETWORK, place_cases, tunes, Recipe((192, 96, len(PLACES)), epochs=8, batch=256))
    tunes["training"] = [
        slipped(melody, random) if random.random() < 0.1 else melody for melody in tunes["training"]
    ]
    train(BARRING_NETWORK, barring_cases, tunes, Recipe((32, 1), epochs=8, batch=16))


def train_phrases(songs: Tunes) -> None:
    random = np.random.default_rng(0)
    tunes = {
        share: [roughened(song, random) for song in songs[share] if not song.phrases_guessed]
        for share in _SHARES
    }
    recipe = Recipe((64, 32, 2), epochs=3, batch=256, decay=0.2, dropout=0.2)
    train(LOCAL_NETWORK, local_cases, tunes, recipe)
    train(CONTEXT_NETWORK, context_cases, tunes, replace(recipe, layers=(96, 32, 2)))
    tune_length_prior(tunes)


def tune_length_prior(tunes: Tunes) -> None:
    """Weigh the phrase lengths' log frequencies, and a bonus a phrase, for the best F1."""
    lengths = [stop - start for melody in tunes["training"] for start, stop in melody.phrases]
    counts = np.bincount(lengths, minlength=LONGEST_PHRASE + 1)[1 : LONGEST_PHRASE + 1] + 1
    rarity = floats(np.log(counts / counts.max()))
    odds = [Boundaries(melody).log_odds() for melody in tunes["tuning"]]
    truths = [{stop - 1 for _, stop in melody.phrases[:-1]} for melody in tunes["tuning"]]

    def f1(scores: Floats) -> float:
        found = [set(best_ends(tune, scores)[:-1]) for tune in odds]
        hits = sum(len(ends & truth) for ends, truth in zip(found, truths, strict=True))
        return 2 * hits / sum(map(len, found + truths))

    options = product((0.25, 0.5, 0.75, 1.0), (0.0, 0.4, 0.8, 1.2))
    scores = max((weight * rarity + bonus for weight, bonus in options), key=f1)
    save_arrays(LENGTH_PRIOR, {"scores": scores})
    print(f"{LENGTH_PRIOR}: F1 {f1(scores):.3f} on the tuning share")


def by_share(tunes: Sequence[CorpusTune]) -> Tunes:
    return {share: share_of(tunes, share) for share in _SHARES}


def main() -> None:
    songs = by_share([song for song in tunes_of("essen") if song.is_european])
    dances = by_share(tunes_of("irish"))
    train_key(songs, dances)
    train_meter(songs, dances)
    train_phrases(songs)


if __name__ == "__main__":
    main()
