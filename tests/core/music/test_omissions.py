import pytest

from doinu.core.music.extraction import melody_of
from doinu.gui.wording import word
from tests.written import abc, piece


def said(content):
    return [word(warning) for warning in melody_of(piece(content)).warnings]


def test_what_a_melody_keeps_gets_no_warning():
    assert said(abc('|:"Am"{d}(A.B) Tc!fine!Hd|1e4:|2f4!D.C.!|', header="Q:1/4=90\n")) == []


def test_everything_that_is_left_out_shares_one_sentence():
    assert said(abc('!p!C!f!D "^slowly"uE vF|')) == [
        "Left out of the melody: dynamics; some marks on how to play; text that is not sung."
    ]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (abc("C4{D}|"), "grace notes"),
        (abc("~C4|"), "how to play"),
        (abc("C4!fine!|D4!D.C.!|E4|"), "never reach"),
        ("**kern\t**dynam\n*M4/4\t*\n*C:\t*\n1c\tp\n*-\t*-\n", "dynamics"),
        ("**kern\t**mxhm\n*M4/4\t*\n*C:\t*\n1c\tC major\n*-\t*-\n", "chord symbols"),
        ("**kern\n*M4/4\n*C:\n1c\n8dq\n*-\n", "grace notes"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_what_is_left_out_is_named(content, named):
    (sentence,) = said(content)
    assert named in sentence
