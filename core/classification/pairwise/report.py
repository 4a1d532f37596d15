"""A comparison's results, in the form of its JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from math import isfinite
from typing import Any

import numpy as np

from .classifier import Floats
from .comparison import Result, Study
from .names import METHODS
from .significance import iman_davenport, mean_ranks, shaffer, wilcoxon


def report(results: Sequence[Result], study: Study) -> dict[str, Any]:
    scores = np.array([[result.accuracy(name) for name in METHODS] for result in results])
    counts = np.array([[result.subproblems(name) for name in METHODS] for result in results])
    tables = [
        {
            "name": result.table.name,
            "class_column": result.table.class_column,
            "rows": len(result.table.labels),
            "attributes": result.table.numeric.shape[1] + result.table.nominal.shape[1],
            "classes": len(result.table.classes),
            "accuracy": _by_method(scores[place]),
            "subproblems": _by_method(counts[place]),
            "ovo_accuracy": {base: result.accuracy(base) for base in study.bases},
        }
        for place, result in enumerate(results)
    ]
    return {
        "settings": asdict(study),
        "tables": tables,
        "accuracy": _by_method(scores.mean(axis=0)),
        "subproblems": _by_method(counts.mean(axis=0)),
        "rank": _by_method(mean_ranks(scores)),
        # The folds of one table share training rows, so they are no sample to test on.
        "tests": _tests(scores) if len(results) > 1 else None,
    }


def _by_method(values: Floats) -> dict[str, float]:
    return dict(zip(METHODS, values.tolist(), strict=True))


def _tests(scores: Floats) -> dict[str, Any]:
    names, ranks, (statistic, p) = list(METHODS), mean_ranks(scores), iman_davenport(scores)
    return {
        "iman_davenport": {"f": statistic if isfinite(statistic) else None, "p": p},
        "pairs": [
            {
                "methods": [names[place] for place in sorted(pair, key=ranks.__getitem__)],
                "shaffer": adjusted,
                "wilcoxon": wilcoxon(*scores.T[list(pair)]),
            }
            for pair, adjusted in shaffer(scores).items()
        ],
    }
