#!/usr/bin/env python3
"""Fits springs to seeded recordings: a move of 300 pixels at 60 frames a second, with a pixel of noise.

Usage: check_fit.py PATH-OF-TIMELINE-CLI [COUNT]

Each is rounded to pixels, rests at both ends and lacks one frame in twenty. One in a hundred may miss, since near
critical damping the noise alone can do that. The cap on time suits a release build.
"""

import cmath
import json
import math
import random
import resource
import subprocess
import sys


def recording(seed: int) -> tuple[float, float, str]:
    """A response, a damping ratio, and the table of a spring that has them."""
    chance = random.Random(seed)
    response, ratio, start = chance.uniform(0.3, 1), chance.uniform(0.2, 1), chance.uniform(0.1, 0.6)
    ratio = 1 if seed % 10 == 0 else ratio
    frequency = 2 * math.pi / response
    decay, turning = frequency * ratio, frequency * cmath.sqrt(1 - ratio * ratio) or 1e-9
    origin, move = chance.uniform(0, 500), chance.choice([-300, 300])
    rows = ["time,y"]
    for frame in range(round(60 * (start + min(8 / decay, 4) + 0.3))):
        time = max(frame / 60 - start, 0)
        left = math.exp(-decay * time) * (cmath.cos(turning * time) + decay / turning * cmath.sin(turning * time)).real
        if chance.random() >= 0.05:
            rows.append(f"{frame / 60:.4f},{round(origin + move * (1 - left) + chance.gauss(0, 1))}")
    return response, ratio, "\n".join(rows)


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    if len(sys.argv) not in (2, 3):
        print(__doc__, file=sys.stderr)
        return 2
    count = int(sys.argv[2]) if len(sys.argv) == 3 else 500
    failures, slowest = 0, 0.0
    for seed in range(count):
        response, ratio, table = recording(seed)
        before = processor_seconds()
        command = [sys.argv[1], "fit", "-", "--format=json"]
        run = subprocess.run(command, input=table, capture_output=True, text=True, check=False)
        found = json.loads(run.stdout or "{}")
        response_error = abs(found.get("response", math.inf) / response - 1)
        errors = [response_error, abs(found.get("dampingRatio", math.inf) - ratio), processor_seconds() - before]
        if errors[0] > 0.03 or errors[1] > 0.03 or errors[2] > 1:
            print(f"missed seed {seed}, response {response:.3f} and ratio {ratio:.3f}: {run.stderr or errors}")
            failures += 1
        slowest = max(slowest, errors[2])
    print(f"fit: {count - failures} of {count} are within 3% and 0.03, and the slowest takes {slowest:.2f} s")
    return 1 if failures > count / 100 or slowest > 1 else 0


if __name__ == "__main__":
    sys.exit(main())
