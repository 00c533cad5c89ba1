"""Prints figures beside their targets."""

from collections.abc import Mapping, Sequence

from bench.rounds import Runs, cpu_total, total, typical


def say(text: str) -> None:
    print(text, flush=True)


def target(label: str, figure: str, wanted: str, is_met: bool) -> None:
    say(f"{label}: {figure}  (target: {wanted}; {'met' if is_met else 'MISSED'})")


def at_most(label: str, figure: float, limit: float) -> None:
    target(label, f"{figure:.2f}", f"at most {limit:g}", figure <= limit)


def at_least(label: str, figure: float, limit: float) -> None:
    target(label, f"{figure:.2f}", f"at least {limit:g}", figure >= limit)


def print_times(engines: Mapping[str, Runs]) -> None:
    """A column of milliseconds for each engine, and the first one's ratio to the second."""

    def line(label: str, seconds: Sequence[float]) -> None:
        ratio = f"{seconds[0] / seconds[1]:8.2f}" if len(seconds) > 1 and seconds[1] else ""
        say(f"{label:>9}{''.join(f'{each * 1000:13.1f}' for each in seconds)}{ratio}")

    say(f"\n{'ms':>9}{''.join(f'{name:>13}' for name in engines)}{'Ratio' if len(engines) > 1 else '':>8}")
    for query in next(iter(engines.values())):
        line(query, [typical(runs[query]) for runs in engines.values()])
    line("Total", [total(runs) for runs in engines.values()])
    line("Total CPU", [cpu_total(runs) for runs in engines.values()])
