"""Printing a measurement beside its goal."""

from statistics import quantiles


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def figure(what: str, measured: str, goal: str = "", met: bool = True) -> None:
    verdict = f"  [goal {goal}: {'met' if met else 'MISSED'}]" if goal else ""
    print(f"  {what:<44} {measured}{verdict}", flush=True)


def at_least(what: str, detail: str, ratio: float, goal: float) -> None:
    figure(what, f"{detail} = {ratio:.2f}x", f"at least {goal}x", ratio >= goal)


def at_most(what: str, detail: str, ratio: float, goal: float) -> None:
    figure(what, f"{detail} = {ratio:.2f}x", f"at most {goal}x", ratio <= goal)


def percentile(samples: list[float], nth: int) -> float:
    return quantiles(samples, n=100)[nth - 1]
