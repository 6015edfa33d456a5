#!/usr/bin/env python3
"""Measures what it costs to adopt Timeline, at this commit and at an earlier one, and prints one Markdown table.

Each build starts from a fresh clone, so uncommitted changes do not count. It takes about twenty minutes on two cores.
The exit status is 1 if a build failed; a missed goal is only reported.
"""

import argparse
import re
import resource
import shlex
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from goals import WEIGHT_GOALS, WEIGHT_RELEASE
from programs import HERE, Command, Failure, note, run
from report import at_most, figure, print_table

MANIFEST = """// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "App",
  platforms: [.macOS(.v12)],
  dependencies: [.package(url: "{url}", branch: "measured")],
  targets: [.executableTarget(name: "App", dependencies: [.product(name: "{product}", package: "Timeline")])]
)
"""

APP = """import {product}

let x = AnimatedProperty("x", base: 0.0)
let player = TimelinePlayer()
try player.play(x.spring(to: 100, using: .bouncy))
player.advance(to: 60)
precondition(player[x] == 100)
"""

# A row's name, and its figure.
Figures = dict[str, float]


@dataclass(frozen=True)
class Seconds:
    cpu: float
    wall: float


def timed(command: Command, folder: Path) -> Seconds:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    cpu_before, wall_before = cpu(), time.monotonic()
    run(command, folder)
    return Seconds(cpu() - cpu_before, time.monotonic() - wall_before)


def readme_command(clone: Path, verb: str) -> Command:
    return shlex.split(
        re.findall(rf"^swift {verb} .*", (clone / "README.md").read_text(), re.MULTILINE)[0], comments=True
    )


def app(clone: Path) -> Figures:
    """An app that only plays clips, on the smallest product that can."""
    product = "TimelineCore" if "TimelineCore" in (clone / "Package.swift").read_text() else "Timeline"
    folder = clone.parent / "App"
    (folder / "Sources").mkdir(parents=True)
    (folder / "Package.swift").write_text(MANIFEST.format(url=clone.as_uri(), product=product))
    (folder / "Sources/main.swift").write_text(APP.format(product=product))
    seconds = timed(["swift", "build", "-c", "release"], folder)
    program = folder / ".build/release/App"
    run([program])
    run(["strip", program])
    return {"an app's release build, CPU s": seconds.cpu, "its stripped size, MB": program.stat().st_size / 1e6}


def install(clone: Path) -> Figures:
    seconds = timed(readme_command(clone, "build"), clone)
    return {"the CLI's release build, s": seconds.wall, "the same, CPU s": seconds.cpu}


def first_command(clone: Path) -> Figures:
    return {"the README's first command, s": timed(readme_command(clone, "run"), clone).wall}


SECTIONS: dict[str, Callable[[Path], Figures]] = {"app": app, "install": install, "first": first_command}


def measure(section: str, commit: str) -> Figures:
    note(f"{section} at {commit}")
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "Timeline")
        run(["git", "clone", HERE.parent, clone])
        run(["git", "checkout", "-b", "measured", run(["git", "rev-parse", commit]).strip()], clone)
        return SECTIONS[section](clone)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=WEIGHT_RELEASE, metavar="COMMIT", help="by default, release 1.1.0")
    parser.add_argument("--only", action="append", choices=list(SECTIONS), help="may be repeated")
    options = parser.parse_args()
    rows = []
    for section in options.only or SECTIONS:
        earlier, ours = measure(section, options.against), measure(section, "HEAD")
        for name, value in ours.items():
            goal, is_share = WEIGHT_GOALS[name]
            verdict = at_most(value / earlier[name], goal, "of that") if is_share else at_most(value, goal, "s")
            rows.append((name, figure(value), figure(earlier[name]), verdict))
    print_table(("work", "this commit", options.against[:7], "verdict"), rows, [])
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"error: {failure}")
