#!/usr/bin/env python3
"""Plays exported CSS in headless Chromium, and compares it with our own table.

Usage: check_css.py PATH-OF-TIMELINE-CLI [CASE...]
"""

import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from browser import Browser

EXAMPLES = Path(__file__).resolve().parent.parent / "Examples"

# Seeks every animation to each time, and reads the computed values.
PLAY = """((times, names) => {
  const style = getComputedStyle(document.querySelector("div"));
  const animations = document.getAnimations();
  animations.forEach(animation => animation.pause());
  return times.map(time => {
    animations.forEach(animation => animation.currentTime = time * 1000);
    return names.map(name => style.getPropertyValue(name));
  });
})"""


@dataclass
class Case:
    """`reads` gives the table's columns that each CSS property shows, in its order."""

    scene: str | dict[str, Any]
    tolerance: float
    reads: dict[str, list[str]]
    seconds: float
    options: list[str] = field(default_factory=list)
    is_endless: bool = False


def tween(name: str, to: object, duration: float, **keys: object) -> dict[str, Any]:
    return {"animate": name, "to": to, "duration": duration, **keys}


def custom(*columns: str) -> dict[str, list[str]]:
    return {"--" + column.replace(".", "-"): [column] for column in columns}


TINT = {"--tint": ["tint.r", "tint.g", "tint.b", "tint.a"]}
COLORS = {
    "properties": {"tint": {"type": "color", "value": "#0a84ff", "space": "oklab"}},
    "timeline": {
        "sequence": [
            tween("tint", "#ff3b3080", 0.7, easing="ease-in-out"),
            {"animate": "tint", "to": "gold", "spring": "bouncy"},
            tween("tint", "transparent", 0.4),
        ]
    },
}
NESTED_LOOPS = {
    "properties": {"x": 0, "n": {"type": "integer", "value": 0}},
    "timeline": {
        "sequence": [
            tween("x", 20, 0.35, easing="ease-out-bounce", delay=0.1),
            {
                "iterations": "infinite",
                "direction": "alternate",
                "sequence": [
                    tween("x", 100, 0.3, easing="ease-in", iterations=2.5),
                    {"set": "x", "to": -40},
                    tween("n", 7, 0.2),
                    tween("x", 0, 0.3, easing="steps(3)", iterations=2),
                ],
            },
        ]
    },
}
STAGGERED = {
    "properties": {"a": 0, "b": 0, "c": 0},
    "timeline": {
        "stagger": 0.12,
        "parallel": [
            tween("a", 50, 0.4, easing="ease"),
            tween("b", 50, 0.4, easing="ease-out-elastic"),
            tween("c", 50, 0.4, easing="ease", iterations=3, direction="alternate"),
        ],
    },
}
WEIGHTED = {
    "properties": {"x": 0},
    "timeline": {
        "parallel": [
            tween("x", 100, 1, easing="ease-in"),
            {
                "at": 0.2,
                "weight": [{"time": 0, "value": 0}, {"time": 0.5, "value": 0.8}],
                "sequence": [tween("x", -40, 0.3), tween("x", 60, 0.6, easing="ease")],
            },
            tween("x", 30, 1.2, composite="add", weight=0.5),
        ]
    },
}
HOSTILE_NAME = "*/}</style><script>throw 1</script>é"
CASES = {
    "spring": Case(str(EXAMPLES / "toast.json"), 0.01, custom("y", "opacity"), 3.2),
    "real-properties": Case(
        str(EXAMPLES / "toast.json"),
        0.02,
        {"top": ["y"], "opacity": ["opacity"], "translate": ["opacity", "y"]},
        3.2,
        ["--map=top: {y}px", "--map=opacity"] + ["--map=translate: {opacity}px {y}px"],
    ),
    "stagger": Case(STAGGERED, 0.01, custom("a", "b", "c"), 1.6),
    "staggered-loop": Case(
        str(EXAMPLES / "loading-dots.json"),
        0.001,
        custom("dot1.y", "dot2.y", "dot3.y"),
        2.5,
        is_endless=True,
    ),
    "nested-loops": Case(NESTED_LOOPS, 0.05, custom("x", "n"), 5.5, is_endless=True),
    "weights": Case(WEIGHTED, 0.01, custom("x"), 1.4),
    "color": Case(COLORS, 0.006, TINT, 2),
    "fine-color": Case(COLORS, 0.001, TINT, 2),
    "names": Case(
        {"name": HOSTILE_NAME, "timeline": tween(HOSTILE_NAME, 9, 1, **{"from": 1})},
        0.001,
        {"--" + HOSTILE_NAME.replace(" ", "-"): [HOSTILE_NAME]},
        1,
    ),
    "shimmer": Case(
        "shimmer",
        0.001,
        custom("shimmer.opacity", *(f"shimmer.locations.{i}" for i in range(3))),
        9.5,
        is_endless=True,
    ),
}


