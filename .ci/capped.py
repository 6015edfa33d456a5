"""Runs the CLI under caps on memory and time, which suit a release build, for checks that yield their results."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

MEGABYTE = 1 << 20
MEMORY_CAP = 2048 * MEGABYTE
CPU_SECONDS = 10

# What each check yields: the name of a case, whether it passed, and what happened.
Results = Iterator[tuple[str, bool, object]]


def start(*arguments: str, file_size: int | None = None, **options: Any) -> "subprocess.Popen[str]":
    """Starts the copy of the program that is beside the current folder."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if file_size is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
        # A background job inherits some of these ignored.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = ["../timeline-cli", *arguments]
    return subprocess.Popen(command, preexec_fn=cap, encoding="utf-8", **(streams | options))  # noqa: PLW1509 (no threads)


def run(*arguments: str, **options: Any) -> tuple[int, str, str]:
    """The status, output and messages."""
    with start(*arguments, **options) as process:
        try:
            output, messages = process.communicate(timeout=12 * CPU_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            return -1, "", "timed out"
    return process.returncode, output or "", messages


def refused(name: str, words: str, *arguments: str, **options: Any) -> tuple[str, bool, object]:
    status, output, messages = run(*arguments, **options)
    return name, status in (1, 2) and words in messages and not output, (status, messages)


def run_checks(checks: Sequence[Callable[[], Results]], usage: str | None) -> int:
    """Runs each check in a folder of its own, on the program that the command line names, and returns an exit status."""
    if len(sys.argv) != 2:
        print(usage, file=sys.stderr)
        return 2
    failures = 0
    with tempfile.TemporaryDirectory() as top:
        # A user other than root must be able to reach the program.
        os.umask(0o022)
        Path(top).chmod(0o755)
        Path(shutil.copy(sys.argv[1], Path(top, "timeline-cli"))).chmod(0o755)
        for check in checks:
            Path(top, check.__name__).mkdir()
            os.chdir(Path(top, check.__name__))
            results = list(check())
            failed = [f"FAILED {name}: {str(detail)[:400]}" for name, passed, detail in results if not passed]
            print(*failed, f"{check.__name__}: {len(results) - len(failed)} of {len(results)}", sep="\n", flush=True)
            failures += len(failed)
    return 1 if failures else 0
