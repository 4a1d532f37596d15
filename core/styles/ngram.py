"""A corpus's n-grams of each viewpoint, as the named arrays that a style stores.

Only the longest n-grams are kept, since the shorter ones are their ends. For a viewpoint NAME:

    NAME_values   its values, in rising order; a value's code is its place here, from 1
    NAME_grams    codes, with a column for each distinct n-gram; sorted, so they compress well
    NAME_counts   how often each occurs

`cross_entropy` has a row for each of `MODELLED` and a column for each of `ORDERS`.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..analysis.viewpoints import DURATION, MELODIC, Ints, Viewpoint
from ..messages import DoinuError
from ..music.melody import Melody
from ..music.ticks import in_ticks
from .ngram_chain import CODES, START, Chain, build_chain, choice_bits, gram_keys
from .ngram_validation import leave_one_out

MODELLED = (*MELODIC, DURATION)
ORDERS = range(1, 6)
TICKS_PER_QUARTER = 10_080  # divides by 32, 9, 5 and 7

_OTHER = CODES - 1  # the code of any value that is not listed
_MOST_GRAMS = 250_000  # bounds a model's memory; Essen's songs need under a quarter of it


class NGrams:
    """Arrays are read, and checked, only when a model or the table needs them."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays

    @classmethod
    def learn(cls, melodies: Sequence[Melody]) -> Self:
        lengths = np.array([len(melody.notes) for melody in melodies], dtype=np.int64)
        tunes = np.repeat(np.arange(len(melodies)), lengths)
        places = np.arange(len(tunes)) - (lengths.cumsum() - lengths)[tunes]
        durations = chain.from_iterable(melody.durations for melody in melodies)
        lines = {
            "pitch": np.fromiter(chain.from_iterable(m.pitches for m in melodies), np.int64),
            "duration": np.fromiter(
                (in_ticks(each, TICKS_PER_QUARTER) for each in durations),
                np.int64,
            ),
        }
        arrays: dict[str, NDArray[Any]] = {}
        table = []
        for viewpoint in MODELLED:
            line, has_value = lines[viewpoint.attribute], places >= viewpoint.reach
            previous, current = np.roll(line, 1)[has_value], line[has_value]
            sequence = viewpoint.value(previous, current)
            values = _commonest(sequence, _OTHER - 1)[0]
            keys = _keys(_codes(values, sequence), places[has_value] - viewpoint.reach)
            distinct, counts = _commonest(keys, _MOST_GRAMS)
            grams = np.unravel_index(distinct, (CODES,) * max(ORDERS))
            arrays[f"{viewpoint.name}_values"] = values
            arrays[f"{viewpoint.name}_grams"] = np.array(grams, dtype=np.uint8)
            arrays[f"{viewpoint.name}_counts"] = counts.astype(np.uint32)
            bits = leave_one_out(keys, tunes[has_value], max(ORDERS))
            if viewpoint.reach:
                events = np.unique(line)
                pairs = events.searchsorted(previous), events.searchsorted(current)
                bits += choice_bits(viewpoint.value(events[:, None], events))[pairs].sum()
            table.append(bits / max(len(keys), 1))
        return cls({**arrays, "cross_entropy": np.array(table)})

    @property
    def cross_entropy(self) -> dict[str, tuple[float, ...]]:
        """By viewpoint, the leave-one-out bits a note at each of `ORDERS`."""
        table = self._array("cross_entropy", "f", 2)
        _require(table.shape == (len(MODELLED), len(ORDERS)) and bool(np.isfinite(table).all()))
        return {each.name: tuple(row) for each, row in zip(MODELLED, table.tolist(), strict=True)}

    def model(self, viewpoint: Viewpoint, order: int, features: Ints) -> Chain:
        """The model's odds on the given values of the viewpoint, which are its columns."""
        values = self._array(f"{viewpoint.name}_values", "i", 1)
        grams = self._array(f"{viewpoint.name}_grams", "u", 2)
        counts = self._array(f"{viewpoint.name}_counts", "u", 1)
        _require(len(values) < _OTHER and bool((values[1:] > values[:-1]).all()))
        _require(grams.dtype == np.uint8 and grams.shape == (max(ORDERS), len(counts)))
        _require(len(counts) <= _MOST_GRAMS and bool(counts.all()))
        return build_chain(gram_keys(grams), counts, order, _codes(values, features))

    def _array(self, name: str, kind: str, dimensions: int) -> NDArray[Any]:
        _require(name in self.arrays)
        array = self.arrays[name]
        _require(array.dtype.kind == kind and array.ndim == dimensions)
        return array


def best_model(table: Mapping[str, Sequence[float]]) -> tuple[str, int]:
    """The melodic viewpoint and order of the lowest cross-entropy."""
    models = ((each.name, order) for order in ORDERS for each in MELODIC)
    return min(models, key=lambda model: table[model[0]][ORDERS.index(model[1])])


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise DoinuError("ngrams-damaged")


def _commonest(items: Ints, most: int) -> tuple[Ints, Ints]:
    """Distinct items in rising order, and their counts."""
    distinct, counts = np.unique(items, return_counts=True)
    kept = np.sort(np.argsort(-counts, kind="stable")[:most])
    return distinct[kept], counts[kept]


def _codes(values: Ints, sequence: Ints) -> Ints:
    return np.where(np.isin(sequence, values), values.searchsorted(sequence) + 1, _OTHER)


def _keys(codes: Ints, places: Ints) -> Ints:
    """The longest n-gram that ends in each code, given each code's place in its tune."""
    earlier = reversed(range(max(ORDERS)))
    return gram_keys(np.array([np.where(places < by, START, np.roll(codes, by)) for by in earlier]))
