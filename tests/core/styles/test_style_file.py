from dataclasses import replace

import numpy as np
import pytest

from doinu.core.messages import DoinuError
from doinu.core.styles.library import shipped_path
from doinu.core.styles.style import load_style


def refusal(path):
    with pytest.raises(DoinuError) as raised:
        load_style(str(path))
    return raised.value.message.code


def rewritten(path, **changes):
    with np.load(shipped_path("chorale")) as arrays, path.open("wb") as file:
        np.savez(file, **{**arrays, **changes})
    return path


def test_a_style_opens_as_it_was_saved_and_again_once_it_changes(tmp_path):
    style, path = load_style("chorale"), tmp_path / "nire estiloa"
    for name in ("Iruña", "Another name"):
        replace(style, name=name).save(path)
        assert load_style(str(path)).name == name
    assert np.array_equal(load_style(str(path)).pitch.embedding, style.pitch.embedding)
    assert load_style(str(path)).ngrams.cross_entropy == style.ngrams.cross_entropy


def test_a_file_that_is_no_sound_style_is_refused_by_name(tmp_path):
    path = tmp_path / "style"
    assert refusal(path) == "style-missing"
    assert refusal(tmp_path) == "style-unreadable"
    for contents in (b"", b"X:1\nK:C\nCDE", shipped_path("chorale").read_bytes()[:50_000]):
        path.write_bytes(contents)
        assert refusal(path) == "style-damaged"
    assert refusal(rewritten(path, version=2)) == "style-too-new"
    assert refusal(rewritten(path, **{"pitch.hidden": np.zeros(3)})) == "style-damaged"
    assert refusal(rewritten(path, name=np.array([{}], dtype=object))) == "style-damaged"
