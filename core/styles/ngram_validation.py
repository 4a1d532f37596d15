"""Leave-one-out cross validation of n-gram models (Goienetxea 2019, table 2 of the IEEE paper).

No model is learned twice: a tune's own counts are subtracted from the corpus's.
"""

import numpy as np

from ..analysis.interest import Floats
from ..analysis.viewpoints import Ints
from .ngram_chain import CODES, UNINFORMED, witten_bell


def leave_one_out(keys: Ints, tunes: Ints, longest: int) -> Floats:
    """The bits of all the values at each order, given the n-gram and the tune of each."""
    probability = np.full(len(keys), UNINFORMED)
    bits = []
    for order in range(1, longest + 1):
        gram, own_gram = _groups(keys % CODES**order, tunes)
        context, own_context = _groups(keys % CODES**order // CODES, tunes)
        everywhere, in_tune = _sums(gram), _sums(own_gram)
        # Each note stands for its share of one kind of follower.
        share = 1 / everywhere
        lost_kinds = _sums(own_context, share * (everywhere == in_tune))
        probability = witten_bell(
            everywhere - in_tune,
            _sums(context) - _sums(own_context),
            np.rint(_sums(context, share) - lost_kinds),
            probability,
        )
        bits.append(-np.log2(probability).sum())
    return np.array(bits)


def _groups(keys: Ints, tunes: Ints) -> tuple[Ints, Ints]:
    """Small numbers for the distinct keys, and for the distinct keys of each tune."""
    ranked = np.argsort(keys * (tunes.max(initial=0) + 1) + tunes)
    is_new = np.diff(keys[ranked], prepend=-1) != 0
    shared, own = np.empty_like(keys), np.empty_like(keys)
    shared[ranked] = is_new.cumsum()
    own[ranked] = (is_new | (np.diff(tunes[ranked], prepend=-1) != 0)).cumsum()
    return shared, own


def _sums(groups: Ints, weights: Floats | None = None) -> Floats:
    """For each member, its group's size or weight."""
    return np.bincount(groups, weights)[groups].astype(np.float64)
