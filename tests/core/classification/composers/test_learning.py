from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from doinu.core.classification.composers import examples as reading
from doinu.core.classification.composers.calibration import blend_of, softmax
from doinu.core.classification.composers.examples import Examples, read_examples
from doinu.core.classification.composers.judge import Judge
from doinu.core.classification.composers.knowledge import learn, shipped_knowledge, trial_of
from doinu.core.classification.composers.method import Method
from doinu.core.classification.composers.trial import Trial, folds_of
from doinu.core.formats.reading import Pasted, read_melody, read_piece
from doinu.core.messages import DoinuError
from doinu.core.progress import Cancelled
from doinu.core.styles.corpora import corpus_folder
from doinu.resources import RESOURCES
from tests.scores import MANNERS, collection, duet
from tests.shared_data import shared


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return read_examples(collection(tmp_path_factory.mktemp("duets")), None)


def piece(manner, bars=16):
    return read_piece(Pasted(duet(manner, "new", bars).encode()))


def test_folds_keep_works_together_and_spread_each_class():
    works = np.repeat(np.arange(30), 3)
    folds = list(folds_of(works % 3, works))
    assert (np.sum(folds, axis=0) == 1).all()
    for fold in folds:
        assert not set(works[fold]) & set(works[~fold]) and set(works[fold] % 3) == {0, 1, 2}


def test_a_trial_s_figures():
    shares = np.array([[0.95, 0.05], [0.95, 0.05], [0.95, 0.05], [0.95, 0.05]])
    trial = Trial(("a", "b"), np.array([0, 0, 0, 1]), np.arange(4), shares)
    figures = trial.accuracy, trial.balanced_accuracy, trial.calibration_error
    assert figures == pytest.approx((0.75, 0.5, 0.2))
    assert trial.confusion.tolist() == [[3, 0], [1, 0]] and trial.untestable == ["b"]


def test_calibration_recovers_how_sharp_the_scores_really_are():
    chance = np.random.default_rng(0)
    scores = chance.normal(size=(3000, 4))
    labels = (softmax(2 * scores).cumsum(axis=1) < chance.random((3000, 1))).sum(axis=1)
    weights, _ = blend_of(scores[..., None], labels, np.ones(3000), np.eye(1))
    assert weights[0] == pytest.approx(2, abs=0.15)


def test_a_few_pieces_teach_every_kind_of_method(examples):
    knowledge = learn(examples)
    methods = Method(), Method("matrix"), Method("global", "nb", "ovo")
    for method, manner in product(methods, MANNERS):
        judge = Judge(knowledge, method)
        verdict = judge.verdict(piece(manner))
        assert verdict.composer == manner and verdict.evidence and not verdict.is_known
        assert sum(verdict.probabilities.values()) == pytest.approx(1)
        assert judge.trial.accuracy == 1


def test_a_held_out_piece_s_label_cannot_reach_its_own_answer(examples):
    first, *others = examples.pieces
    relabelled = replace(examples, pieces=[first._replace(label="Stepper"), *others])
    trial, _ = trial_of(relabelled)
    assert trial.classes[trial.predictions[0]] == first.label == "Leaper"


def test_a_class_of_one_piece_is_learned_but_counts_as_a_miss(examples):
    knowledge = learn(Examples(examples.pieces[:5]))
    assert knowledge.trial.untestable == ["Stepper"] and knowledge.trial.accuracy == 0.8
    assert Judge(knowledge).verdict(piece("Stepper")).probabilities.keys() == MANNERS.keys()


def test_copies_of_a_piece_stay_in_one_fold(examples):
    copied = Examples([*examples.pieces, examples.pieces[0]._replace(name="copy", work="other")])
    assert copied.works[0] == copied.works[-1] and len(set(copied.works)) == 8


def test_the_names_of_files_have_no_say_in_the_folds(examples, tmp_path):
    for path in list(collection(tmp_path).glob("*/*.abc")):
        path.rename(path.with_stem(str(9 - int(path.stem))))
    renamed = read_examples(tmp_path, None).works.reshape(2, -1)
    assert renamed[:, ::-1].ravel().tolist() == examples.works.tolist()


def test_the_cache_spares_reading_and_survives_damage(tmp_path, monkeypatch):
    folder, cache = collection(tmp_path / "duets", 2), tmp_path / "cache"
    first = learn(read_examples(folder, cache), cache)
    with monkeypatch.context() as patch:
        patch.delattr(reading, "read_piece")
        again = read_examples(folder, cache)
    assert not again.skipped
    assert np.array_equal(learn(again, cache).trial.probabilities, first.trial.probabilities)
    for file in cache.iterdir():
        file.write_bytes(file.read_bytes()[:200])
    assert learn(read_examples(folder, cache), cache).trial.accuracy == first.trial.accuracy
    (folder / "Leaper" / "0.abc").write_text(duet("Leaper", "changed"))
    assert read_examples(folder, cache).fingerprint != again.fingerprint


def test_each_tune_of_a_file_is_an_example_and_one_class_is_refused(tmp_path):
    book = duet("Leaper", 0, 2), "X:2\nT:Empty\nK:C\n", duet("Leaper", 1, 2)
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "book.abc").write_text("\n".join(book))
    with pytest.raises(DoinuError, match="composers-too-few"):
        read_examples(tmp_path, None)
    found = read_examples(collection(tmp_path, 1), None)
    assert [each.name for each in found.pieces[:2]] == ["a/book.abc", "a/book.abc#3"]
    assert [each.entry.tune for each in found.skipped] == [2]


def test_learning_can_be_cancelled(examples):
    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        learn(examples, progress=cancel)


def test_the_shipped_model_names_nobody_for_a_folk_tune_or_a_few_bars():
    judge = Judge(shipped_knowledge())
    tunes = [read_melody(path).melody for path in (RESOURCES / "examples").glob("*.musicxml")]
    assert {judge.verdict(each).doubt.code for each in tunes} == {"doubt-one-line"}
    few_bars = judge.verdict(piece("Stepper", bars=4))
    assert few_bars.doubt.code == "doubt-short" and few_bars.composer is None


def test_the_shipped_model_knows_chopin_in_another_edition():
    mazurka = read_piece(corpus_folder() / "chopin" / "mazurka06-2.krn")
    assert Judge(shipped_knowledge()).verdict(mazurka).composer == "Chopin"


def test_the_shipped_model_was_built_from_today_s_features():
    song = read_piece(shared("data/composers/beethoven/1-bitten_lc5115311.mxl"))
    verdict = Judge(shipped_knowledge()).verdict(song)
    assert verdict.is_known and verdict.probabilities["Beethoven"] > 0.95
