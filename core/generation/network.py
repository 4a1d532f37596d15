"""Backtracking search over rules on three variables, kept arc consistent.

A domain is a bit mask over a variable's value indexes. Every relation and sum takes this form:
(previous pitch, pitch, their interval), or (onset, duration, next onset).
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..messages import Message

Triple = tuple[int, int, int]
ANY_VALUE = -1  # every bit set


class Table:
    """The triples of value indexes that a rule allows."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._rows: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for first, second, third in triples:
            self._rows[1 << first].append((1 << second, 1 << third))
        self._answers: dict[Triple, Triple] = {}

    def supported(self, domains: Triple) -> Triple:
        """What is left of three domains once values that no triple uses are gone."""
        if domains not in self._answers:
            firsts = seconds = thirds = 0
            for first, row in self._rows.items():
                if first & domains[0]:
                    for second, third in row:
                        if second & domains[1] and third & domains[2]:
                            firsts |= first
                            seconds |= second
                            thirds |= third
            self._answers[domains] = firsts, seconds, thirds
        return self._answers[domains]


@dataclass(frozen=True, eq=False)
class Rule:
    variables: Triple
    table: Table
    complaint: Message  # said when this rule cannot be met


@dataclass(frozen=True, eq=False)
class Check:
    """A test of many variables, made on the domains once the last of them has its value."""

    holds: Callable[[Sequence[int]], bool]
    complaint: Message


class SearchAbandoned(Exception):
    """Too many dead ends: solutions may remain, but they are too rare to look for."""


def indexes(domain: int) -> list[int]:
    return [index for index in range(domain.bit_length()) if domain >> index & 1]


class Network:
    def __init__(self, domains: list[int], rules: Sequence[Rule]) -> None:
        self._rules = rules
        self._rules_on: list[list[Rule]] = [[] for _ in domains]
        for rule in rules:
            for variable in set(rule.variables):
                self._rules_on[variable].append(rule)
        self._failures: Counter[Rule | Check] = Counter()
        self.domains = domains
        self.is_consistent = self._narrow(domains, rules[::-1], [])

    @property
    def complaint(self) -> Message:
        """That of the rule which has failed most often."""
        return self._failures.most_common(1)[0][0].complaint

    def allows(self, domains: list[int]) -> bool:
        return self._narrow(domains, self._rules[::-1], [])

    def search(
        self,
        variables: Sequence[int],
        ordered: Callable[[int, list[int]], list[int]],
        checks: Mapping[int, Sequence[Check]],
        patience: int,
    ) -> Iterator[list[int]]:
        """Every assignment of `variables`, trying each one's values in the order given."""
        domains = self.domains.copy()
        trail: list[tuple[int, int]] = []

        def choices(depth: int) -> tuple[Iterator[int], int]:
            variable = variables[depth]
            return iter(ordered(variable, indexes(domains[variable]))), len(trail)

        stack = [choices(0)]
        while stack:
            untried, mark = stack[-1]
            while len(trail) > mark:
                variable, earlier = trail.pop()
                domains[variable] = earlier
            value = next(untried, None)
            if value is None:
                stack.pop()
                continue
            variable = variables[len(stack) - 1]
            trail.append((variable, domains[variable]))
            domains[variable] = 1 << value
            failed = [each for each in checks.get(variable, ()) if not each.holds(domains)]
            self._failures.update(failed)
            if failed or not self._narrow(domains, self._rules_on[variable], trail):
                patience -= 1
                if patience < 0:
                    raise SearchAbandoned
            elif len(stack) < len(variables):
                stack.append(choices(len(stack)))
            else:
                yield [domains[each].bit_length() - 1 for each in variables]

    def _narrow(
        self, domains: list[int], rules: Iterable[Rule], trail: list[tuple[int, int]]
    ) -> bool:
        pending = dict.fromkeys(rules)
        while pending:
            rule, _ = pending.popitem()
            first, second, third = rule.variables
            kept = rule.table.supported((domains[first], domains[second], domains[third]))
            for variable, domain in zip(rule.variables, kept, strict=True):
                domain &= domains[variable]  # a rule may name one variable twice
                if not domain:
                    self._failures[rule] += 1
                    return False
                if domain != domains[variable]:
                    trail.append((variable, domains[variable]))
                    domains[variable] = domain
                    pending.update(dict.fromkeys(self._rules_on[variable]))
        return True
