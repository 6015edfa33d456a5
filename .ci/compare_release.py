#!/usr/bin/env python3
"""Checks that two builds of timeline-cli agree, on seeded random scenes and on folders of Lottie and glTF files.

Exit statuses, messages and events must be identical. Values may differ by 1e-12 of their property's range, which is
at least its magnitude. Velocities may differ by 1e-9 of their own range, which is at least the value's range a
second. A table that OLD_CLI writes with default options must pass NEW_CLI's diff.

Scene n has the seed S + n, so `--seed NUMBER --count 1` repeats one.
"""

import argparse
import csv
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

Json = dict[str, Any]
TOLERANCES = {"values": 1e-12, "velocities": 1e-9}
# Channels are rounded to a grid, so the least difference in one can become a whole step.
COLOR_STEP = 4e-12
MOST_FAILURES_SHOWN = 20

PENNER_FAMILIES = ["sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"]
PENNER_CURVES = [f"ease-{side}-{family}" for side in ["in", "out", "in-out"] for family in PENNER_FAMILIES]
CSS_KEYWORDS = ["linear", "ease", "ease-in", "ease-out", "ease-in-out", "step-start", "step-end"]
WIDTHS = {
    "number": 1, "integer": 1, "boolean": 1, "angle": 1, "point": 2, "size": 2, "rect": 4, "color": 4, "quaternion": 4,
}  # fmt: skip


@dataclass
class Property:
    name: str
    kind: str
    width: int
    size: float


