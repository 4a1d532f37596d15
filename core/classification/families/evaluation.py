"""Leave one tune out, and see whether the others give it its family."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...progress import Progress, unwatched
from .neighbourhood import average_precision
from .ranking import Ranker


class Evaluation(NamedTuple):
    predictions: list[str]
    accuracy: float
    balanced_accuracy: float
    mean_average_precision: float  # of the tunes that have a relative; 0 if none has


def evaluate(ranker: Ranker, labels: Sequence[str], progress: Progress = unwatched) -> Evaluation:
    families = np.unique(labels, return_inverse=True)[1]
    predictions, precisions = [""] * len(labels), []
    for member, ranking in ranker.leave_one_out(progress):
        predictions[member] = next(iter(ranking.families))
        if (is_relative := families[ranking.order] == families[member]).any():
            precisions.append(average_precision(is_relative))
    is_right = np.array(predictions) == np.array(labels)
    return Evaluation(
        predictions,
        float(is_right.mean()),
        float(np.mean(np.bincount(families, is_right) / np.bincount(families))),
        float(np.mean(precisions or 0)),
    )
