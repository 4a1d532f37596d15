"""An n-gram model as a Markov chain, smoothed by Witten-Bell interpolation.

A key is an n-gram as one number, with a digit in base `CODES` for each value.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.interest import Floats
from ..analysis.viewpoints import Ints

CODES = 256
START = 0  # the code of the values before a tune's first
UNINFORMED = 1 / 128  # a value's probability before any is seen: one among MIDI's pitches


class Chain(NamedTuple):
    """A state is the longest end of the line so far that the corpus has seen continued."""

    bits: Floats  # by state and column: the surprise of that value
    following: NDArray[np.int32]  # by state and column: the next state
    start: int


def gram_keys(grams: NDArray[Any]) -> Ints:
    """From codes that have a column for each n-gram."""
    return np.asarray(np.ravel_multi_index(tuple(grams), (CODES,) * len(grams)), dtype=np.int64)


def witten_bell(
    count: NDArray[Any], total: NDArray[Any], kinds: NDArray[Any], shorter: Floats
) -> Floats:
    """A value's probability after a context, given its probability after a shorter one."""
    mixed = (count + kinds * shorter) / np.maximum(total + kinds, 1)
    return np.where(total > 0, mixed, shorter)


def choice_bits(features: Ints) -> Floats:
    """Notes that share a feature after a given note share its probability (equation 2).

    Both tables go by (previous, current) note.
    """
    return np.asarray(np.log2((features[:, :, None] == features[:, None, :]).sum(axis=2)))


def build_chain(keys: Ints, counts: NDArray[Any], order: int, columns: Ints) -> Chain:
    """From the keys of n-grams of at least that order, with a column for each given code."""
    codes, column_of = np.unique(columns, return_inverse=True)
    is_readable = np.isin(np.arange(CODES), [START, *codes])
    odds = [np.full((1, len(codes)), UNINFORMED)]
    levels = [np.zeros(1, dtype=np.int64)]  # the contexts of each length, after a stand-in
    for length in range(order):
        grams, gram_of = np.unique(keys % CODES ** (length + 1), return_inverse=True)
        seen = np.bincount(gram_of, counts, len(grams))
        contexts = np.union1d(grams // CODES, [START])
        rows = contexts.searchsorted(grams // CODES)
        count = np.zeros((len(contexts), len(codes)))
        wanted = np.isin(grams % CODES, codes)
        count[rows[wanted], codes.searchsorted(grams[wanted] % CODES)] = seen[wanted]
        total, kinds = (np.bincount(rows, each, len(contexts))[:, None] for each in (seen, None))
        odds.append(witten_bell(count, total, kinds, odds[-1][_ends(contexts, length, levels[-1])]))
        levels.append(contexts)
        # No line of these codes reaches a context that holds another.
        reachable = is_readable[keys // CODES ** (length + 1) % CODES]
        keys, counts = keys[reachable], counts[reachable]
    following = _following(levels[1:], codes)
    start = len(following) - len(levels[-1])
    return Chain(-np.log2(np.concatenate(odds[1:]))[:, column_of], following[:, column_of], start)


def _ends(contexts: Ints, length: int, shorter: Ints) -> Ints:
    """Where each context, less its first value, stands among the shorter ones."""
    return shorter.searchsorted(np.asarray(contexts % CODES ** max(length - 1, 0)))


def _following(levels: list[Ints], codes: Ints) -> NDArray[np.int32]:
    firsts = np.cumsum([len(contexts) for contexts in levels])
    tables = [np.zeros((1, len(codes)), dtype=np.int32)]
    for length, contexts in enumerate(levels):
        table = tables[-1][_ends(contexts, length, levels[max(length - 1, 0)])]
        if length + 1 < len(levels):
            longer, extended = levels[length + 1], contexts[:, None] * CODES + codes
            places = longer.searchsorted(extended).clip(max=len(longer) - 1)
            table = np.where(longer[places] == extended, firsts[length] + places, table)
        tables.append(table.astype(np.int32))
    return np.concatenate(tables[1:])
