"""Runs named queries in rounds, and sums up and checks the runs."""

from collections.abc import Iterable, Mapping
from statistics import median
from typing import Protocol

from bench.answers import Rows, find_difference
from bench.engines import Run

type Queries = Mapping[str, str]
type Runs = dict[str, list[Run]]
"""One engine's, by the query's name."""


class Engine(Protocol):
    def run(self, statement: str) -> Run: ...


def take_turns(engines: Mapping[str, Engine], queries: Queries, rounds: int) -> dict[str, Runs]:
    """The engines take turns at each query, in an order that is reversed from round to round."""
    runs: dict[str, Runs] = {engine: {query: [] for query in queries} for engine in engines}
    for number in range(rounds):
        for query, statement in queries.items():
            for name in reversed(list(engines)) if number % 2 else engines:
                runs[name][query].append(engines[name].run(statement))
    return runs


def repeat(engine: Engine, queries: Queries, rounds: int = 1) -> Runs:
    return take_turns({"": engine}, queries, rounds)[""]


def joined(*all_runs: Runs) -> Runs:
    return {query: [run for runs in all_runs for run in runs[query]] for query in all_runs[0]}


def typical(runs: Iterable[Run]) -> float:
    return median(run.seconds for run in runs)


def total(runs: Runs) -> float:
    return sum(map(typical, runs.values()))


def cpu_total(runs: Runs) -> float:
    return sum(median(run.cpu_seconds for run in each) for each in runs.values())


def answers_of(runs: Runs) -> dict[str, Rows]:
    return {query: each[0].rows for query, each in runs.items()}


def check(engine: str, runs: Runs, judge: str, expected: Mapping[str, Rows]) -> list[str]:
    """A fault for each of the expected answers that some run did not give."""
    faults = []
    for query, rows in expected.items():
        if difference := next(filter(None, (find_difference(run.rows, rows) for run in runs[query])), None):
            faults.append(f"{engine} disagrees with {judge} on {query}: {difference}")
    return faults