class SceneMaker:
    """Makes one scene. Most times lie on a grid of 0.05 s, so that boundaries meet each other and the frames."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.timing_chance = self.random.choice([0, 0.03, 0.08, 0.16])
        self.is_wide = self.chance(0.1)
        self.has_only_beziers = self.is_wide and self.chance(0.5)
        self.node_count = 0
        kinds = [*WIDTHS, "vector", "number", "color", "point"]
        if self.is_wide:
            kinds = self.random.sample(kinds, self.random.randint(1, 4))
        count = self.random.randint(20, 40) if self.is_wide else self.random.randint(1, 5)
        self.properties = [self.property(f"p{index}", self.random.choice(kinds)) for index in range(count)]

    def scene(self) -> Json:
        declarations = {each.name: self.declaration(each) for each in self.properties}
        timeline = self.wide_group() if self.is_wide else self.node(self.random.randint(1, 3), [], is_root=True)
        return {"fps": self.random.choice([20, 24, 29.97, 60]), "properties": declarations, "timeline": timeline}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def time(self, fewest_steps: int, most_steps: int) -> float:
        if self.chance(0.1):
            return round(self.random.uniform(fewest_steps, most_steps) / 20, 5)
        return self.random.randint(fewest_steps, most_steps) / 20

    def property(self, name: str, kind: str) -> Property:
        width = WIDTHS.get(kind) or self.random.choice([2, 3, 3, 5, 9])
        size = {"color": 1, "quaternion": 1, "angle": 400, "integer": 20}.get(kind)
        return Property(name, kind, width, size or self.random.choice([10, 10, 10, 1e-3, 1e6]))

    def declaration(self, target: Property) -> Json:
        declaration = {"type": target.kind, "value": self.value(target)}
        if target.kind == "color":
            declaration["space"] = self.random.choice(["srgb", "linear", "oklab"])
        if target.kind not in ("boolean", "quaternion") and self.chance(0.25):
            lowest = 0.2 if target.kind in ("color", "angle") else -0.6
            for key, share in self.random.sample([("min", lowest), ("max", 0.7)], self.random.randint(1, 2)):
                bounds = [share * target.size * self.random.uniform(0.5, 1) for _ in range(target.width)]
                declaration[key] = bounds if target.width > 1 and self.chance(0.5) else bounds[0]
        if self.chance(0.1):
            declaration["motionSafe"] = True
        return declaration

    def value(self, target: Property) -> Any:
        match target.kind:
            case "boolean":
                return self.chance(0.5)
            case "integer":
                return self.random.randint(-20, 20)
            case "angle" if self.chance(0.2):
                return 90 * self.random.randint(-4, 4)
            case "color":
                alpha = self.random.choice([1, 1, 0, self.random.uniform(0.05, 1), self.random.uniform(0.05, 1)])
                return [*(self.random.choice([0, 1, *[self.random.random()] * 4]) for _ in range(3)), alpha]
            case "quaternion" if self.chance(0.25):
                return [*(self.random.uniform(-1e-3, 1e-3) for _ in range(3)), self.random.choice([-1, 1])]
        return self.offset(target)

    def offset(self, target: Property) -> Any:
        """A velocity, a tangent or a handle."""
        numbers = [self.random.uniform(-target.size, target.size) for _ in range(target.width)]
        return numbers if target.width > 1 else numbers[0]

    def bezier(self) -> list[float]:
        def abscissa() -> float:
            return self.random.choice([0, 1]) if self.chance(0.1) else round(self.random.random(), 3)

        return [abscissa(), round(self.random.uniform(-0.5, 1.5), 3), abscissa(), round(self.random.uniform(0, 2), 3)]

    def easing(self) -> Any:
        match "bezier" if self.has_only_beziers else self.random.choice(["bezier", "css", "css", "penner", "other"]):
            case "bezier":
                return self.bezier()
            case "css":
                return self.random.choice([*CSS_KEYWORDS, "linear", "linear"])
            case "penner":
                return self.random.choice(PENNER_CURVES)
        if self.chance(0.5):
            return f"steps({self.random.randint(2, 6)}, jump-{self.random.choice(['start', 'end', 'none', 'both'])})"
        places = sorted(self.random.choices(range(0, 101, 5), k=self.random.randint(1, 4)))
        stops = ", ".join(f"{self.random.uniform(-0.2, 1.2):.3f} {place}%" for place in places)
        return f"linear(0, {stops}, {self.random.choice([1, 1, 0.8])})"

    def spring(self, target: Property) -> Any:
        period = self.random.choice([0.15, 0.3, 0.5])
        spring: Json = self.random.choice(
            [
                {"duration": period, "bounce": self.random.choice([-0.5, -0.1, 0, 0.2, 0.6])},
                {"response": period, "dampingRatio": self.random.choice([0.3, 0.999, 1, 1.001, 2.5])},
                {"mass": 2, "stiffness": 800, "damping": self.random.choice([20, 40, 80, 120, 200])},
            ]
        )
        if self.chance(0.2):
            spring["epsilon"] = target.size / 100
        if self.chance(0.01):
            return {"response": period, "dampingRatio": 0}
        return self.random.choice(["smooth", "snappy", "bouncy"]) if self.chance(0.25) else spring

    def keyframes(self, target: Property, count: int) -> Json:
        keys = [{"value": self.value(target)} for _ in range(count)]
        node: Json = {"keyframes": keys}
        if self.chance(0.7):
            time = self.random.choice([0, 0, self.time(0, 4)])
            for key in keys:
                key["time"] = round(time, 5)
                time += self.time(0, 6)
        else:
            node["duration"] = self.time(1, 24)
            for key, offset in zip(keys, sorted(self.random.random() for _ in keys)):
                if self.chance(0.4):
                    key["offset"] = offset
        if self.chance(0.3):
            node["easing"] = self.easing()
        styles = ["plain", "eased", "eased", "mixed", "tangents"]
        if target.kind in ("point", "vector"):
            styles += ["path", "path", "per-component"]
        style = "eased" if self.has_only_beziers else self.random.choice(styles)
        for key in keys:
            key.update(self.segment(target, style))
        return node

    def segment(self, target: Property, style: str) -> Json:
        def handles(*names: str) -> Json:
            return {name: self.offset(target) for name in names if self.chance(0.7)}

        match style:
            case "eased":
                return {"easing": self.easing()}
            case "mixed":
                return {"easing": self.random.choice([self.easing(), "hold", "smooth", "smooth"])}
            case "per-component":
                return {"easing": [self.easing() for _ in range(target.width)]}
            case "path":
                return {"easing": self.easing(), **handles("inControl", "outControl")}
            case "tangents" if target.kind != "boolean":
                return handles("inTangent", "outTangent")
        return {}

    def animation(self, target: Property) -> Json:
        is_boolean = target.kind == "boolean"
        motions = ["set", "tween", "tween", "tween", "keyframes", "keyframes", "keyframes"]
        motion = self.random.choice(motions if is_boolean else [*motions, "spring", "spring", "decay"])
        node: Json = {"set" if motion == "set" else "animate": target.name}
        if motion in ("set", "tween", "spring"):
            node["to"] = self.value(target)
        if motion in ("tween", "spring", "decay") and self.chance(0.35):
            node["from"] = self.value(target)
        if motion in ("spring", "decay") and self.chance(0.5):
            node["velocity"] = self.offset(target)
        match motion:
            case "tween":
                node |= {"duration": self.time(0, 16), "easing": self.easing()}
            case "keyframes":
                node |= self.keyframes(target, self.random.choice([1, 2, 3, 4, 5, 12]))
            case "spring":
                node["spring"] = self.spring(target)
            case "decay":
                node["decay"] = {"rate": self.random.choice([0.98, 0.99, 0.995])}
        if not is_boolean and self.chance(0.2):
            node["composite"] = "add"
        if not is_boolean and target.kind != "quaternion" and self.chance(0.12):
            node |= {"accumulate": True, "iterations": self.random.choice([2, 3])}
        return node

    def wide_group(self) -> Json:
        """Many properties side by side, which fill the batch loops and can have more Beziers than get tables."""
        children = []
        has_same_times = self.chance(0.4)
        for target in self.properties:
            if has_same_times or self.has_only_beziers:
                node = {"animate": target.name, **self.keyframes(target, 6)}
            else:
                node = self.animation(target)
            if has_same_times:
                node.pop("duration", None)
                for index, key in enumerate(node["keyframes"]):
                    key.pop("offset", None)
                    key["time"] = index / 4
            children.append(node if has_same_times else node | self.timing([], is_group=False))
        return {"parallel": children} | self.timing([], is_group=True)

    def node(self, depth: int, ids: list[str], is_root: bool = False) -> Json:
        """`ids` are the earlier nodes that this one may refer to. It adds its own."""
        name = f"n{self.node_count}"
        self.node_count += 1
        is_group = is_root or (depth > 0 and self.chance(0.4))
        node = {"id": name} | self.timing(ids, is_group)
        if is_group:
            sealing_keys = {"iterations", "iterationStart", "direction", "warp", "remap", "isolate"}
            inner_ids = [] if node.keys() & sealing_keys else ids
            children = [self.node(depth - 1, inner_ids) for _ in range(self.random.randint(2 if is_root else 0, 4))]
            node[self.random.choice(["sequence", "parallel"])] = children
            if "parallel" in node and self.chance(0.5):
                node["stagger"] = self.time(0, 4)
        elif self.chance(0.05):
            node = {"marker": name}
        elif self.chance(0.07):
            node["pause"] = self.time(0, 8)
        else:
            node |= self.animation(self.random.choice(self.properties))
        ids.append(name)
        return node

    def place(self, ids: list[str]) -> Any:
        if not ids or self.chance(0.4):
            return self.time(0, 20)
        return self.random.choice(ids) + self.random.choice([".start", ".end", ".start+0.15", ".end-0.1"])

    def remap(self) -> list[Json]:
        keys = []
        for time in sorted(self.time(0, 24) for _ in range(self.random.randint(2, 4))):
            courses: list[Json] = [
                {},
                {"easing": self.easing()},
                {"easing": "hold"},
                {"speed": self.random.choice([0, 1, -1, 0.7, 2])},
            ]
            keys.append({"time": time, "value": self.time(0, 24)} | self.random.choice(courses))
        return keys

    def timing(self, ids: list[str], is_group: bool) -> Json:
        choices: Json = {
            "at": self.place(ids),
            "until": self.place(ids),
            "delay": self.time(-5, 10),
            "endDelay": self.time(-5, 5),
            "iterations": "infinite" if self.chance(0.08) else self.random.choice([0, 0.5, 1.5, 2, 2, 2.25, 3]),
            "iterationStart": self.random.choice([0.25, 0.5, 1, 1.7]),
            "repeatDelay": self.time(1, 4),
            "direction": self.random.choice(["normal", "reverse", "alternate", "alternate-reverse"]),
            "fill": self.random.choice(["none", "forwards", "backwards", "both"]),
            "speed": self.random.choice([0.5, 0.7, 1.3, 2, 3, math.pi]),
            "warp": self.easing(),
            "during": [self.time(0, 6), self.random.choice([self.time(7, 30), "infinite"])],
            "reduceMotion": self.chance(0.3),
        }
        if ids:
            choices["after"] = self.random.choice([self.random.choice(ids), self.random.sample(ids, min(len(ids), 2))])
        if is_group:
            choices |= {"duration": self.time(0, 30), "isolate": True, "remap": self.remap()}
        weights = {"delay": 2, "iterations": 2, "fill": 2, "speed": 1.5, "during": 0.5}
        timing = {key: value for key, value in choices.items() if self.chance(self.timing_chance * weights.get(key, 1))}
        if "remap" in timing:
            timing.pop("warp", None)
        return timing


class Disagreement(Exception):
    """The two builds differ by more than is allowed."""


@dataclass
class Outcome:
    label: str
    failure: str | None = None
    is_refused: bool = False
    # The largest difference as a share of the range, by quantity and kind of value.
    misses: dict[tuple[str, str], float] = field(default_factory=dict)


def run(cli: str, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run([cli, *arguments], input=stdin, capture_output=True, text=True, timeout=120, check=False)
    except subprocess.TimeoutExpired:
        raise Disagreement(f"{cli} {arguments[0]} does not end") from None


def kind_of(declaration: Any) -> str:
    """The kind of value that a scene's entry in `properties` declares."""
    if not isinstance(declaration, dict):
        return {bool: "boolean", str: "color", list: "vector"}.get(type(declaration), "number")
    kind = str(declaration.get("type") or kind_of(declaration.get("value")))
    if kind == "color":
        kind += " " + declaration.get("space", "srgb")
    return kind + (", bounded" if "min" in declaration or "max" in declaration else "")


