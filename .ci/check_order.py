#!/usr/bin/env python3
"""Checks that `sample` gives the same digits played forwards, played backwards, and read at random.

usage: check_order.py PATH_TO_CLI [FOLDER...]

It reads every animation in the folders, or else in Examples.
"""

import json
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ENDINGS = {".json", ".lottie", ".tgs", ".gltf", ".glb"}
MOST_FRAMES = 400


def output(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def rows(cli: str, source: list[str], times: list[str]) -> dict[str, str]:
    """Each time's row, without its number."""
    table = output(cli, "sample", *source, "--precision=full", "--times", ",".join(times))
    return dict(zip(times, (line.partition(",")[2] for line in table.splitlines()[-len(times) :]), strict=True))


def fault(cli: str, source: list[str]) -> str | None:
    frames = output(cli, "sample", *source, "--precision=full", "--format=ndjson").splitlines()[:MOST_FRAMES]
    times = [repr(json.loads(line)["time"]) for line in frames]
    forwards = rows(cli, source, times)
    for order, others in (("backwards", times[::-1]), ("at random", random.Random(0).sample(times, len(times)))):
        found = rows(cli, source, others)
        if time := next((time for time in times if found[time] != forwards[time]), None):
            return f"{' '.join(source)}: the row at {time} s differs when read {order}"
    return None


def sources(cli: str, path: Path) -> list[list[str]]:
    """The file, and each animation or marker of it."""
    report = json.loads(output(cli, "inspect", path, "--format=json", "--depth=0"))
    return [[str(path)], *([str(path), f"--animation={index}"] for index in range(len(report.get("animations", []))))]


def main() -> int:
    cli = sys.argv[1]
    folders = [Path(name) for name in sys.argv[2:]] or [Path(__file__).resolve().parent.parent / "Examples"]
    paths = [
        path
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.suffix in ENDINGS and not path.name.endswith(".tokens.json") and ".build" not in path.parts
    ]
    every = [source for path in paths for source in sources(cli, path)]
    with ThreadPoolExecutor(2) as pool:
        faults = [found for found in pool.map(lambda source: fault(cli, source), every) if found]
    print(*faults, f"{len(every) - len(faults)} passed, {len(faults)} failed", sep="\n")
    return 1 if faults or not every else 0


if __name__ == "__main__":
    sys.exit(main())
