#!/usr/bin/env python3
"""Plays the CSS of objects in headless Chromium, and compares their corners, opacities and colours with our own table.

Usage: check_css_objects.py PATH-OF-TIMELINE-CLI
"""

import html
import json
import re
import sys
import tempfile
from pathlib import Path

from browser import Browser
from object_scenes import Row, Scene, color, matrix, scenes, size

# An error of 0.01 degrees or percent grows along an arm, and layout counts in 1/64 of a pixel.
TOLERANCE, ALLOWED_PIXELS, ALLOWED_SHARE = 0.01, 0.1, 0.006
CORNERS = [(0, 0), (1, 0), (0, 1)]

PLAY = """(times => {
  const animations = document.getAnimations();
  animations.forEach(animation => animation.pause());
  const opacity = element => element ? getComputedStyle(element).opacity * opacity(element.parentElement) : 1;
  return times.map(time => {
    animations.forEach(animation => animation.currentTime = time * 1000);
    return [...document.querySelectorAll("[title]")].map(element => [
      element.title, opacity(element), getComputedStyle(element).backgroundColor,
      [...element.querySelectorAll(":scope > i")].map(i => i.getBoundingClientRect()).map(box => [box.x, box.y]),
    ]);
  });
})"""
EASINGS = """document.getAnimations().filter(animation => animation.effect.getTiming().duration > 0)
  .flatMap(animation => animation.effect.getKeyframes().map(keyframe => keyframe.easing))"""


def elements(parents: dict[str, str | None], parent: str | None) -> str:
    marks = "".join(f'<i style="position: absolute; left: {100 * x}%; top: {100 * y}%"></i>' for x, y in CORNERS)
    return "".join(
        f'<div class="{html.escape(name)}" title="{html.escape(name)}">{marks}{elements(parents, name)}</div>'
        for name in parents
        if parents[name] == parent
    )


def worst_errors(browser: Browser, times: list[float], rows: list[Row]) -> list[tuple[float, str]]:
    """Of the corners, and of the opacities and colours, each with its place."""
    places, shares = [], []
    for time, row, objects in zip(times, rows, browser.evaluate(f"{PLAY}({json.dumps(times)})"), strict=True):
        for name, opacity, background, corners in objects:
            (a, b, c, d, tx, ty), (w, h), place = matrix(row, name), size(row, name), f"{name} at {time:.4f} s"
            for (u, v), (x, y) in zip(CORNERS, corners, strict=True):
                places.append((max(abs(a * u * w + c * v * h + tx - x), abs(b * u * w + d * v * h + ty - y)), place))
            shares.append((abs(opacity - row[f"{name}/world.opacity"]), place))
            *shown, alpha = ([float(number) for number in re.findall(r"[\d.]+", background)] + [1])[:4]
            *wanted, wanted_alpha = color(row, name)
            if w:
                shares += [(abs(s / 255 * alpha - t * wanted_alpha), place) for s, t in zip(shown, wanted, strict=True)]
    return [max(places), max(shares)]


def check(browser: Browser, scene: Scene, page: Path) -> int:
    css = scene.run("convert", "--format=css", f"--tolerance={TOLERANCE}", "--class=stage")
    body = f'<body style="margin: 0"><div class="stage">{elements(scene.parents, None)}</div>'
    page.write_text(f'<!doctype html><meta charset="utf-8"><style>{css}</style>{body}')
    # This rate lands on no jump, where a browser may show either side.
    rows, (last,) = scene.table("--fps=41.3"), scene.table("--times=100")
    failures = 0
    for motion, times, wanted in [("no-preference", [row["time"] for row in rows], rows), ("reduce", [3.0], [last])]:
        browser.emulate("prefers-reduced-motion", motion)
        browser.open(page)
        pixels, share = worst_errors(browser, times, wanted)
        faults = browser.errors + [pixels[1]] * (pixels[0] > ALLOWED_PIXELS) + [share[1]] * (share[0] > ALLOWED_SHARE)
        # Under reduced motion all is in its place at once, but for what waits.
        easings = browser.evaluate(EASINGS)
        if motion == "reduce" and any(not easing.startswith("step") for easing in easings):
            faults.append(f"it still moves, with {set(easings)}")
        verdict = f"FAILED: {faults[0]}" if faults else "ok"
        print(f"{scene.path.name}, {motion}: off by {pixels[0]:.2g} px, and {share[0]:.2g} in colour, {verdict}")
        failures += bool(faults)
    return failures


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    with Browser() as browser, tempfile.TemporaryDirectory() as folder:
        return 1 if sum(check(browser, scene, Path(folder, "page.html")) for scene in scenes(sys.argv[1])) else 0


if __name__ == "__main__":
    sys.exit(main())
