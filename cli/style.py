"""Learn a style from a folder of tunes, or list the styles."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.formats.keeping import check_writable, move_aside
from ..core.messages import DoinuError
from ..core.styles.library import SHIPPED_STYLES
from ..core.styles.style import load_style
from ..gui.style_messages import learning_report, style_name, style_source
from ..gui.wording import word
from . import style_table
from .console import ProgressLine, complain, print_json, printable
from .options import add_json
from .skipped import explaining_no_tunes, list_skipped


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="{train,list,table}")
    train = actions.add_parser("train", help="learn a style from a folder")
    train.set_defaults(action=_train)
    train.add_argument(
        "folder", type=Path, metavar="FOLDER", help="of MusicXML, MIDI, ABC or kern files"
    )
    train.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="for `generate --style FILE`"
    )
    train.add_argument(
        "--drop-repetitive", action="store_true", help="leave out tunes full of repeated notes"
    )
    add_json(train)
    listing = actions.add_parser("list", help="the shipped styles, and those learned in the window")
    listing.set_defaults(action=_list)
    add_json(listing)
    table = actions.add_parser(
        "table", help="compare a style's n-gram models", description=style_table.__doc__
    )
    table.set_defaults(action=style_table.run)
    style_table.add_arguments(table)


def run(options: Namespace) -> int:
    options.action(options)
    return 0


def _train(options: Namespace) -> None:
    from ..core.learning.folder import learn_style, read_examples

    out: Path = options.out
    check_writable(out)
    with explaining_no_tunes():
        examples = read_examples(
            options.folder,
            drop_repetitive=options.drop_repetitive,
            progress=ProgressLine("Reading tunes"),
        )
    list_skipped(examples.skipped)
    line = ProgressLine("Learning")
    # Counting the step under way brings the line to its end.
    adapted = learn_style(out.stem, examples, lambda done, total: line(min(done + 1, total), total))
    for notice in move_aside(out):
        complain(notice)
    adapted.style.save(out)
    if options.json:
        print_json(
            {
                "file": str(out),
                "tunes": len(examples.tunes),
                "held_out": adapted.held_out,
                "bits": adapted.bits,
                "start": adapted.start,
                "start_bits": adapted.start_bits,
                "skipped": [each.as_json(word) for each in examples.skipped],
            }
        )
    else:
        print(*map(word, learning_report(adapted)), printable(str(out)), sep="\n")


def _list(options: Namespace) -> None:
    from ..gui.own_styles import own_styles  # Qt knows the user's data folder

    styles = []
    for style in (*SHIPPED_STYLES, *map(str, own_styles())):
        try:
            tunes = load_style(style).tunes
        except DoinuError as error:
            complain(error.message, about=Path(style))
            continue
        name, is_shipped = word(style_name(style)), style in SHIPPED_STYLES
        styles.append({"style": style, "name": name, "tunes": tunes, "shipped": is_shipped})
        if not options.json:
            source = word(style_source(style)) if is_shipped else "Learned in the window."
            print(printable(f"{style:15} {tunes:5} tunes  {source}"))
    if options.json:
        print_json(styles)
