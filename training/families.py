"""Learn the scores of the alignment that finds tune families, from Essen's variants.

Songs that share a number count as a family, though many share only their words. The loss
therefore gives up on a pair that stays far apart. With --check, a third of the families is held
out and scored, and nothing is saved.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numba import njit
from numpy.typing import NDArray

from doinu.core.analysis.viewpoints import Ints
from doinu.core.classification.families.alignment import FARTHEST, MODEL, Aligner, Weights
from doinu.core.classification.families.alignment_kernel import Codes, Floats
from doinu.core.classification.families.neighbourhood import all_pairs, precisions
from doinu.core.classification.families.traits import FIRSTS, SIZES, traits_of
from doinu.core.classification.families.tune import Tune
from doinu.core.music.guessing.network import save_arrays
from training.corpus_cache import tunes_of

Doubles = NDArray[np.float64]

LENGTHS = range(16, 131)  # notes
STEPS, RATE, DECAY = 200, 0.02, 3e-4
FAMILIES_A_STEP, TUNES_A_FAMILY, PAIRS_A_STEP = 36, 6, 700
SHARPNESS = 6.0  # on the score a note
HOPELESS = 0.2  # a pair with less chance than this pulls ever less

_KINDS = int(FIRSTS[-1])
_CUTS = np.cumsum([_KINDS**2, FARTHEST + 1, _KINDS])
_TRAIT = np.repeat(np.arange(len(SIZES)), list(SIZES.values()))
_APART = np.abs(np.arange(_KINDS)[:, None] - np.arange(_KINDS))
# Pairs of kinds that lie equally far apart in one trait learn together.
_BANDS = np.where(_TRAIT[:, None] == _TRAIT, 1 + _TRAIT * _KINDS + _APART, 0).ravel()


def essen_variants() -> tuple[list[Tune], list[str]]:
    songs = [song for song in tunes_of("essen") if len(song.melody.notes) in LENGTHS]
    sizes = Counter(song.family for song in songs)
    songs = [song for song in songs if sizes[song.family] > 1]
    return [Tune.of(song.melody) for song in songs], [song.family for song in songs]


def learn(tunes: Sequence[Tune], families: Ints) -> Weights:
    random = np.random.default_rng(0)
    members = [np.flatnonzero(families == family) for family in np.unique(families)]
    chances = np.array([len(each) for each in members]) / len(tunes)
    start = _first_guess()
    values, drift, energy = start.copy(), np.zeros(len(start)), 0.0
    for step in range(1, STEPS + 1):
        drawn = random.choice(len(members), FAMILIES_A_STEP, replace=False, p=chances)
        batch = np.concatenate([random.permutation(members[n])[:TUNES_A_FAMILY] for n in drawn])
        slope = _slope([tunes[n] for n in batch], families[batch], _weights(values), random)
        slope = _shared(slope) + 2 * DECAY * (values - start)
        drift, energy = 0.8 * drift + 0.2 * slope, 0.95 * energy + 0.05 * np.mean(slope**2)
        values -= RATE * (1 - step / (STEPS + 1)) * drift / np.sqrt(energy / (1 - 0.95**step))
        values[-1] = max(values[-1], 0)
    return _weights(values)


def _first_guess() -> Doubles:
    distances = [1, 0, -0.2, -0.4, -0.6, -0.6, -0.8, -0.8, -1, -1, -1, -1, -0.5, -1]
    return np.concatenate([0.15 * np.eye(_KINDS).ravel(), distances, 0.2 * (_TRAIT == 0), [0.6]])


def _weights(values: Doubles) -> Weights:
    pairs, *others = np.split(values.astype(np.float32), _CUTS)
    return Weights(pairs.reshape(_KINDS, _KINDS), *others)


def _shared(slope: Doubles) -> Doubles:
    pairs = slope[: _CUTS[0]].reshape(_KINDS, _KINDS)
    own = (pairs + pairs.T - np.diag(pairs.diagonal())).ravel()
    return np.concatenate([own / 4 + np.bincount(_BANDS, pairs.ravel())[_BANDS], slope[_CUTS[0] :]])


def _slope(
    tunes: Sequence[Tune], families: Ints, weights: Weights, random: np.random.Generator
) -> Doubles:
    """Of the loss in telling each variant from the other families' tunes."""
    aligner = Aligner(tunes, weights)
    lengths = np.array([len(tune) for tune in tunes])
    sizes = np.add.outer(lengths, lengths) / 2
    scores = all_pairs(aligner, tunes) * np.add.outer(aligner.perfect, aligner.perfect) / 2 / sizes
    odds = np.exp(SHARPNESS * (scores - scores.mean()))
    is_stranger = families[:, None] != families
    is_variant = ~is_stranger & ~np.eye(len(tunes), dtype=bool)
    rivals = (odds * is_stranger).sum(axis=1, keepdims=True)
    chance = odds / (odds + rivals)
    pulls = is_variant * chance * (1 - chance) / (chance + HOPELESS)
    pulls /= np.sqrt(is_variant.sum(axis=1, keepdims=True))
    pulls = pulls.sum(axis=1, keepdims=True) * is_stranger * odds / rivals - pulls
    pulls = np.triu(pulls + pulls.T) * SHARPNESS / len(tunes)
    # Tracing an alignment is slow, so pairs are sampled by how hard they pull.
    kept = np.minimum(1, np.abs(pulls) * PAIRS_A_STEP / np.abs(pulls).sum())
    slope = np.zeros(_CUTS[-1] + 1)
    for one, other in np.argwhere(random.random(kept.shape) < kept):
        query, chosen = tunes[one], np.array([other])
        shifts = aligner.shifts(query, chosen)
        shift = shifts[:, [aligner.totals(query, chosen, shifts)[0].argmax()]]
        own, others = traits_of(query), traits_of(tunes[other])
        _trace(
            aligner.totals(query, chosen, shift)[1],
            *(own.kinds, others.kinds, own.pitches, others.pitches + shift.item()),
            *(weights.distances, weights.skips, weights.opening[0]),
            pulls[one, other] / kept[one, other] / sizes[one, other],
            *np.split(slope, _CUTS),
        )
    return slope


