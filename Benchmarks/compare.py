#!/usr/bin/env python3
"""Runs Timeline's workloads, the C baseline and whichever peers are installed, and prints one Markdown table.

Times are CPU nanoseconds a value on one thread, the best of up to ten runs. An error is the worst miss among up to
10,000 values, against a slow exact evaluation, as a share of the motion's size. The exit status is 1 if a program
failed or computed something else; a missed goal is only reported.
"""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any

import programs
from programs import Failure, Missing, Rival
from report import at_least, at_most, figure, print_table

# What timeline-benchmarks prints for one workload.
Ours = dict[str, Any]

WORKLOADS = (
    "eased",
    "unique",
    "linear",
    "seek",
    "springs",
    "skeleton",
    "nested",
    "idle",
    "live",
    "export",
    "exportFull",
)
TIMINGS = ("nsPerValue", "nsPerFrame", "aloneNsPerFrame", "compileMs")
BASELINE_GOALS = {"eased": 10, "unique": 5, "linear": 8, "seek": 4, "springs": 5, "skeleton": 1}
POLARS_GOALS = {"export": 7, "exportFull": 1}
# Workloads whose goal is stated in terms of another.
YARDSTICKS = {"nested": "eased", "live": "springs"}


def checked_error(name: str, probes: list[float], ours: Ours) -> float:
    """A rival's worst error. It may be imprecise here and there, but must have done the same work."""
    if len(probes) != len(ours["expected"]):
        raise Failure(f"{name} gave {len(probes)} values, not {len(ours['expected'])}")
    errors = sorted(
        abs(value - expected) / scale if math.isfinite(value) else math.inf
        for value, expected, scale in zip(probes, ours["expected"], ours["scales"], strict=True)
    )
    if errors[len(errors) * 95 // 100] > 1e-2:
        raise Failure(f"{name} computed other values: more than one in twenty is off by over 1%")
    return float(errors[-1])


def goals(workload: str, results: dict[str, Ours], times: dict[tuple[str, str], float]) -> list[str]:
    ours = results[workload]
    cost = ours["nsPerValue"]
    found = []
    if workload in BASELINE_GOALS:
        found.append(at_least(times[workload, "C baseline"] / cost, BASELINE_GOALS[workload], "x the baseline"))
    if workload == "eased":
        whole = cost + ours["compileMs"] * 1e6 / ours["count"] / ours["frames"]
        found.append(at_least(times[workload, "C baseline"] / whole, 7, "x with compiling"))
    if (workload, "polars") in times:
        found.append(at_least(times[workload, "polars"] / cost, POLARS_GOALS[workload], "x polars"))
    if workload == "nested":
        found.append(at_most(cost / results["eased"]["nsPerValue"], 1.5, "x the cost of `eased`"))
    if workload == "idle":
        found.append(at_most(ours["nsPerFrame"] / ours["aloneNsPerFrame"], 20, "x a frame of 100 alone"))
    if workload == "live":
        found.append(at_most(cost / times["springs", "C baseline"], 10, "baseline `springs` frames a frame"))
        found.append(at_most(ours["growthMegabytes"], 1, "MB more after the first tenth"))
    return found


def available_rivals(workloads: set[str], with_peers: bool, notes: list[str]) -> list[tuple[Rival, tuple[str, ...]]]:
    rivals = []
    for prepare, able in programs.RIVALS.items():
        if workloads.intersection(able) and (with_peers or prepare is programs.baseline):
            try:
                rivals.append((prepare(), able))
            except Missing as advice:
                notes.append(f"Skipped {advice}")
    return rivals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", metavar="NAME,...", help="run these workloads, and any that their goals refer to")
    parser.add_argument("--tiny", action="store_true", help="use sizes that only show that everything works")
    parser.add_argument("--no-peers", action="store_true", help="compare with the C baseline alone")
    parser.add_argument("--bin", type=Path, metavar="FOLDER", help="use the timeline-benchmarks already built there")
    parser.add_argument("--rounds", type=int, default=1, metavar="N", help="take turns N times; for a noisy machine")
    options = parser.parse_args()

    command = [str(programs.swift_product("timeline-benchmarks", options.bin)), "--json", "--reference"]
    if options.tiny:
        command.append("--tiny")
    chosen = options.only.split(",") if options.only else list(WORKLOADS)
    workloads = list(dict.fromkeys(chosen + [YARDSTICKS[name] for name in chosen if name in YARDSTICKS]))
    notes = ["At this size the times mean nothing."] if options.tiny else []
    rivals = available_rivals(set(workloads), not options.no_peers, notes)

    results: dict[str, Ours] = {}
    times: dict[tuple[str, str], float] = {}
    errors: dict[tuple[str, str], float] = {}
    for turn in range(max(options.rounds, 1)):
        # `live` runs for so long that it averages the noise out.
        for workload in (name for name in workloads if turn == 0 or name != "live"):
            programs.note(f"running {workload}")
            ours = json.loads(programs.run([*command, "--only", workload]))[workload]
            best = results.get(workload, ours)
            results[workload] = ours | {key: min(ours[key], best[key]) for key in TIMINGS if key in ours}
            for rival in (rival for rival, able in rivals if workload in able):
                timing = rival.measure(workload, ours["count"], ours["frames"])
                errors[workload, rival.name] = checked_error(f"{rival.name} on {workload}", timing.probes, ours)
                times[workload, rival.name] = min(timing.ns_per_value, times.get((workload, rival.name), math.inf))

    rows = []
    for workload, ours in results.items():
        cells = [figure(ours["nsPerValue"]), f"{ours['error']:.0e}", "1", figure(ours["compileMs"])]
        rows += [[f"`{workload}`", "Timeline", *cells, "<br>".join(goals(workload, results, times))]]
        for (work, name), time in times.items():
            if work == workload:
                rows.append(
                    ["", name, figure(time), f"{errors[work, name]:.0e}", figure(time / ours["nsPerValue"]), "", ""]
                )
    print_table(["workload", "program", "ns a value", "error", "time / ours", "compile ms", "goal"], rows, notes)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"compare.py: error: {failure}")
