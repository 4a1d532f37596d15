"""`doinu analyse FOLDER`: the thesis's tables for a whole collection."""

from argparse import Namespace

from ..core.formats.folders import check_folder
from ..core.formats.keeping import prepare_folder
from ..core.messages import DoinuError
from ..core.music.choices import SKYLINE
from ..core.surveys.survey import Survey, summary, survey_folder
from ..core.surveys.tables import as_json, write_tables
from ..gui.wording import word
from .analysis_options import analysis_settings
from .console import ProgressLine, complain, print_json, printable
from .skipped import explaining_no_tunes, list_skipped


def run_survey(options: Namespace) -> int:
    if options.tune != 1:
        raise DoinuError("tune-needs-file")
    if options.bars:
        raise DoinuError("bars-need-file")
    check_folder(options.file)
    if options.out:
        prepare_folder(options.out)
    part = SKYLINE if options.part is None else options.part
    settings = analysis_settings(options)
    with explaining_no_tunes():
        survey = survey_folder(options.file, settings, ProgressLine("Tunes"), part)
    list_skipped(survey.skipped)
    written, notices = write_tables(survey, options.out, word) if options.out else ([], [])
    for notice in notices:
        complain(notice)
    if options.json:
        print_json(as_json(survey, word))
        return 0
    _print_summary(survey)
    for path in written:
        print(printable(str(path)))
    return 0


def _print_summary(survey: Survey) -> None:
    print(f"Tunes analysed: {len(survey.tunes)}. Skipped: {len(survey.skipped)}.")
    for means in summary(survey):
        if not means.with_contours:
            group = "Tunes that use contours" if means.only_contour_tunes else "All tunes"
            heading = f"{group} ({means.tunes})"
            print(f"\n{heading:32}{'coverage':>9}{'bits a note':>13}{'uncovered':>11}")
        name = "with contours" if means.with_contours else "without contours"
        print(f"  {name:30}{means.coverage:9.2%}{means.compression:13.2f}{means.uncovered:11}")