def run(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def error_of(shown: str, wanted: list[float]) -> float:
    """How far a computed value is from the table's. rgb() counts premultiplied."""
    numbers = [float(n) for n in re.findall(r"-?[\d.]+(?:e[-+]?\d+)?", shown)]
    if not numbers:
        return float("inf")
    if shown.startswith(("rgb", "color")):
        numbers = (numbers + [1])[:4]
    if shown.startswith("rgb"):
        alpha = numbers[3]
        numbers = [number / 255 * alpha for number in numbers[:3]] + [alpha]
        wanted = [number * wanted[3] for number in wanted[:3]] + [wanted[3]]
    # A browser leaves out zeros at the end of `translate`.
    numbers += [0] * (len(wanted) - len(numbers))
    return max(abs(a - b) for a, b in zip(numbers, wanted, strict=True))


def worst_error(browser: Browser, cli: str, case: Case, folder: Path) -> tuple[float, str]:
    """The largest error, and where it is."""
    scene = case.scene
    if not isinstance(scene, str):
        scene = str(folder / "scene.json")
        Path(scene).write_text(json.dumps(case.scene))
    options = ["--format=css", f"--tolerance={case.tolerance}", "--class=case"]
    css = run(cli, "convert", scene, "--quiet", *options, *case.options)
    page = folder / "page.html"
    page.write_text(f'<!doctype html><style>{css}</style><div class="case"></div>')
    browser.open(page)
    if browser.errors:
        return float("inf"), browser.errors[0]

    errors: list[tuple[float, str]] = []
    # 60 frames a second land on the jumps, and 173 between everything.
    for fps, start in [(60, 0), (173, 0)] + [(60, 3600)] * case.is_endless:
        window = [f"--fps={fps}", f"--from={start}", f"--to={start + case.seconds}"]
        for time, error, place in play(browser, case, [cli, "sample", scene, *window]):
            if error <= case.tolerance:
                errors.append((error, place))
                continue
            # At the very instant of a jump, rounding decides what a browser shows.
            # Then both sides must be right, two microseconds away.
            beside = f"--times={max(time - 2e-6, 0):.9f},{time + 2e-6:.9f}"
            sides = play(browser, case, [cli, "sample", scene, beside])
            errors += [side[1:] for side in sides]
            if errors[-1][0] > case.tolerance:
                break
    return max(errors)


def play(browser: Browser, case: Case, sample: list[str]) -> list[tuple[float, float, str]]:
    """For each row that a command gives: its time, the largest error, and its place."""
    rows = json.loads(run(*sample, "--format=json", "--precision=full", "--quiet"))
    times, names = [row["time"] for row in rows], list(case.reads)
    played = browser.evaluate(f"{PLAY}({json.dumps(times)}, {json.dumps(names)})")
    results = []
    for time, row, values in zip(times, rows, played, strict=True):
        errors = []
        for name, shown in zip(names, values, strict=True):
            wanted = [row[column] for column in case.reads[name]]
            place = f"{name} at {time:.6f} s is {shown} for {wanted}"
            errors.append((error_of(shown, wanted), place))
        results.append((time, *max(errors)))
    return results


def main() -> int:
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(CASES):
        print(f"{__doc__}Cases: {' '.join(CASES)}", file=sys.stderr)
        return 2
    failures = 0
    with Browser() as browser, tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or CASES:
            case = CASES[name]
            error, place = worst_error(browser, sys.argv[1], case, Path(folder))
            verdict = "ok" if error <= case.tolerance else f"FAILED: {place}"
            print(f"{name}: off by {error:.2g} of {case.tolerance} allowed, {verdict}")
            sys.stdout.flush()
            failures += error > case.tolerance
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