@njit(nogil=True)
def _trace(
    grids: Floats,
    own: Codes,
    other: Codes,
    own_pitches: Ints,
    other_pitches: Ints,
    distances: Floats,
    skips: Floats,
    opening: float,
    pull: float,
    of_pairs: Doubles,
    of_distances: Doubles,
    of_skips: Doubles,
    of_opening: Doubles,
) -> None:
    """Walks an alignment backward, adding the pull to the slope of each weight that it used."""
    best, skipping, pairing = grids[0], grids[1], grids[2]
    i, j = len(own), len(other)
    while i or j:
        score = best[j, i]
        distance = min(abs(own_pitches[i - 1] - other_pitches[j - 1]), FARTHEST)
        paired = best[j - 1, i - 1] + pairing[j - 1, i - 1] + distances[distance]
        if i and j and abs(score - paired) < 1e-3:
            i, j = i - 1, j - 1
            of_distances[distance] += pull
            for trait in range(own.shape[1]):
                of_pairs[own[i, trait] * _KINDS + other[j, trait]] += pull
            continue
        of_opening[0] -= pull
        in_other = i == 0 or (j > 0 and abs(score - skipping[j, i - 1]) < 1e-3)
        while j if in_other else i:
            i, j = (i, j - 1) if in_other else (i - 1, j)
            for kind in other[j] if in_other else own[i]:
                score += skips[kind]
                of_skips[kind] -= pull
            if abs(score + opening - best[j, i]) < 1e-3:
                break


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    is_check = parser.parse_args().check
    tunes, names = essen_variants()
    families = np.unique(names, return_inverse=True)[1]
    is_held = np.array([is_check and crc32(name.encode()) % 3 == 0 for name in names])
    weights = learn([tunes[n] for n in np.flatnonzero(~is_held)], families[~is_held])
    if not is_check:
        save_arrays(MODEL, weights._asdict())
        return
    held = [tunes[n] for n in np.flatnonzero(is_held)]
    for name, each in (("first guess", _weights(_first_guess())), ("learned", weights)):
        found = precisions(all_pairs(Aligner(held, each), held), families[is_held])
        print(f"{name}: mean average precision {np.nanmean(found):.3f} on {len(held)} songs")


if __name__ == "__main__":
    main()
