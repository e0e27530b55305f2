"""Anchors on a few small published GPU timings, and predicts the same source's largest.

Usage: python3 bench/anchoring.py DATA_FOLDER
"""

import csv
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import HETCAST, hetcast, print_table

SOURCES = ("ginkgo-blas", "rrze-microbench", "cocopelia-gemm", "vidur-fp16", "neusight-ops")
NOT_PARAMETERS = ("workload", "machine", "measured_seconds")
# The runs are spread evenly over this share of a series' timings, from the shortest up.
REACHES = {"the shortest tenth": 0.1, "the shorter half": 0.5, "all but the longest fifth": 0.8}
RUNS = 6

Row = dict[str, str]


def series_in(data: Path) -> list[list[Row]]:
    """The timings of one source, GPU, workload and precision, from the shortest up."""
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for source in SOURCES:
        cases = data / source / "cases.csv"
        # A few cases do not fit the catalogue's model of their GPU, which gives status 2.
        words = [str(HETCAST), "predict", "--cases", str(cases)]
        answers = subprocess.run(words, capture_output=True, text=True, check=False).stdout
        rows = csv.DictReader(cases.read_text().splitlines())
        for row, answer in zip(rows, csv.DictReader(answers.splitlines()), strict=True):
            if not answer["error"]:
                groups[source, row["machine"], row["workload"], row["precision"]].append(row)
    return [
        sorted(rows, key=lambda row: float(row["measured_seconds"]))
        for rows in groups.values()
        if len(rows) >= 2 * RUNS
    ]


def judge(case: Row, *more: object) -> tuple[float, bool]:
    words = [
        f"-D{name}={text}" for name, text in case.items() if text and name not in NOT_PARAMETERS
    ]
    answer = hetcast(
        "predict", case["workload"], "-m", case["machine"], *words, *more, "--json"
    ).json()
    measured = float(case["measured_seconds"])
    low, high = answer["interval"]
    return abs(answer["seconds"] / measured - 1), low <= measured <= high


def main(data: Path, runs: Path) -> None:
    results: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for rows in series_in(data):
        results["none"].append(judge(rows[-1]))
        for name, reach in REACHES.items():
            chosen = sorted({int(reach * len(rows) * i / (RUNS - 1)) for i in range(RUNS)})
            with runs.open("w") as file:
                writer = csv.DictWriter(file, list(rows[0]))
                writer.writeheader()
                writer.writerows(rows[i] for i in chosen)
            results[name].append(judge(rows[-1], "--anchor", runs))
    table = [["Runs from", "Series", "Median error", "p90", "Coverage"]]
    for name, pairs in results.items():
        errors, covered = zip(*pairs, strict=True)
        figures = (
            statistics.median(errors),
            statistics.quantiles(errors, n=10)[-1],
            statistics.mean(covered),
        )
        table.append([name, str(len(pairs)), *(f"{figure:.0%}" for figure in figures)])
    print_table(table)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder) / "runs.csv")
