import json
from dataclasses import replace

import numpy as np
from sklearn.datasets import make_blobs

from doinu.cli.main import main
from doinu.core.classification.pairwise import comparison
from doinu.core.classification.pairwise.catalogue import BASE_CLASSIFIERS, pairwise
from doinu.core.classification.pairwise.comparison import Study, encoded, tally
from doinu.core.classification.pairwise.names import METHODS
from doinu.core.classification.pairwise.table import Table

X, Y = make_blobs(90, centers=3, cluster_std=4, random_state=0)
TABLE = Table("blobs", "class", ("a", "b", "c"), Y, X, X[:, :1].round() % 3)
HELD_OUT = np.arange(90) >= 50


def test_sharing_subproblems_gives_what_each_method_gives_alone():
    study, rows = Study(("nb", "jrip")), encoded(TABLE, ~HELD_OUT)
    shared = tally(TABLE, study, HELD_OUT)
    bases = [BASE_CLASSIFIERS[name]() for name in study.bases]
    for name in METHODS:
        alone = pairwise(name, "nb")
        if name != "ovo":
            alone.set_params(estimators=bases)
        alone.fit(rows[~HELD_OUT], Y[~HELD_OUT])
        assert shared.right[name] == (alone.predict(rows[HELD_OUT]) == Y[HELD_OUT]).sum()
        assert shared.subproblems[name] == alone.count_subproblems(rows[HELD_OUT]).sum()


def test_held_out_rows_have_no_say_in_how_rows_are_encoded():
    table = replace(TABLE, numeric=X.copy(), nominal=TABLE.nominal.copy())
    table.numeric[0] = table.nominal[1] = np.nan
    before = encoded(table, ~HELD_OUT)
    table.numeric[HELD_OUT], table.nominal[HELD_OUT] = 1e6, 7
    np.testing.assert_equal(encoded(table, ~HELD_OUT)[~HELD_OUT], before[~HELD_OUT])


def test_the_command_compares_a_folder_and_resumes(tmp_path, capsys, monkeypatch):
    for name, labels in (("real.csv", Y), ("shuffled.csv", np.sort(Y))):
        np.savetxt(tmp_path / name, np.c_[X + 9 * Y[:, None], labels], delimiter=";")
    command = ["evaluate", "table", str(tmp_path), "--folds", "2", "--classifiers", "nb"]
    command += ["--keep", str(tmp_path / "kept")]
    assert main([*command, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    real, shuffled = found["tables"]
    assert min(real["accuracy"].values()) > 0.7 > 0.5 > max(shuffled["accuracy"].values())
    assert real["subproblems"]["pseudovo"] < real["subproblems"]["dynovo"] == 3
    assert len(found["tests"]["pairs"]) == 15

    monkeypatch.delattr(comparison, "tally")
    assert main(command) == 0
    text = capsys.readouterr().out
    assert f"{100 * found['accuracy']['pseudovo']:.2f}" in text
    assert "Iman-Davenport" in text