def extent(columns: list[list[float]]) -> float:
    return max(max(max(column) - min(column), max(column), -min(column)) for column in columns)


class Comparison:
    """Compares what two builds say about one input."""

    def __init__(self, old: str, new: str, source: list[str], outcome: Outcome) -> None:
        self.old = old
        self.new = new
        self.source = source
        self.outcome = outcome

    def check(self, properties: Json, random: Random) -> None:
        exact = ["--precision", "full", "--velocity"]
        old_frames, new_frames = self.run_both("sample", *exact)
        if not old_frames:
            self.outcome.is_refused = True
            return
        old_events, new_events = self.run_both("events", "--precision", "full")
        if old_events != new_events:
            pairs = zip([*old_events.splitlines(), "nothing"], [*new_events.splitlines(), "nothing"])
            raise Disagreement(f"events: {next((pair for pair in pairs if pair[0] != pair[1]), 'line ends differ')}")

        end = float(old_frames.splitlines()[-1].split(",")[1])
        times = [round(random.uniform(0, end + 0.2), 6) for _ in range(30)]
        times += [random.randint(0, math.ceil(end * 20)) / 20 for _ in range(20)] + [end + 61.3, 86400.05]
        random.shuffle(times)
        old_seeks, new_seeks = self.run_both("sample", *exact, "--times", ",".join(f"{time:.6f}" for time in times))

        self.outcome.misses = {(quantity, kind_of(each)): 0 for each in properties.values() for quantity in TOLERANCES}
        self.compare_tables("frames", old_frames, new_frames, properties)
        self.compare_tables("seeks", old_seeks, new_seeks, properties)

        pinned = run(self.old, "sample", *self.source).stdout
        verdict = run(self.new, "diff", self.source[0], "-", *self.source[1:], stdin=pinned)
        # A table with no columns of values cannot be compared by either build.
        if verdict.returncode != 0 and properties:
            raise Disagreement(f"the pinned table fails diff: {verdict.stdout}{verdict.stderr}")

    def run_both(self, command: str, *options: str) -> tuple[str, str]:
        old, new = (run(cli, command, *self.source, *options) for cli in (self.old, self.new))
        if (old.returncode, old.stderr) != (new.returncode, new.stderr) or old.returncode not in (0, 1):
            raise Disagreement(
                f"{command}: old exits {old.returncode} with {old.stderr!r}, new {new.returncode} with {new.stderr!r}"
            )
        return old.stdout, new.stdout

    def compare_tables(self, title: str, old_text: str, new_text: str, properties: Json) -> None:
        if old_text == new_text:
            return
        old_rows, new_rows = (list(csv.reader(text.splitlines(keepends=True))) for text in (old_text, new_text))
        if old_rows[:1] != new_rows[:1] or [row[:2] for row in old_rows] != [row[:2] for row in new_rows]:
            raise Disagreement(f"{title}: the columns or times differ ({len(old_rows)} and {len(new_rows)} lines)")
        old, new = (
            [[float(cell) for cell in column] for column in zip(*rows[1:], strict=True)]
            for rows in (old_rows, new_rows)
        )
        header = old_rows[0]
        # Each column of values is followed by its velocity.
        columns_of: dict[str, list[int]] = {}
        for index in range(2, len(header), 2):
            name = header[index] if header[index].lstrip("'") in properties else header[index].rpartition(".")[0]
            columns_of.setdefault(name.lstrip("'"), []).append(index)

        failures = []
        for name, columns in columns_of.items():
            kind = kind_of(properties.get(name))
            known_range = {"angle": 360, "color": 1}.get(kind.replace(",", " ").split()[0], sys.float_info.min)
            value_range = max(extent([old[index] for index in columns]), known_range)
            velocity_range = max(extent([old[index + 1] for index in columns]), value_range)
            for quantity, shift, scale in [("values", 0, value_range), ("velocities", 1, velocity_range)]:
                for index in (column + shift for column in columns):
                    gaps = [abs(left - right) for left, right in zip(old[index], new[index])]
                    if quantity == "values" and kind.startswith("angle"):
                        gaps = [min(gap, abs(360 - gap)) for gap in gaps]
                    gaps = [math.inf if math.isnan(gap) else gap for gap in gaps]
                    row = gaps.index(max(gaps))
                    miss = gaps[row] / scale
                    self.outcome.misses[quantity, kind] = max(miss, self.outcome.misses.get((quantity, kind), 0))
                    if miss > max(TOLERANCES[quantity], COLOR_STEP if kind.startswith("color") else 0):
                        failures.append(
                            f"{title}: {header[index]} ({kind}) at {old[1][row]} s was {old[index][row]!r}, "
                            f"is {new[index][row]!r}: {miss:.1e} of the range"
                        )
        if failures:
            raise Disagreement(failures[0])


