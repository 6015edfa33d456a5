#!/usr/bin/env python3
"""Rewrites recorded cases so that each reads the scene that `convert` makes of its file or scene.

usage: convert_cases.py PATH_TO_CLI OUTPUT_FOLDER CASES.jsonl...
"""

import json
import subprocess
import sys
from pathlib import Path


def main() -> None:
    cli, folder, *sources = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    lines: list[str] = []
    for source in sources:
        for case in map(json.loads, source.read_text().splitlines()):
            name = f"{len(lines)}.json"
            given = case.pop("arguments", [])
            # A converted scene has its objects whether or not their columns were asked for.
            kept = [argument for argument in given if argument == "--world"]
            used = [argument for argument in given if argument not in kept]
            path = source.parent / case["file"] if "file" in case else "-"
            subprocess.run(
                [cli, "convert", path, *used, "-o", folder / name],
                input=json.dumps(case.pop("scene", None)),
                text=True,
                check=True,
                stderr=subprocess.DEVNULL,
            )
            # What was warned of is not in the converted scene.
            lines.append(json.dumps(case | {"file": name, "arguments": kept, "warns": []}))
    (folder / "cases.jsonl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
