#!/usr/bin/env python3
"""Rewrites recorded import cases so that each reads the scene that `convert` makes of its file.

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
            arguments = [source.parent / case["file"], *case.pop("arguments", []), "-o", folder / name]
            subprocess.run([cli, "convert", *map(str, arguments)], check=True, stderr=subprocess.DEVNULL)
            # What was warned of is not in the converted scene.
            lines.append(json.dumps(case | {"file": name, "warns": []}))
    (folder / "cases.jsonl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
