"""One method's variations of one set of templates, made when a row first asks for them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings, Method, Vary
from doinu.core.generation.variation import Variation
from doinu.core.messages import DoinuError, Message
from doinu.core.parallel import in_parallel

from .sets import Template, TuneSet
from .tune import Tune


@dataclass(frozen=True)
class Batch:
    template: Template
    variations: Sequence[Variation]


@dataclass(frozen=True)
class Outcome:
    batches: Sequence[Batch]  # of the templates that could vary
    notices: Counter[str]  # the codes of refusals, and of parts that were left as they were

    @cached_property
    def real(self) -> list[Tune]:
        return [Tune(batch.template.melody) for batch in self.batches]

    @cached_property
    def varied(self) -> list[Tune]:
        """The first variation of each template."""
        return [Tune(batch.variations[0].melody) for batch in self.batches]


class Trial:
    def __init__(self, tunes: TuneSet, method: Method) -> None:
        self.tunes = tunes
        self.settings = GenerationSettings(method=method, style=tunes.style)
        self._outcomes: dict[Vary, Outcome] = {}

    def varying(self, vary: Vary) -> Outcome:
        """With default settings. Melodies come in pairs, to be compared with each other."""
        if vary not in self._outcomes:
            settings = [replace(self.settings, vary=vary)] * len(self.tunes.templates)
            self._outcomes[vary] = self.run(settings, count=2 if vary is Vary.MELODY else 1)
        return self._outcomes[vary]

    def run(self, settings: Sequence[GenerationSettings], count: int = 1) -> Outcome:
        """Varies as many templates as there are settings, each with its own."""
        asked = list(zip(self.tunes.templates, settings, strict=False))
        calls = [(*pair, count, seed) for seed, pair in enumerate(asked)]
        batches, notices = [], Counter[str]()
        for (template, _), made in zip(asked, in_parallel(_attempt, calls), strict=True):
            notices.update(each.code for each in made if isinstance(each, Message))
            if variations := [each for each in made if isinstance(each, Variation)]:
                batches.append(Batch(template, variations))
        if not batches:
            raise SystemExit(f"No template could vary: {', '.join(notices)}")
        return Outcome(batches, notices)


def _attempt(
    template: Template, settings: GenerationSettings, count: int, seed: int
) -> list[Variation | Message]:
    try:
        return list(generate(template.melody, template.structure, settings, count=count, seed=seed))
    except DoinuError as error:
        return [error.message]
