"""The user's choice of features and classifier."""

from dataclasses import dataclass

from ..pairwise.names import METHODS_WITH_ONE_BASE

TRAITS = "traits"
FEATURES = (TRAITS, "matrix", "global")


@dataclass(frozen=True)
class Method:
    """The default features have a classifier of their own. The thesis's take any of its kinds."""

    features: str = TRAITS
    classifier: str = "smo"
    pairwise: str | None = None  # None for one classifier over all the classes

    @property
    def takes_classifier(self) -> bool:
        """Most pairwise methods choose their own."""
        return self.features != TRAITS and self.pairwise in (None, *METHODS_WITH_ONE_BASE)


DEFAULT_METHOD = Method()
