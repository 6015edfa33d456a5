"""Scenes with objects, and their tables, for the checks of what `convert` exports."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parent.parent / "Examples"
DEFAULT_COLOR = [10 / 255, 132 / 255, 1, 1]

Row = dict[str, float]


def move(name: str, to: object, **keys: object) -> dict[str, Any]:
    return {"animate": name, "to": to, **keys}


# Every key, and every kind of motion, under parents.
MIXED = {
    "fps": 30,
    "size": [300, 240],
    "objects": {
        "arm": {"position": [90, 110], "anchor": [10, 10], "size": [90, 20], "color": "#ff3b30", "cornerRadius": 4},
        "hand": {"parent": "arm", "position": [100, 10], "anchor": [5, 15], "size": [30, 30], "color": "#34c75980"},
        '</style>"é': {"position": [20, 20], "size": [30, 20]},
        "dot": {"count": 3, "position": [200, 210], "step": [30, 0], "size": [20, 20], "cornerRadius": 10},
    },
    "motions": {"bob": move("y", -30, duration=0.3, easing="ease-out", iterations=5, direction="alternate")},
    "timeline": {
        "parallel": [
            move("arm/rotation", 130, spring={"duration": 0.7, "bounce": 0.4}, delay=0.1),
            move("arm/scale", 0.8, duration=0.9, easing="ease-in-out"),
            move("arm/scaleY", 1.6, duration=0.5, easing="ease-out-back", delay=0.3),
            move("arm/opacity", 0.6, duration=0.4, delay=1),
            move("hand/rotation", -200, duration=1.5, easing="steps(4)", delay=0.01),
            move("hand/color", "#5856d6", duration=1),
            move("hand/cornerRadius", 12, duration=1, easing="ease-in"),
            move("hand/anchor", [20, 0], duration=0.6, delay=0.8),
            move('</style>"é/x', 200, duration=1.4, easing="ease-out-bounce"),
            move('</style>"é/y', 40, duration=0.5, easing="ease", delay=0.2),
            move('</style>"é/size', [50, 34], spring="bouncy"),
            {"set": "dot2/opacity", "to": 0.3, "at": 1.2},
            {"use": "bob", "on": "dot*", "stagger": 0.1, "staggerFrom": "end"},
        ]
    },
}


@dataclass
class Scene:
    cli: str
    path: Path

    def run(self, command: str, *options: str) -> str:
        arguments = [self.cli, command, str(self.path), "--quiet", *options]
        run = subprocess.run(arguments, check=False, capture_output=True, text=True)
        if run.returncode:
            raise RuntimeError(run.stderr)
        return run.stdout

    @property
    def parents(self) -> dict[str, str | None]:
        """Each object's, in the order of drawing."""
        return {name: keys.get("parent") for name, keys in json.loads(self.run("convert"))["objects"].items()}

    def table(self, *options: str) -> list[Row]:
        rows: list[Row] = json.loads(self.run("sample", "--world", "--format=json", "--precision=full", *options))
        return rows


def scenes(cli: str) -> Iterator[Scene]:
    with tempfile.TemporaryDirectory() as folder:
        mixed = Path(folder, "mixed.json")
        mixed.write_text(json.dumps(MIXED))
        for path in (mixed, EXAMPLES / "clock.json", EXAMPLES / "onboarding.json"):
            yield Scene(cli, path)


def size(row: Row, name: str) -> tuple[float, float]:
    return row.get(f"{name}/size.width", 0), row.get(f"{name}/size.height", 0)


def color(row: Row, name: str) -> list[float]:
    return [row.get(f"{name}/color.{channel}", usual) for channel, usual in zip("rgba", DEFAULT_COLOR, strict=True)]


def matrix(row: Row, name: str) -> list[float]:
    return [row[f"{name}/world.{part}"] for part in ("a", "b", "c", "d", "tx", "ty")]
