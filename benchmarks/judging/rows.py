"""The rows of the table, in groups that can run alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter

import numpy as np

from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings, Method, Vary
from doinu.core.generation.variation import Variation
from doinu.core.messages import DoinuError
from doinu.core.music.melody import Melody

from .judges import judge
from .passages import longest_shared, steps_of
from .promises import (
    broken_form,
    broken_rules,
    kept,
    with_counts,
    with_edited_vocabulary,
    with_random_locks,
)
from .sets import Template, TuneSet, training_tunes
from .trial import Outcome, Trial
from .tune import Tune, longest_run, mean

NOTHING = "–"
SLIDER_SETTINGS = (0, 0.25, 0.5, 0.75, 1)
_SLIDER_TEMPLATES = 80
_EDITED_TEMPLATES = 150
_TIMED_TEMPLATES = 20
_TIMED_NOTES = range(55, 66)


@dataclass(frozen=True)
class Row:
    label: str
    real: str
    methods: Sequence[str]  # a figure for each trial
    target: str = ""


Rows = Iterator[Row]
Sweeps = list[list[Outcome]]  # for each trial, at each setting of a slider


def control(tunes: TuneSet, trials: Sequence[Trial]) -> Rows:
    half = len(tunes.templates) // 2
    real = [Tune(template.melody) for template in tunes.templates[: 2 * half]]
    families = [template.family for template in tunes.templates[: 2 * half]]
    for vary in Vary:
        verdict = str(judge(real[:half], real[half:], families, vary))
        yield Row(f"Judge of real against real, {vary}", verdict, [NOTHING] * len(trials), "≈ 50%")


def judges(tunes: TuneSet, trials: Sequence[Trial]) -> Rows:
    def verdict(outcome: Outcome, vary: Vary) -> str:
        paired = [batch.template.family for batch in outcome.batches] * 2
        return str(judge(outcome.real, outcome.varied, paired, vary))

    for vary in Vary:
        target = "≤ 65%" if tunes.from_midi else "≤ 62%"
        if vary is Vary.BOTH:
            target = "" if tunes.from_midi else "≤ 66%"
        verdicts = [verdict(trial.varying(vary), vary) for trial in trials]
        yield Row(f"Judge, {vary}", NOTHING, verdicts, target)
        counts = [_varied(trial.varying(vary)) for trial in trials]
        yield Row(f"Templates that could vary, {vary}", str(len(tunes.templates)), counts)


def _varied(outcome: Outcome) -> str:
    return with_counts(str(len(outcome.batches)), outcome.notices)


def habits(tunes: TuneSet, trials: Sequence[Trial]) -> Rows:
    real = [Tune(template.melody) for template in tunes.templates]
    near = "within 6 points"

    def row(label: str, vary: Vary, measure: Callable[[Tune], float], target: str) -> Row:
        columns = (real, *(trial.varying(vary).varied for trial in trials))
        first, *others = (f"{mean(list(map(measure, column))):.1%}" for column in columns)
        return Row(label, first, others, target)

    yield row("Ends on the tonic", Vary.MELODY, lambda tune: tune.degrees[-1] == 0, near)
    yield row("Leaps among intervals", Vary.MELODY, _leaps, near)
    yield row("Tunes that hold a note across a barline", Vary.RHYTHM, _holds_over, near)
    yield row("Notes held across a barline", Vary.RHYTHM, lambda tune: mean(tune.held_over), near)
    yield row("Tunes with five equal pitches in a row", Vary.MELODY, _drones, "≤ real")


def _leaps(tune: Tune) -> float:
    return mean(tune.leaps)


def _holds_over(tune: Tune) -> bool:
    return bool(tune.held_over.any())


def _drones(tune: Tune) -> bool:
    return longest_run(tune.pitches) >= 5


def novelty(_: TuneSet, trials: Sequence[Trial]) -> Rows:
    def row(label: str, vary: Vary, measure: Callable[[Outcome], float], target: str) -> Row:
        return Row(label, NOTHING, [f"{measure(t.varying(vary)):.1%}" for t in trials], target)

    yield row("Pitches equal to the template's", Vary.MELODY, _pitches_kept, "≤ 35%")
    yield row("Pitches equal in two variations", Vary.MELODY, _pitches_shared, "≤ 45%")
    for vary in (Vary.RHYTHM, Vary.BOTH):
        yield row(f"Durations changed, {vary}", vary, _durations_changed, "≥ 20%")


def _pitches_kept(outcome: Outcome) -> float:
    pairs = zip(outcome.real, outcome.varied, strict=True)
    return mean([mean(old.pitches == new.pitches) for old, new in pairs])


def _pitches_shared(outcome: Outcome) -> float:
    lines = ([each.melody.pitches for each in batch.variations] for batch in outcome.batches)
    return mean([mean(np.equal(pair[0], pair[1])) for pair in lines if len(pair) == 2])


def _durations_changed(outcome: Outcome) -> float:
    pairs = zip(outcome.real, outcome.varied, strict=True)
    return mean([mean(old.durations != new.durations) for old, new in pairs])


def sliders(_: TuneSet, trials: Sequence[Trial]) -> Rows:
    def sweeps(change: Callable[[GenerationSettings, float], GenerationSettings]) -> Sweeps:
        return [
            [trial.run([change(trial.settings, at)] * _SLIDER_TEMPLATES) for at in SLIDER_SETTINGS]
            if trial.settings.method is Method.NATURAL
            else []
            for trial in trials
        ]

    def row(label: str, swept: Sweeps, figure: Callable[[Outcome], str], target: str) -> Row:
        return Row(label, NOTHING, [", ".join(map(figure, s)) or NOTHING for s in swept], target)

    far = sweeps(lambda settings, at: replace(settings, distance=at))
    bold = sweeps(lambda settings, at: replace(settings, adventure=at))
    falls = "falls, from ≥ 80%"
    yield row("Distance 0 to 1: pitches kept", far, lambda o: f"{_pitches_kept(o):.0%}", falls)
    yield row("Adventure 0 to 1: bits a note", bold, _bits, "rises")
    yield row(
        "Adventure 0 to 1: leaps", bold, lambda o: f"{mean([*map(_leaps, o.varied)]):.0%}", ""
    )


def _bits(outcome: Outcome) -> str:
    return f"{mean([batch.variations[0].bits for batch in outcome.batches]):.2f}"


def promises(tunes: TuneSet, trials: Sequence[Trial]) -> Rows:
    defaults = [[trial.varying(vary) for vary in Vary] for trial in trials]
    for label, check in (("Relations and vocabularies", broken_rules), ("Form", broken_form)):
        yield Row(f"{label} kept", NOTHING, [kept(each, check) for each in defaults], "all")
    melodies = [template.melody for template in tunes.templates[:_EDITED_TEMPLATES]]
    edits = {"random locks": with_random_locks, "an edited vocabulary": with_edited_vocabulary}
    for label, edit in edits.items():
        outcomes = [
            trial.run([edit(melody, trial.settings, seed) for seed, melody in enumerate(melodies)])
            for trial in trials
        ]
        figures = [kept([outcome], broken_rules) for outcome in outcomes]
        yield Row(f"Kept with {label}", NOTHING, figures, "all")
        varied = list(map(_varied, outcomes))
        yield Row(f"Templates that could vary with {label}", str(len(melodies)), varied)


def bits(tunes: TuneSet, trials: Sequence[Trial]) -> Rows:
    """Of the real tunes, each in the style that its variations get."""
    from doinu.core.generation.appraisal import pitch_bits, suited_style
    from doinu.core.styles.style import load_style

    by_style: dict[str, list[Melody]] = {}
    for template in tunes.templates:
        name = tunes.style or suited_style(template.melody)
        by_style.setdefault(name, []).append(template.melody)
    each = [pitch_bits(melodies, load_style(name)) for name, melodies in by_style.items()]
    notes = [sum(len(melody.notes) for melody in melodies) for melodies in by_style.values()]
    styles = ", ".join(f"{name} {len(melodies)}" for name, melodies in by_style.items())
    figure = f"{np.average(each, weights=notes):.3f} ({styles})"
    figures = [figure if t.settings.method is Method.NATURAL else NOTHING for t in trials]
    yield Row("Held-out bits a note", NOTHING, figures, "≤ 1.95")


def speed(tunes: TuneSet, trials: Sequence[Trial]) -> Rows:
    timed = [each for each in tunes.templates if len(each.melody.notes) in _TIMED_NOTES]
    timed = timed[:_TIMED_TEMPLATES]
    for vary in Vary:
        figures = [_timing(timed, replace(trial.settings, vary=vary)) for trial in trials]
        label = f"Eight variations, {vary}: median and 90th percentile of {len(timed)} tunes"
        yield Row(label, NOTHING, figures, "200 ms; first 100 ms")


def _timing(templates: Sequence[Template], settings: GenerationSettings) -> str:
    def arrivals(template: Template, count: int) -> list[float]:
        start = perf_counter()
        try:
            batch = generate(template.melody, template.structure, settings, count=count, seed=1)
            return [perf_counter() - start for each in batch if isinstance(each, Variation)]
        except DoinuError:
            return []

    for template in templates:
        arrivals(template, 1)  # loads whichever style suits it
    times = [(each[0], each[-1]) for each in map(partial(arrivals, count=8), templates) if each]
    if not times:
        return NOTHING
    first, last = 1000 * np.percentile(times, (50, 90), axis=0).T
    return f"{last[0]:.0f}, {last[1]:.0f} ms; first {first[0]:.0f}, {first[1]:.0f} ms"


def passages(tunes: TuneSet, trials: Sequence[Trial]) -> Rows:
    learnt = training_tunes()
    columns = [[template.melody for template in tunes.templates]]
    columns += [[b.variations[0].melody for b in t.varying(Vary.MELODY).batches] for t in trials]
    cuts = np.cumsum([len(column) for column in columns[:-1]])
    for with_durations, what in ((False, "intervals"), (True, "intervals and durations")):
        steps = partial(steps_of, with_durations=with_durations)
        asked = [steps(melody) for column in columns for melody in column]
        notes = np.split(longest_shared(asked, map(steps, learnt)) + 1, cuts)
        real, *others = (f"{each.mean():.1f}, {np.percentile(each, 95):.0f}" for each in notes)
        label = f"Most notes shared with a training tune, by {what}: mean and 95th percentile"
        yield Row(label, real, others)


GROUPS = {
    group.__name__: group
    for group in (judges, control, habits, novelty, sliders, promises, bits, speed, passages)
}
