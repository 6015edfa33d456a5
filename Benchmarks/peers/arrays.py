"""The numpy peer, which samples a frame at a time, and the polars peer, which only writes a finished table.

Usage, from Benchmarks/: python3 -m peers.arrays WORKLOAD COUNT FRAMES
"""

import json
import os
import sys
import time
from collections.abc import Callable

import numpy as np
import scenes
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def best_seconds(work: Callable[[], object]) -> float:
    """The least CPU time of ten runs, or of as many as start within a second and a half."""
    timings: list[float] = []
    while len(timings) < 10 and sum(timings) < 1.5:
        start = time.process_time()
        work()
        timings.append(time.process_time() - start)
    return min(timings)


def cubic(terms: Floats, t: Floats) -> Floats:
    result: Floats = ((terms[0] * t + terms[1]) * t + terms[2]) * t
    return result


def ease(terms: Floats, progress: Floats) -> Floats:
    """Newton's method on whole arrays, then bisection for the few that are not within 1e-7."""
    t = progress
    slope_square, slope_linear = 3 * terms[0], 2 * terms[1]
    for _ in range(6):
        slope = (slope_square * t + slope_linear) * t + terms[2]
        t = np.clip(t - (cubic(terms, t) - progress) / slope, 0, 1)
    rest = np.flatnonzero(np.abs(cubic(terms, t) - progress) >= 1e-7)
    if rest.size:
        slow, wanted, low = terms[:3, rest], progress[rest], np.zeros(rest.size)
        for halving in range(1, 26):
            middle = low + 0.5**halving
            low = np.where(cubic(slow, middle) < wanted, middle, low)
        t[rest] = low
    return cubic(terms[3:], t)


class Keyframes:
    """Every track's keys end to end, and each track's current segment."""

    def __init__(self, tracks: list[list[scenes.Key]]) -> None:
        keys = [key for track in tracks for key in track]
        self.key_count = len(tracks[0])
        self.times = np.array([key.time for key in keys])
        self.values = np.array([key.value for key in keys])
        self.cursors = np.arange(len(tracks)) * self.key_count
        self.terms: Floats | None = None
        if keys[0].curve:
            x1, y1, x2, y2 = np.array([key.curve for key in keys]).T
            self.terms = np.array(
                [term for a, b in ((x1, x2), (y1, y2)) for term in (1 - 3 * (b - a), 3 * b - 6 * a, 3 * a)]
            )

    def evaluate(self, keys: NDArray[np.intp], at: float | Floats) -> Floats:
        start, value = self.times[keys], self.values[keys]
        progress = (at - start) / (self.times[keys + 1] - start)
        if self.terms is not None:
            progress = ease(self.terms.take(keys, axis=1), progress)
        result: Floats = value + (self.values[keys + 1] - value) * progress
        return result

    def frame(self, at: float) -> Floats:
        """Every track at a time before the last keys."""
        while (behind := self.times[self.cursors + 1] <= at).any():
            self.cursors += behind
        while (ahead := self.times[self.cursors] > at).any():
            self.cursors -= ahead
        return self.evaluate(self.cursors, at)

    def column(self, track: int, times: Floats) -> Floats:
        first = track * self.key_count
        found = np.searchsorted(self.times[first : first + self.key_count], times, side="right")
        return self.evaluate(first + found - 1, times)


def springs(count: int) -> Callable[[float], Floats]:
    response, ratio, start, target = np.array(scenes.random_springs(count)).T.copy()
    decay, frequency = ratio * 2 * np.pi / response, np.sqrt(1 - ratio**2) * 2 * np.pi / response
    cosine_weight, sine_weight = start - target, decay * (start - target) / frequency

    def frame(at: float) -> Floats:
        angle = frequency * at
        result: Floats = target + np.exp(decay * -at) * (cosine_weight * np.cos(angle) + sine_weight * np.sin(angle))
        return result

    return frame


def sample(workload: str, count: int, frames: int) -> tuple[float, list[float]]:
    frame_at = springs(count) if workload == "springs" else Keyframes(scenes.random_tracks(workload, count)).frame
    times = scenes.frame_times(workload, frames)

    def play() -> None:
        for at in times:
            frame_at(at)

    probes = [float(value) for frame in scenes.probe_frames(frames) for value in frame_at(times[frame])[:2000]]
    return best_seconds(play), probes


def export(workload: str, count: int, frames: int) -> tuple[float, list[float]]:
    # polars reads its thread count once, when it is imported.
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars

    keyframes = Keyframes(scenes.export_tracks(count, frames))
    times = np.array(scenes.frame_times(workload, frames))
    columns = {f"p{track}": keyframes.column(track, times) for track in range(count)}
    table = polars.DataFrame({"frame": np.arange(frames), "time": times, **columns})
    precision = 6 if workload == "export" else None
    rows = table[scenes.probe_frames(frames)].write_csv(float_precision=precision).splitlines()[1:]
    probes = [float(cell) for row in rows for cell in row.split(",")[2:]]
    with open(os.devnull, "wb") as sink:
        return best_seconds(lambda: table.write_csv(sink, float_precision=precision)), probes


def main() -> None:
    workload, count, frames = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    seconds, probes = (export if workload.startswith("export") else sample)(workload, count, frames)
    print(json.dumps({"nsPerValue": seconds * 1e9 / count / frames, "probes": probes}))


if __name__ == "__main__":
    main()
