"""Note input: the caret, and the duration and accidental that the next note will have.

Outside note input, the same keys change what is selected.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QObject

from ...core.editing import notes, pitches
from ...core.editing.edit import Edit
from ...core.editing.places import place_at, places_of, tuplet_at
from ...core.music.melody import Melody
from ...core.music.pitch import Pitch
from ...core.music.spelling import spell
from ...core.notation.values import SHORTEST, value_of
from ..document import Document
from ..watched import Watched
from .editor import Editor

DOTTED = Fraction(3, 2)
PitchAt = Callable[[Melody, Fraction], Pitch | None]


class NoteEntry(QObject):
    def __init__(self, document: Document, editor: Editor) -> None:
        super().__init__(editor)
        self._document, self._editor = document, editor
        self.duration = Watched(Fraction(1))  # as written, whatever tuplet it is in
        self.accidental = Watched[int | None](None)
        document.caret.watch_part(lambda caret: caret is None, lambda _: self.accidental.set(None))

    @property
    def is_on(self) -> bool:
        return self._document.caret.value is not None

    def start(self) -> None:
        """At the selection, or else after the last note, where nothing is written over."""
        if self.is_on:
            return
        melody, time = self._editor.melody, self._editor.time
        if time is None:
            time = melody.event_times[melody.note_places[-1] + 1 if melody.notes else 0]
        elif melody.events[self._editor.places[0]].pitch:
            self.duration.set(self.selected_duration() or self.duration.value)
        self._document.current.set(self._editor.template)
        self._document.is_editing.set(True)
        self._document.caret.set(time)
        self._editor.moved.emit()

    def stop(self) -> None:
        self._document.caret.set(None)

    def toggle(self) -> None:
        (self.stop if self.is_on else self.start)()

    def selected_duration(self) -> Fraction | None:
        """The written value of the first selected event, unless it takes a tie."""
        if not (places := self._editor.places):
            return None
        melody = self._editor.melody
        tuplet = tuplet_at(melody, melody.event_times[places[0]])
        written = melody.events[places[0]].duration / (tuplet.ratio if tuplet else 1)
        return written if value_of(written) else None

    def move_caret(self, events: int) -> None:
        """Onto an event, which the keys that change a pitch then act on."""
        melody = self._editor.melody
        place = min(max(place_at(melody, self._time) + events, 0), len(melody.events))
        self._document.caret.set(melody.event_times[place])
        self._document.select_places(self._editor.template, [min(place, len(melody.events) - 1)])
        self._editor.moved.emit()

    def enter_letter(self, letter: str, *, insert: bool = False) -> None:
        self._enter(partial(pitches.nearest_pitch, letter=letter), insert=insert)

    def enter_on_step(self, time: Fraction, staff_step: int) -> None:
        self._document.caret.set(time)
        self._enter(partial(pitches.pitch_on_step, staff_step=staff_step))

    def enter_played(self, midi: int, *, sounds: bool) -> None:
        self.accidental.set(None)
        self._enter(lambda melody, time: spell(midi, melody.key_at(time)), sounds=sounds)

    def insert(self) -> None:
        """Another like the selected event, to be changed afterwards."""
        melody, places = self._editor.melody, self._editor.places
        pitch = melody.events[places[0]].pitch if places else None
        self._enter(lambda *_: pitch, insert=True)

    def rest(self) -> None:
        if self.is_on:
            self._enter(lambda *_: None)
        else:
            self.delete()

    def delete(self) -> None:
        self._editor.attempt(self.tr("Delete"), partial(notes.as_rests, ids=self._editor.ids))

    def remove(self) -> None:
        remove = partial(notes.removed, ids=self._editor.ids)
        self._editor.attempt(self.tr("Delete and Close the Gap"), remove, caret=_start_of_focus)

    def delete_backward(self) -> None:
        """In note input, what lies before the caret."""
        melody = self._editor.melody
        if not self.is_on:
            self.delete()
        elif (place := place_at(melody, self._time) - 1) >= 0:
            silence = partial(notes.as_rests, ids=[melody.events[place].id])
            self._editor.attempt(self.tr("Delete"), silence, caret=_start_of_focus)

    def set_duration(self, duration: Fraction) -> None:
        self.duration.set(duration)
        if not self.is_on and self._editor.places:
            retime = partial(notes.with_duration, ids=self._editor.ids, duration=duration)
            self._editor.attempt(self.tr("Change Duration"), retime)

    def dot(self) -> None:
        if not self.is_on:
            self._editor.attempt(self.tr("Dot"), partial(notes.dotted, ids=self._editor.ids))
        elif (value := value_of(self.duration.value)) and value.base > SHORTEST:
            self.duration.set(value.base if value.dots else value.base * DOTTED)

    def tie(self) -> None:
        """In note input, the note before the caret goes on for the chosen duration."""
        melody = self._editor.melody
        place = place_at(melody, self._time) - 1
        if self.is_on and place >= 0 and (note := melody.events[place]).pitch:
            longer = partial(notes.lengthened, event_id=note.id, duration=self.duration.value)
            self._editor.attempt(self.tr("Tie"), longer, caret=end_of_focus)
        else:
            self._editor.attempt(self.tr("Tie"), partial(notes.tied, ids=self._editor.ids))

    def triplet(self) -> None:
        """In note input, three notes will take the time of the chosen duration."""
        time, duration, step = self._time, self.duration.value, self.tr("Triplet")

        def empty_triplet(melody: Melody) -> Edit:
            room = notes.entered(melody, time, None, duration)
            return replace(notes.as_triplet(room.melody, room.focus[0]), recipe=None)

        if not self.is_on:
            self._editor.attempt(step, partial(notes.as_triplet, event_id=self._editor.ids[0]))
        elif self._editor.attempt(step, empty_triplet, caret=_start_of_focus):
            self.duration.set(duration / 2)

    def set_accidental(self, alter: int) -> None:
        if self.is_on:
            self.accidental.set(None if self.accidental.value == alter else alter)
        else:
            change = partial(pitches.with_accidental, ids=self._editor.ids, alter=alter)
            self._editor.attempt(self.tr("Change Accidental"), change, sounds=True)

    def add_bar(self, *, at_end: bool) -> None:
        time = self._editor.melody.end if at_end else self._time
        add = partial(notes.with_bars_added, time=time, count=1)
        caret = None if at_end else _start_of_focus
        self._editor.attempt(self.tr("Add a Bar"), add, carries=False, caret=caret)

    @property
    def _time(self) -> Fraction:
        time = self._editor.time
        return self._editor.melody.end if time is None else time

    def _enter(self, pitch_at: PitchAt, *, insert: bool = False, sounds: bool = True) -> None:
        self.start()
        time, alter = self._time, self.accidental.value

        def enter(melody: Melody) -> Edit:
            pitch = pitch_at(melody, time)
            if pitch and alter is not None:
                pitch = Pitch.written(pitch.letter, alter, pitch.octave)
            return notes.entered(melody, time, pitch, self.duration.value, insert=insert)

        step = self.tr("Insert Note") if insert else self.tr("Enter Note")
        self._editor.attempt(step, enter, sounds=sounds, caret=end_of_focus)
        self.accidental.set(None)


def end_of_focus(edit: Edit) -> Fraction:
    places = places_of(edit.melody, edit.focus)
    return edit.melody.event_times[places[-1] + 1 if places else -1]


def _start_of_focus(edit: Edit) -> Fraction:
    places = places_of(edit.melody, edit.focus)
    return edit.melody.event_times[places[0] if places else -1]
