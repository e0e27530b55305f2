"""What the benchmarks share."""

import json
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
HETCAST = ROOT / "build/bin/hetcast"


@dataclass
class Run:
    output: str
    seconds: float
    peak_mib: float

    def json(self) -> Any:
        return json.loads(self.output)


def run(*words: object) -> Run:
    """Runs a command under GNU time, which reports its peak memory."""
    start = time.perf_counter()
    result = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *map(str, words)], capture_output=True, text=True, check=False
    )
    seconds = time.perf_counter() - start
    if result.returncode != 0:
        raise SystemExit(f"{words} failed:\n{result.stderr}")
    return Run(result.stdout, seconds, int(result.stderr.split()[-1]) / 1024)


def hetcast(*words: object) -> Run:
    return run(HETCAST, *words)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    """In Markdown, with the first row as its header."""
    for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]:
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
