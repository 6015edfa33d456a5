"""Builds and runs the programs that are measured. Nothing is installed: a missing peer says how to get it."""

import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from goals import BASELINE_GOALS

HERE = Path(__file__).resolve().parent
BUILT = HERE.parent / ".build" / "benchmarks"
KEYFRAMES = ("eased", "unique", "linear", "seek")
BASELINE = "C baseline"
EXPORTS = ("export", "exportFull")

Command = Sequence[str | Path]


class Failure(Exception):
    """A program could not be built or run."""


class Missing(Exception):
    """A peer is not installed. The message says how to install it."""


def run(command: Command, folder: Path = HERE) -> str:
    try:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    if result.returncode:
        raise Failure(f"{shlex.join(map(str, command))} failed: {(result.stderr or result.stdout).strip()}")
    return result.stdout


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def swift_product(name: str, built_in: Path | None) -> Path:
    """The product in a folder that the caller has built, or else a fresh release build."""
    if built_in:
        return built_in.resolve() / name
    note(f"building {name}")
    build = ["swift", "build", "-c", "release", "--package-path", str(HERE.parent)]
    run([*build, "--product", name])
    return Path(run([*build, "--show-bin-path"]).strip()) / name


def native(compiler: Command, sources: Sequence[str], libraries: Command = ()) -> Path:
    """Builds a program, named after its first source."""
    BUILT.mkdir(parents=True, exist_ok=True)
    program = BUILT / Path(sources[0]).stem
    run([*compiler, *sources, "-o", program, *libraries])
    return program


def c_program(*sources: str) -> Path:
    return native(["cc" if shutil.which("cc") else "clang", "-O2"], sources, ["-lm"])


@dataclass(frozen=True)
class Timing:
    ns_per_value: float
    probes: list[float]


@dataclass(frozen=True)
class Rival:
    """A program that takes WORKLOAD COUNT FRAMES, and prints its time and the values of five frames as JSON."""

    name: str
    command: Command

    def measure(self, workload: str, count: int, frames: int) -> Timing:
        result = json.loads(run([*self.command, workload, str(count), str(frames)]))
        return Timing(result["nsPerValue"], result["probes"])


def baseline() -> Rival:
    parts = ("baseline", "clocks", "colors", "crowd", "easings", "numbers", "physics", "points", "rotations")
    return Rival(BASELINE, [c_program(*(f"native/{part}.c" for part in parts))])


def qt() -> Rival:
    try:
        flags = shlex.split(run(["pkg-config", "--cflags", "--libs", "Qt6Core"]))
        run(["c++", "--version"])
    except Failure as error:
        raise Missing("Qt: apt install qt6-base-dev pkg-config g++") from error
    return Rival("Qt", [native(["c++", "-O2", "-std=c++17", "-fPIC"], ["peers/qt.cpp"], flags)])


def three() -> Rival:
    library = Path(os.environ.get("THREE_JS", "/usr/share/javascript/three/three.js")).resolve()
    if not (shutil.which("node") and library.exists()):
        raise Missing("three.js: apt install nodejs libjs-three, or set THREE_JS to its CommonJS build")
    return Rival("three.js", ["node", "peers/three.js", library])


def python_peer(name: str, packages: Sequence[str]) -> Rival:
    if not all(importlib.util.find_spec(package) for package in packages):
        raise Missing(f"{name}: pip install {' '.join(packages)}")
    return Rival(name, [sys.executable, "-m", "peers.arrays"])


def numpy() -> Rival:
    return python_peer("numpy", ["numpy"])


def polars() -> Rival:
    return python_peer("polars", ["numpy", "polars"])


# Each rival, and the workloads that it can do.
RIVALS = {
    baseline: (*BASELINE_GOALS, *EXPORTS),
    qt: KEYFRAMES,
    three: ("linear", "skeleton"),
    numpy: (*KEYFRAMES, "springs"),
    polars: EXPORTS,
}
