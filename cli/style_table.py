"""Show the leave-one-out cross-entropy of a style's n-gram models, in bits a note."""

from argparse import ArgumentParser, Namespace

from ..core.styles.library import SHIPPED_STYLES
from ..core.styles.ngram import ORDERS, best_model
from ..core.styles.style import load_style
from .console import print_json, printable
from .options import add_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "style",
        nargs="?",
        default=SHIPPED_STYLES[0],
        metavar="NAME_OR_FILE",
        help=f"{', '.join(SHIPPED_STYLES)} or a learned style (default: %(default)s)",
    )
    add_json(parser)


def run(options: Namespace) -> int:
    style = load_style(options.style)
    table = style.ngrams.cross_entropy
    viewpoint, order = best_model(table)
    if options.json:
        print_json(
            {
                "style": style.name,
                "tunes": style.tunes,
                "orders": list(ORDERS),
                "bits": table,
                "best": {"viewpoint": viewpoint, "order": order},
            }
        )
        return 0
    print(f"{printable(style.name)}: bits a note, leaving out each of {style.tunes} tunes in turn")
    print(f"{'Order':8}" + "".join(f"{each:7}" for each in ORDERS))
    for name, row in table.items():
        print(f"{name:8}" + "".join(f"{bits:7.2f}" for bits in row))
    print(f"The melodic model that fits best: --model-viewpoint {viewpoint} --order {order}")
    return 0
