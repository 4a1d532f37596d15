from dataclasses import replace

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from doinu.core.classification.clusters import reading
from doinu.core.classification.clusters.clustering import Clustering
from doinu.core.classification.clusters.distances import DISTANCES
from doinu.core.classification.clusters.matrices import Kind
from doinu.core.classification.clusters.reading import read_repertoire
from doinu.core.classification.clusters.repertoire import shipped_repertoire
from doinu.core.classification.clusters.traits import FIGURES, NOTICED_WHEN_RARE
from doinu.core.classification.clusters.tree import grow
from doinu.core.formats.reading import read_melody
from doinu.core.messages import DoinuError
from doinu.core.progress import Cancelled
from doinu.gui.wording import TEXTS, word
from tests.folders import leaping_song, save, stepping_song, two_manners


def test_every_cut_is_that_of_complete_linkage():
    matrices = np.random.default_rng(0).dirichlet(np.ones(25), 40)
    merges = linkage(matrices, "complete", "cityblock")
    tree = grow(matrices.reshape(-1, 5, 5), "manhattan")
    for count in range(1, tree.most + 1):
        labels = fcluster(merges, count, "maxclust")
        for index, span in enumerate(tree.cut(count)):
            members = tree.members(span)
            assert sorted(members) == list(np.flatnonzero(labels == labels[members[0]]))
            assert {tree.cluster_of(each, count) for each in members} == {index}
            sums = [abs(matrices[members] - matrices[each]).sum() for each in members]
            assert sums[members.index(tree.typical_of(span)[0])] == pytest.approx(min(sums))


def test_equal_tunes_make_one_cluster():
    tree = grow(np.full((5, 5, 5), 0.04), "manhattan")
    assert tree.cut(3) == [(0, 5)] and tree.suggested_count() == 1


def test_the_shipped_clusters_are_even_described_and_point_to_real_tunes():
    tunes = shipped_repertoire()
    assert set(tunes.trees) == {f"{kind} {name}" for kind in Kind for name in DISTANCES}
    clustering = Clustering(tunes)
    clusters = clustering.clusters(clustering.tree.suggested_count())
    assert max(len(each.members) for each in clusters) < len(tunes.members) / 3
    assert min(len(each.members) for each in clusters) >= 10
    for cluster in clusters[::4]:
        typical = cluster.typical[0]
        melody = read_melody(tunes.folder / typical.file, typical.number).melody
        assert melody.title == typical.title
        assert clustering.neighbour_of(melody) in cluster.members
    codes = [f"figure-{figure}{ending}" for figure in FIGURES for ending in ("", "-often")]
    assert {*codes, *(f"figure-{figure}-seldom" for figure in NOTICED_WHEN_RARE)} <= set(TEXTS)


def test_two_manners_make_two_clusters_with_their_labels(tmp_path):
    folder = two_manners(tmp_path)
    (folder / "notes.txt").write_text("no music")
    save(folder / "short.mid", "C4 D4 E4")
    tunes = read_repertoire(folder, None)
    assert [each.entry.file for each in tunes.skipped] == ["notes.txt", "short.mid"]
    clustering = Clustering(tunes, Kind.CONTOUR)
    clusters = clustering.clusters(clustering.tree.suggested_count())
    by_label = {" ".join(map(word, each.make_up)): each for each in clusters}
    assert set(by_label) == {"Leaps 100%", "Steps 100%"}
    assert "Smooth" in word(by_label["Steps 100%"].name)
    assert clustering.neighbour_of(leaping_song(99)) in by_label["Leaps 100%"].members
    assert clustering.neighbour_of(stepping_song(99)) in by_label["Steps 100%"].members


def test_the_cache_outlasts_cancelling_and_follows_the_files(tmp_path, monkeypatch):
    folder, cache, read = two_manners(tmp_path / "tunes"), tmp_path / "cache", []
    monkeypatch.setattr(reading, "read_melody", lambda *a: read.append(a) or read_melody(*a))

    def cancel(done, total):
        if done == 6:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_repertoire(folder, cache, cancel)
    Clustering(read_repertoire(folder, cache))
    assert len(read) == 13
    assert read_repertoire(folder, cache).trees and len(read) == 13

    save(folder / "Steps" / "0.mid", replace(leaping_song(50), title="Changed"))
    changed = read_repertoire(folder, cache)
    assert not changed.trees and changed.members[6].title == "Changed" and len(read) == 14
    changed.cache_file.write_bytes(changed.cache_file.read_bytes()[:50])
    assert read_repertoire(folder, cache).members == changed.members


def test_a_table_gives_the_labels_and_the_limits_are_kept(tmp_path, monkeypatch):
    table = two_manners(tmp_path) / "mine.csv"
    table.write_text("file;label\n" + "".join(f"Steps\\{n}.mid;Calm\n" for n in range(4)))
    assert [each.label for each in read_repertoire(table, None).members] == ["Calm"] * 4
    table.write_text("file;label\nSteps/0.mid;Calm\n")
    with pytest.raises(DoinuError, match="clusters-too-few"):
        read_repertoire(table, None)
    monkeypatch.setattr(reading, "MOST_TUNES", 11)
    with pytest.raises(DoinuError, match="clusters-too-many"):
        read_repertoire(tmp_path, None)