def compare_scene(old: str, new: str, folder: Path, seed: int) -> Outcome:
    """The scene's file stays in `folder` only if the builds disagree."""
    maker = SceneMaker(seed)
    scene = maker.scene()
    path = folder / f"seed-{seed}.json"
    path.write_text(json.dumps(scene, indent=1))
    outcome = Outcome(f"seed {seed}")
    try:
        Comparison(old, new, [str(path)], outcome).check(scene["properties"], maker.random)
        path.unlink()
    except Disagreement as error:
        outcome.failure = f"{error}\n  saved as {path}"
    return outcome


def compare_file(old: str, new: str, source: list[str]) -> Outcome:
    outcome = Outcome(" ".join(source))
    try:
        properties = json.loads(run(old, "convert", *source).stdout or "{}").get("properties", {})
        Comparison(old, new, source, outcome).check(properties, Random(0))
    except Disagreement as error:
        outcome.failure = str(error)
    return outcome


def file_sources(cli: str, folder: Path) -> Iterator[list[str]]:
    """The arguments for each file in a folder, and for each animation or marker that can be chosen from it."""
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".json", ".gltf", ".glb", ".lottie", ".tgs"):
            yield [str(path)]
            index = 0
            while run(cli, "events", str(path), "--animation", str(index)).returncode == 0:
                yield [str(path), "--animation", str(index)]
                index += 1


