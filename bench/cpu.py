"""CPU calibration beside likwid-bench, and validation after each calibration.

Usage: python3 bench/cpu.py [ROUNDS]. It needs Debian's likwid and time, and a quiet host.
"""

import itertools
import re
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import Run, hetcast, print_table, run


@dataclass(frozen=True)
class Point:
    level: str
    threads: str

    def ours(self, machine: Any) -> float:
        rates = (
            machine["peak_f64"] if self.level == "peak" else machine["load_bandwidth"][self.level]
        )
        return float(rates[self.threads])


POINTS = [
    Point(level, threads)
    for level in ("peak", "l1", "l2", "memory")
    for threads in ("one_thread", "all_threads")
]


def likwid(point: Point, machine: Any) -> tuple[float, float]:
    """The rate of likwid-bench's best kernel at the two widest vectors, and its run time."""
    kind = machine["core_classes"][0]
    threads = 1 if point.threads == "one_thread" else machine["cores"]
    cache = kind["caches"][1 if point.level == "l2" else 0]["size"]
    kilobytes = 1_000_000 if point.level == "memory" else int(cache / 2000) * threads
    iterations = 12 if point.level == "memory" else 70_000_000 * threads // kilobytes
    widths = ["avx512", "avx"] if kind["vector_bits"] == 512 else ["avx", "sse"]
    if point.level == "peak":
        kernels, label, iterations = [f"peakflops_{widths[0]}_fma"], "MFlops/s", 300_000
    else:
        kernels, label = [f"load_{width}" for width in widths], "MByte/s"
    results = []
    for kernel in kernels:
        done = run(
            "likwid-bench", "-t", kernel, "-W", f"N:{kilobytes}kB:{threads}", "-i", iterations
        )
        results.append(
            (float(re.findall(rf"{label}:\s*(\S+)", done.output)[0]) * 1e6, done.seconds)
        )
    return max(results)


def compare(ours: list[Run], theirs: list[dict[Point, tuple[float, float]]]) -> None:
    rows: list[list[object]] = [
        [
            "Figure",
            "hetcast, best",
            "likwid-bench, best",
            "Ratio",
            "Ratio of medians",
            "Median gap between two runs",
            "Largest",
        ]
    ]
    for point in POINTS:
        rates = [point.ours(done.json()) for done in ours]
        peers = [results[point][0] for results in theirs]
        best = max(peers)
        gaps = [max(pair) / min(pair) - 1 for pair in itertools.pairwise(rates)]
        rows.append(
            [
                f"{point.level}, {point.threads.replace('_', ' ')}",
                f"{max(rates) / 1e9:.0f}",
                f"{best / 1e9:.0f}",
                f"{max(rates) / best:.2f}",
                f"{statistics.median(rates) / statistics.median(peers):.2f}",
                f"{statistics.median(gaps):.0%}",
                f"{max(gaps):.0%}",
            ]
        )
    print_table(rows)
    seconds = statistics.median(seconds for results in theirs for _, seconds in results.values())
    print(f"likwid-bench takes {seconds:.1f} s for one figure.\n")


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 4
    ours, theirs = [], []
    rows: list[list[object]] = [
        ["Calibration", "Seconds", "MiB", "Median error", "p90", "Coverage", "Roofline's median"]
    ]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(rounds):
            file = Path(folder) / f"{number}.yaml"
            quick = ["--quick"] if number > 0 else []
            ours.append(hetcast("calibrate", *quick, "--only", "cpu", "-o", file, "--json"))
            errors = hetcast("validate", "--run", "-m", file, "--json").json()
            theirs.append({point: likwid(point, ours[-1].json()) for point in POINTS})
            shares = [errors[key] for key in ("median_error", "p90_error", "coverage")]
            shares.append(errors["roofline"]["median_error"])
            cost = [f"{ours[-1].seconds:.1f}", f"{ours[-1].peak_mib:.0f}"]
            rows.append(
                ["quick" if quick else "full", *cost, *(f"{share:.1%}" for share in shares)]
            )
    compare(ours, theirs)
    print_table(rows)


if __name__ == "__main__":
    main()
