import json

import pytest

from doinu.core.formats.reading import read_melody
from doinu.core.generation.thesis.labels import note_labels
from doinu.resources import RESOURCES

EXAMPLE = RESOURCES / "examples" / "zortziko-txikia.musicxml"


def test_the_table_reads_the_same_as_text_and_as_json(doinu):
    table = json.loads(doinu("style", "table", "--json")[1])
    assert list(table["bits"]) == ["pitch", "int", "intpc", "5pc", "3pc", "dur"]
    assert table["best"]["viewpoint"] in ("pitch", "int")
    status, out, _ = doinu("style", "table", "european-song")
    rows = [line.split() for line in out.splitlines()]
    assert status == 0
    assert ["int", *(f"{bits:.2f}" for bits in table["bits"]["int"])] in rows


def test_the_table_of_a_file_that_is_no_style_is_one_complaint(doinu):
    status, out, err = doinu("style", "table", EXAMPLE)
    assert (status, out, err.count("\n")) == (1, "", 1)


@pytest.mark.parametrize("method", ["hill-climb", "random-walk"])
def test_generate_takes_a_model_and_note_labels(doinu, tmp_path, method):
    options = f"--method {method} --vary both --count 1 --seed 1 --structure labels"
    models = "--model-viewpoint pitch --order 2 --rhythm-order 4"
    status, _, _ = doinu("generate", EXAMPLE, "--out", tmp_path, *f"{options} {models}".split())
    template, varied = (read_melody(path).melody for path in (EXAMPLE, *tmp_path.iterdir()))
    assert (status, varied.end) == (0, template.end)
    assert varied.pitches != template.pitches
    assert varied.durations != template.durations
    assert note_labels(varied.pitches, reduced=False) == note_labels(
        template.pitches, reduced=False
    )


def test_covering_by_length_prefers_a_long_contour_to_the_exact_repeat_in_it(doinu, tmp_path):
    path = tmp_path / "contour.abc"
    path.write_text("X:1\nL:1/4\nK:C\nC^FD_BEc^CA Bcde | C^FD_BEc^CA ceg^a\n")

    def first_pattern(covering):
        out = doinu("analyse", path, "--json", "--threshold", "3", "--covering", covering)[1]
        pattern = json.loads(out)["melodic"][0]
        return pattern["viewpoint"], pattern["occurrences"]

    assert first_pattern("interest") == ("pitch", [[0, 8], [12, 20]])
    assert first_pattern("length") == ("3pc", [[0, 12], [12, 24]])
