"""The seeded scenes, drawn in the same order as in timeline-benchmarks/Scenes."""

import math
from typing import NamedTuple

Curve = tuple[float, float, float, float]


class SeededNumbers:
    """The Park-Miller generator, which is exact in every language's numbers."""

    def __init__(self) -> None:
        self.state = 20240229

    def next(self) -> float:
        self.state = self.state * 48271 % 2147483647
        return self.state / 2147483647

    def curve(self) -> Curve:
        return self.next(), 1.6 * self.next() - 0.3, self.next(), 1.6 * self.next() - 0.3


class Key(NamedTuple):
    time: float
    value: float
    curve: Curve | None


def random_tracks(workload: str, count: int, keys: int = 8, seconds: float = 10) -> list[list[Key]]:
    numbers = SeededNumbers()
    palette = [numbers.curve() for _ in range(16)]

    def key(index: int) -> Key:
        jitter = 0.8 * (numbers.next() - 0.5)
        place = index + (0 if index in (0, keys - 1) else jitter)
        time = math.floor(place * seconds / (keys - 1) * 1000 + 0.5) / 1000
        value = 100 * numbers.next()
        if workload == "linear":
            return Key(time, value, None)
        return Key(time, value, numbers.curve() if workload == "unique" else palette[int(16 * numbers.next())])

    return [[key(index) for index in range(keys)] for _ in range(count)]


def export_tracks(count: int, frames: int) -> list[list[Key]]:
    return random_tracks("export", count, keys=300, seconds=frames // 60 + 1)


def random_springs(count: int) -> list[tuple[float, float, float, float]]:
    """Each spring's response, damping ratio, start and target."""
    draw = SeededNumbers().next
    return [(0.5 + draw(), 0.05 + 0.4 * draw(), 40 * draw(), 60 + 40 * draw()) for _ in range(count)]


def frame_times(workload: str, frames: int) -> list[float]:
    draw = SeededNumbers().next
    return [math.floor(10000 * draw()) / 1000 if workload == "seek" else frame / 60 for frame in range(frames)]


def probe_frames(frames: int) -> list[int]:
    return [tenths * frames // 10 | 1 for tenths in (1, 3, 5, 7, 9)]
