"""The estimators, by the names in `names.py`."""

from .bases import BASE_CLASSIFIERS
from .estimators import DYNOVO, OVO, PSEUDOVO, Galar, OVOBestSingle, OVOStatic, Pairwise
from .names import METHODS_WITH_ONE_BASE

__all__ = ["BASE_CLASSIFIERS", "pairwise"]

_CHOOSERS: dict[str, type[Pairwise]] = {
    "ovo-bs": OVOBestSingle,
    "ovo-st": OVOStatic,
    "galar": Galar,
    "dynovo": DYNOVO,
    "pseudovo": PSEUDOVO,
}


def pairwise(method: str, base: str | None = None, *, seed: int = 0) -> Pairwise:
    """`base` is for OVO and Galar. The others always choose among the thesis's five."""
    given = BASE_CLASSIFIERS[base]() if base and method in METHODS_WITH_ONE_BASE else None
    if method == "ovo":
        return OVO(given)
    return _CHOOSERS[method](None if given is None else [given], random_state=seed)
