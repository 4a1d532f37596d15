"""Measure a classifier on labelled data, or run one of the thesis's studies."""

from argparse import REMAINDER, ArgumentParser, Namespace

from .console import run_module

STUDIES = {
    "families": "tune families, leaving one tune out",
    "composers": "composers, in folds that keep each work together",
    "table": "the pairwise classifiers, on ARFF or CSV tables",
    "clusters": "cluster a folder, generate in each cluster's style, and classify back",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "studies (each has its own --help):\n" + "\n".join(
        f"  {name:12}{summary}" for name, summary in STUDIES.items()
    )
    parser.add_argument("study", choices=STUDIES)
    parser.add_argument("arguments", nargs=REMAINDER, metavar="...", help="of that study")


def run(options: Namespace) -> int:
    study = options.study
    return run_module(f".evaluations.{study}", f"doinu evaluate {study}", options.arguments)
