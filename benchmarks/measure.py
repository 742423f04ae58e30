"""What the benchmarks share: running a command on the clock, and printing a table."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from resource import struct_rusage
from typing import NamedTuple

LEGALOCR = Path(sys.executable).with_name("legalocr")
IMAGE_SUFFIXES = ".tif", ".png", ".jpg"


class Cost(NamedTuple):
    cpu: float  # seconds, start-up and child processes included
    wall: float
    megabytes: float  # at the peak

    @classmethod
    def of(cls, usage: struct_rusage, started: float) -> "Cost":
        return cls(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1000)


def run(*command: str | Path) -> Cost:
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(
        command, stdout=quiet, stderr=quiet, env=os.environ | {"OMP_THREAD_LIMIT": "1"}
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} failed on {command[1:3]}")
    return Cost.of(usage, started)


def images(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in IMAGE_SUFFIXES)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(
            f"| {' | '.join(f'{cell:.2f}' if isinstance(cell, float) else str(cell) for cell in row)} |",
            flush=True,
        )
