"""Seeded states of a window in which every field of a project gets used."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from doinu.core.analysis.decisions import Decisions, Pin, Rejection
from doinu.core.analysis.settings import AnalysisSettings, Covering
from doinu.core.analysis.structure import Pattern, Structure
from doinu.core.generation.settings import GenerationSettings, Method, Vary
from doinu.core.generation.thesis_settings import MelodicStructure, ThesisSettings
from doinu.core.generation.variation import Variation
from doinu.core.messages import message
from doinu.core.music.form import Form, Leg, Sign, SignKind
from doinu.core.music.key import Key, Mode
from doinu.core.music.meter import Meter
from doinu.core.music.note import ChordSymbol, Grace, Marks, Ornament, Syllable
from doinu.core.music.pitch import Pitch
from doinu.core.music.timeline import Change
from doinu.gui.state import Batch, Order, State, Take, Template
from tests.random_melodies import ODD, USUAL, random_melody

TEXTS = ("", "Iruñeko", 'a "b" \\ {c}', "<b>&amp;", "two\nlines\u2028", "歌 🎵", "caf\udce9")
VIEWPOINTS = ("pitch", "int", "intpc", "5pc+d3pc", "3pc")


def random_state(seed):
    random = Random(seed)
    first = _template(random)
    state = State(first)
    kept = _takes(random, first, 0)
    if random.random() < 0.5:
        state = state.edited(replace(first.melody, events=first.melody.events[:-1], form=Form()))
    elif random.random() < 0.5:
        state = State(_template(random))
    latest = _takes(random, state.template, len(kept))
    notices = (message("fewer-variations", found=1, asked=8),) * random.randint(0, 1)
    batch = Batch(object(), random.randrange(2**31), random.choice(TEXTS), latest, notices)
    batch = _maybe(random, batch)
    takes = kept + (latest if batch else ())
    ids = [note.id for note in state.template.melody.notes]
    passages, depth = (tuple(ids[:3]), tuple(ids[4:7])), random.randint(0, 2)
    pin = Pin("Leloa", random.choice(VIEWPOINTS), passages, _maybe(random, 3), depth)
    return replace(
        state,
        analysis=AnalysisSettings(
            random.uniform(0, 50),
            random.randint(1, 200),
            tuple(_some(random, (*VIEWPOINTS, "dur"))),
            random.randint(2, 9),
            random.randint(1, 6),
            random.choice(list(Covering)),
        ),
        decisions=Decisions((pin,), (Rejection("R1", "dur", passages, depth),)),
        generation=_settings(random, []),
        count=random.randint(1, 24),
        fixed_seed=random.choice((None, 0, 2**31 - 1)),
        batch=batch,
        kept=tuple(take for take in takes if take in kept or random.random() < 0.5),
        names={take: random.choice(TEXTS) for take in _some(random, takes)},
        locks={each: frozenset(_some(random, ids)) for each in (state.template, *takes[::2])},
        order=random.choice(list(Order)),
        kept_only=random.random() < 0.5,
    )


def _maybe(random, value):
    return value if random.random() < 0.7 else None


def _some(random, values):
    return [value for value in values if random.random() < 0.5]


def _flag(random):
    return random.random() < 0.5


def _key(random):
    return Key.of_signature(random.randint(-7, 7), random.choice(list(Mode)))


def _template(random):
    plain = random_melody(random.randrange(10**6), USUAL + ODD, length=10)
    time, length = plain.event_times[3], plain.end - plain.start
    signs = tuple(Sign(time, kind, (1, 2)[: random.randint(0, 2)]) for kind in SignKind)
    melody = replace(
        plain,
        events=tuple(_decorated(random, event) for event in plain.events),
        keys=(*plain.keys, Change(time, _key(random), _flag(random))),
        meters=(*plain.meters, Change(time, Meter(5, 8, (3, 2)), _flag(random))),
        tempos=(*plain.tempos, Change(time, random.uniform(30, 200))),
        phrases_guessed=_flag(random),
        title=random.choice(TEXTS),
        credit=random.choice(TEXTS),
    )
    if random.random() < 0.2:
        melody = replace(melody, form=Form(signs, (Leg(plain.start, plain.start, length),)))
    warning = message("entry-skipped", entry="a", reason=message("uneven-bars", count=2))
    return Template(
        melody,
        (warning,) * random.randint(0, 1),
        credit=random.choice(TEXTS),
        last_number=random.randint(0, 9),
        source_name=random.choice(TEXTS),
    )


def _decorated(random, event):
    grace = Grace(Pitch.written("B", random.randint(-2, 2), 4), Fraction(1, 4), _flag(random))
    bass, text = _maybe(random, 0), _maybe(random, "m7")
    chord = ChordSymbol(random.randint(-8, 12), "minor", bass, text, event.duration / 2)
    ornaments = tuple(_some(random, Ornament))
    marks = Marks((grace,), ornaments, (chord,), _flag(random), _flag(random), _flag(random))
    syllable = Syllable(random.choice(TEXTS), _flag(random), _flag(random))
    if not event.pitch or _flag(random):
        return event
    lyrics = tuple(_maybe(random, syllable) for _ in range(random.randint(0, 2)))
    return replace(event, marks=marks, lyrics=lyrics, ends_phrase=_flag(random))


def _settings(random, ids):
    return GenerationSettings(
        vary=random.choice(list(Vary)),
        method=random.choice(list(Method)),
        style=random.choice((None, "chorale", "/styles/Nire doinuak.doinustyle")),
        pitches=_maybe(random, frozenset(_some(random, range(60, 64)))),
        durations=_maybe(random, frozenset(_some(random, (Fraction(1, 3), Fraction(2))))),
        locked=frozenset(_some(random, ids)),
        selection=_maybe(random, frozenset(_some(random, ids))) if ids else None,
        distance=random.random(),
        adventure=random.random(),
        singer_range=_maybe(random, (48, 72)),
        largest_leap=_maybe(random, 7),
        key=_maybe(random, _key(random)),
        thesis=ThesisSettings("5pc", 2, 4, random.choice(list(MelodicStructure))),
    )


def _takes(random, template, last_number):
    melody, takes = template.melody, []
    for number in range(1, random.randint(1, 3)):
        child = Pattern("A.1", "int", 1.5, ((0, 2), (4, 6)))
        steering = _flag(random), _maybe(random, 0), _flag(random)
        parent = Pattern("A", "3pc", random.uniform(0, 40), ((0, 3), (4, 7)), (child,), *steering)
        rhythmic = (Pattern("R1", "dur", 10, ((1, 3), (5, 7))),)
        first = replace(melody.events[0], pitch=Pitch.written("F", 1, random.randint(0, 8)))
        variation = Variation(
            replace(melody, events=(first, *melody.events[1:])),
            random.randrange(10**6),
            _settings(random, [note.id for note in melody.notes]),
            number,
            (0,),
            tuple(random.uniform(0, 9) for _ in melody.notes),
            {
                name: ((0, 4.5), (17, random.random()))
                for name in _some(random, ("pitch", "duration"))
            },
        )
        takes.append(
            Take(variation, Structure((parent,), rhythmic), template, last_number + number)
        )
    return tuple(takes)
