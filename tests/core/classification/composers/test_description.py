import numpy as np
import pytest
from music21 import converter

from doinu.core.classification.composers.description import describe, description_of
from doinu.core.classification.composers.evidence import trait_evidence
from doinu.core.classification.composers.texture import texture_from, texture_of
from doinu.core.classification.composers.thesis import (
    GLOBAL_FEATURES,
    global_features,
    interval_matrix,
)
from doinu.core.formats.reading import Pasted, read_piece
from doinu.core.styles.corpora import corpus_folder
from doinu.gui.wording import word
from tests.scores import duet
from tests.tunes import tune


def abc(body):
    return read_piece(Pasted(f"X:1\nM:4/4\nL:1/4\nK:C\n{body}\n".encode()))


def are_alike(*pieces):
    first, second = map(describe, pieces)
    return all(map(np.array_equal, first, second))


def test_the_matrix_holds_the_share_of_each_pair_of_intervals():
    matrix = interval_matrix(texture_of(tune("C4 D4 E4 F#4 C4")))
    assert (matrix[2, 2], matrix[2, 6], matrix.sum()) == pytest.approx((2 / 3, 1 / 3, 1))


def test_intervals_follow_each_voice_though_one_moves_while_the_other_holds():
    matrix = interval_matrix(texture_of(abc("V:1\nc d e ^f|^g z3|\nV:2\nC,2 F,2|_B, z3|")))
    assert (matrix[2, 2], matrix[5, 5]) == pytest.approx((3 / 4, 1 / 4))


def test_the_global_features_are_the_thesis_s_twelve():
    found = global_features(texture_of(tune("C4 C4 C5 B4 G4 C4 D4 E4")))
    expected = [3 / 8, 4 / 8, 1 / 3, 1 / 4, 2 / 7, 1 / 2, 1 / 7, 1 / 7, 3 / 7, 1 / 7, 1 / 7, 1 / 7]
    assert dict(zip(GLOBAL_FEATURES, found, strict=True)) == pytest.approx(
        dict(zip(GLOBAL_FEATURES, expected, strict=True))
    )


@pytest.mark.parametrize(
    "other",
    [
        "V:1\nc-c _e g|c'4|\nV:2\nC G, C E|C4|",
        "V:1\nC G, C E|C4|\nV:2\nc2 ^d g|c'4|",
        "V:1\nc2 {f}^d Tg|c'4|\nV:2\nC G, C E|C4|\nV:3\nC G, C E|C4|",
        "V:1\nz4|d2 f a|d'4|\nV:2\nz4|D A, D ^F|D4|",
        "V:1\n|:c2 ^d g|c'4:|\nV:2\n|:C G, C E|C4:|",
    ],
    ids=["ties and spelling", "order of parts", "marks and doubling", "key and rests", "repeats"],
)
def test_notation_changes_nothing(other):
    assert are_alike(abc("V:1\nc2 ^d g|c'4|\nV:2\nC G, C E|C4|"), abc(other))


def test_a_transposed_piece_is_described_alike():
    pieces = (read_piece(Pasted(duet("Leaper", 0, shift=shift).encode())) for shift in (0, 5))
    assert are_alike(*pieces)


def test_a_chorale_is_described_alike_after_music21_has_made_it_midi(tmp_path):
    score = corpus_folder() / "bach" / "bwv66.6.mxl"
    converter.parse(score, forceSource=True).write("midi", tmp_path / "chorale.mid")
    assert are_alike(read_piece(score), read_piece(tmp_path / "chorale.mid"))


def test_a_passage_that_is_played_again_counts_once():
    strain = "C4 D4 E4 G4 F4 A4 B4 C5 G4 E4 F4 D4 B3 C4 "
    once, thrice = describe(tune(strain)), describe(tune(strain * 3))
    assert np.array_equal(once.counts, thrice.counts) and once.quarters == thrice.quarters == 14


def test_a_trill_that_is_played_out_leaves_only_its_start():
    trill = [(at / 8, 1 / 8, 60 + 2 * (at % 2)) for at in range(16)]
    assert len(texture_from(np.array([*trill, (2, 1, 59)])).pitches) == 3


def test_a_single_note_can_be_described():
    piece = description_of(texture_from(np.array([(0, 1, 60)])))
    assert not len(piece.traits) and np.isfinite(piece.thesis).all()


def test_every_trait_is_put_in_words_or_passed_over():
    piece = describe(read_piece(corpus_folder() / "bach" / "bwv66.6.mxl"))
    told = {
        word(each)
        for trait in piece.traits
        for each in trait_evidence(np.array([trait]), np.array([3]), np.ones(1))
    }
    assert all(text.endswith(" (3 times)") and "trait-" not in text for text in told)
    assert "Harmony: a major chord in first inversion (3 times)" in told
    assert "At the top: down a tone, 2 in a row (3 times)" in told
