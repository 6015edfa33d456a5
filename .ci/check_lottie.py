#!/usr/bin/env python3
"""Draws exported Lottie with ThorVG and rlottie, and compares each frame with one painted from our own table.

Usage: check_lottie.py PATH-OF-TIMELINE-CLI
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from object_scenes import Row, color, matrix, scenes, size
from rlottie_python import rlottie_wrapper
from thorvg_python.animation.lottie import LottieAnimation
from thorvg_python.base import Colorspace
from thorvg_python.canvas.sw import SwCanvas
from thorvg_python.engine import Engine

Pixels = NDArray[np.float64]

# Pixels whose middles are nearer than this to an edge are shaded as each player likes.
EDGE = 1.0
# Of 255. Players round each layer's colour and opacity.
ALLOWED = 6


def paint(row: Row, names: list[str], width: int, height: int) -> tuple[Pixels, NDArray[np.bool_]]:
    """Premultiplied RGBA from 0 to 255, and where that is clear of every edge."""
    picture, is_clear = np.zeros((height, width, 4)), np.ones((height, width), dtype=np.bool_)
    for name in names:
        (a, b, c, d, tx, ty), (w, h), rgba = matrix(row, name), size(row, name), color(row, name)
        alpha, area = rgba[3] * row[f"{name}/world.opacity"], a * d - b * c
        if not (w and h and alpha and area):
            continue
        corners = np.array([[a * x + c * y + tx, b * x + d * y + ty] for x in (0, w) for y in (0, h)])
        left, top = np.clip(corners.min(axis=0) - 3, 0, [width, height]).astype(int)
        right, bottom = np.clip(corners.max(axis=0) + 3, 0, [width, height]).astype(int)
        x, y = np.meshgrid(np.arange(left, right) + 0.5 - tx, np.arange(top, bottom) + 0.5 - ty)
        radius = min(row.get(f"{name}/cornerRadius", 0), w / 2, h / 2)
        across = np.abs((d * x - c * y) / area - w / 2) - w / 2 + radius
        down = np.abs((a * y - b * x) / area - h / 2) - h / 2 + radius
        outside = (
            np.hypot(np.maximum(across, 0), np.maximum(down, 0)) + np.minimum(np.maximum(across, down), 0) - radius
        )
        least_scale = np.linalg.svd([[a, c], [b, d]], compute_uv=False)[1]
        is_clear[top:bottom, left:right] &= np.abs(outside) * least_scale > EDGE
        part = picture[top:bottom, left:right]
        part += (outside < 0)[..., None] * alpha * (255 * np.array([*rgba[:3], 1]) - part)
    return picture, is_clear


def rlottie_frames(path: Path, frames: range, width: int, height: int) -> Iterator[Pixels]:
    with rlottie_wrapper.LottieAnimation.from_file(str(path)) as animation:
        for frame in frames:
            bgra = np.frombuffer(animation.lottie_animation_render(frame), dtype=np.uint8)
            yield bgra.reshape(height, width, 4)[..., [2, 1, 0, 3]].astype(np.float64)


def thorvg_frames(path: Path, frames: range, width: int, height: int) -> Iterator[Pixels]:
    with Engine() as engine:
        canvas, animation = SwCanvas(engine), LottieAnimation(engine)
        canvas.set_target(width, height, cs=Colorspace.ABGR8888)
        picture = animation.get_picture()
        assert picture
        picture.load(str(path))
        canvas.add(picture)
        for frame in frames:
            animation.set_frame(frame)
            canvas.update()
            canvas.draw(True)
            canvas.sync()
            yield np.asarray(canvas.get_pillow(), dtype=np.float64)
        canvas.destroy()


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    failures = 0
    for scene in scenes(sys.argv[1]):
        text = scene.run("convert", "--format=lottie", "--tolerance=0.1")
        width, height, count = (json.loads(text)[key] for key in ("w", "h", "op"))
        rows, names, frames = scene.table(), list(scene.parents), range(0, count, 1 + count // 100)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "export.json")
            path.write_text(text)
            worst = {"ThorVG": (0.0, 0), "rlottie": (0.0, 0)}
            players = [draw(path, frames, width, height) for draw in (thorvg_frames, rlottie_frames)]
            for frame, *pictures in zip(frames, *players, strict=True):
                wanted, is_clear = paint(rows[frame], names, width, height)
                # rlottie darkens the whole picture by a step for each layer that it blends in.
                fading = sum(0 < rows[frame][f"{name}/world.opacity"] < 1 for name in names)
                for player, picture in zip(worst, pictures, strict=True):
                    error = float(np.abs(picture - wanted)[is_clear].max()) - (fading if player == "rlottie" else 0)
                    worst[player] = max(worst[player], (error, frame))
        for player, (error, frame) in worst.items():
            verdict = "ok" if error <= ALLOWED else f"FAILED at frame {frame}"
            print(f"{scene.path.name} in {player}: {len(frames)} frames, off by {error:.1f} of 255, {verdict}")
            failures += error > ALLOWED
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
