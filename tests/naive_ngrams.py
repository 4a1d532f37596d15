"""An n-gram model written the slow and obvious way, to check the fast ones against."""

from collections import Counter, defaultdict
from math import log2
from random import Random

from tests.tunes import tune


def small_corpus():
    """Twenty seeded tunes, with a duplicate, a single note and a pitch that only one has."""
    random = Random(1)
    names = ["C4", "D4", "E4", "F4", "G4", "A4", "C5"]

    def text():
        place, notes = random.randrange(7), []
        for _ in range(random.randint(3, 30)):
            place = (place + random.choice((-2, -1, -1, 0, 1, 1))) % 7
            notes.append(f"{names[place]}:{random.choice(('1', '1', '1/2', '1/2', '3/2', '2'))}")
        return " ".join(notes)

    tunes = [tune(text()) for _ in range(17)]
    return [*tunes, tunes[0], tune("E4"), tune("C4 F#5:1/3 r C4")]


def attributes(melody, viewpoint):
    if viewpoint.attribute == "pitch":
        return melody.pitches
    return [int(duration * 10_080) for duration in melody.durations]


class NaiveModel:
    def __init__(self, melodies, viewpoint, order):
        self.viewpoint, self.order = viewpoint, order
        self.followers = defaultdict(Counter)
        for melody in melodies:
            for contexts, value in self.steps(attributes(melody, viewpoint)):
                for context in contexts:
                    self.followers[context][value] += 1

    def steps(self, line):
        past = ("start",) * self.order
        for value in self.viewpoint.sequence(line).tolist():
            yield [past[len(past) - length :] for length in range(self.order)], value
            past += (value,)

    def bits(self, line, events):
        """For each note that has a value, by the thesis's equation 2."""
        bits = []
        for previous, (contexts, value) in zip(line, self.steps(line), strict=False):
            probability = 1 / 128
            for context in contexts:
                if seen := self.followers[context]:
                    probability = (seen[value] + len(seen) * probability) / (
                        seen.total() + len(seen)
                    )
            rivals = sum(self.viewpoint.value(previous, event) == value for event in events)
            bits.append(-log2(probability / rivals))
        return bits
