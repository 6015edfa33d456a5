"""Goals and Markdown tables."""

from collections.abc import Sequence


def figure(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"


def at_least(value: float, goal: float, what: str) -> str:
    return f"{figure(value)} {what}; goal at least {goal:g}: {verdict(value >= goal)}"


def at_most(value: float, goal: float, what: str) -> str:
    return f"{figure(value)} {what}; goal at most {goal:g}: {verdict(value <= goal)}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]], notes: Sequence[str]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
    for note in notes:
        print(f"\n{note}")
