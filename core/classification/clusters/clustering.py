"""A repertoire under one matrix and one distance: its clusters at any cut, and a tune's place."""

from collections import Counter
from typing import NamedTuple

from ...messages import DoinuError, Message, message
from ...music.melody import Melody
from ...progress import Progress, unwatched
from .distances import DEFAULT_DISTANCE
from .matrices import FEWEST_NOTES, Kind, counts_of, shares_of
from .repertoire import Member, Repertoire
from .traits import Trait, figure_shares, name_from, traits_of
from .tree import Span, nearest

DEFAULT_KIND = Kind.INTERVAL
_LABELS_SHOWN = 3


class Cluster(NamedTuple):
    number: int  # from 1, along the dendrogram
    name: Message
    members: list[int]
    typical: list[Member]
    traits: list[Trait]
    labels: list[tuple[Message, float]]  # the commonest, with their shares

    @property
    def make_up(self) -> list[Message]:
        return [message("cluster-label", label=k, share=round(100 * n)) for k, n in self.labels]


class Clustering:
    def __init__(
        self,
        repertoire: Repertoire,
        kind: Kind = DEFAULT_KIND,
        distance: str = DEFAULT_DISTANCE,
        progress: Progress = unwatched,
    ) -> None:
        self.repertoire, self.kind, self.distance = repertoire, kind, distance
        self.tree = repertoire.tree(kind, distance, progress)
        self._figures = figure_shares(repertoire.matrices)

    def clusters(self, count: int) -> list[Cluster]:
        clusters: list[Cluster] = []
        for span in self.tree.cut(count):
            clusters.append(self._cluster(span, clusters))
        return clusters

    def neighbour_of(self, melody: Melody) -> int:
        """The member whose cluster the melody falls in."""
        if len(melody.notes) < FEWEST_NOTES:
            raise DoinuError("clusters-too-short", least=FEWEST_NOTES)
        matrix = shares_of(counts_of(melody.pitches, self.kind))
        return nearest(matrix, self.repertoire.matrices[self.kind], self.distance)

    def label_of(self, label: str) -> Message:
        if self.repertoire.own_folder or not label:
            return message("as-it-is", text=label)
        return message(f"origin-{label}")

    def _cluster(self, span: Span, earlier: list[Cluster]) -> Cluster:
        tunes, members = self.repertoire.members, self.tree.members(span)
        labels = Counter(filter(None, (tunes[each].label for each in members)))
        traits = traits_of(self._figures, members)
        return Cluster(
            len(earlier) + 1,
            name_from(traits, [each.name for each in earlier]),
            members,
            [tunes[each] for each in self.tree.typical_of(span)],
            traits,
            [(self.label_of(k), n / len(members)) for k, n in labels.most_common(_LABELS_SHOWN)],
        )