def report(title: str, outcomes: Iterator[Outcome]) -> bool:
    """Prints failures as they come, and then the worst misses. Returns whether all agreed."""
    count = refused = failed = 0
    worst: dict[tuple[str, str], tuple[float, str]] = {}
    for outcome in outcomes:
        count += 1
        refused += outcome.is_refused
        failed += outcome.failure is not None
        if outcome.failure is not None and failed <= MOST_FAILURES_SHOWN:
            print(f"FAILED {outcome.label}: {outcome.failure}", flush=True)
        for key, miss in outcome.misses.items():
            worst[key] = max(worst.get(key, (0, "")), (miss, outcome.label if miss else ""))
    print(f"{title}: {count} compared, {refused} of them refused by both, {failed} failed")
    for kind in sorted({kind for _, kind in worst}):
        cells = []
        for quantity in TOLERANCES:
            miss, label = worst[quantity, kind]
            cells.append(f"{quantity} {miss:.1e} ({label})" if miss else f"{quantity} identical")
        print(f"  {kind:22} {cells[0]:30} {cells[1]}")
    return failed == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("old", metavar="OLD_CLI")
    parser.add_argument("new", metavar="NEW_CLI")
    parser.add_argument("--seed", metavar="S", type=int, default=0, help="the first seed (0)")
    parser.add_argument("--count", metavar="N", type=int, default=2000, help="how many random scenes (2000)")
    parser.add_argument("--files", metavar="FOLDER", type=Path, action="append", default=[], help="may be repeated")
    options = parser.parse_args()
    sources = {folder: list(file_sources(options.old, folder)) for folder in options.files}
    for folder, found in sources.items():
        if not found:
            parser.error(f"there is no Lottie or glTF file in {folder}")

    scenes = Path(tempfile.mkdtemp(prefix="compare-release-"))
    with ProcessPoolExecutor() as pool:
        seeds = range(options.seed, options.seed + options.count)
        agreed = report("random scenes", pool.map(partial(compare_scene, options.old, options.new, scenes), seeds))
        for folder, found in sources.items():
            agreed &= report(str(folder), pool.map(partial(compare_file, options.old, options.new), found))
    if not any(scenes.iterdir()):
        scenes.rmdir()
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
