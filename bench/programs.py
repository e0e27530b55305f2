"""hetcast's own MPI programs for EP, CG and Jacobi against each model, and against anchoring.

Usage: python3 bench/programs.py [ROUNDS]
"""

import csv
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from harness import hetcast, print_table

PROGRAMS = ("npb-ep", "npb-cg", "jacobi3d")
COLUMNS = ("workload", "nodes", "ranks", "class", "n", "steps", "threads", "measured_seconds")


def ask(*words: object) -> Any:
    return hetcast(*words, "--json").json()


def timed_runs(machine: Path, ranks: int) -> list[dict[str, Any]]:
    answer = ask("validate", "--run", *PROGRAMS, "-m", machine, "--launcher", f"mpirun -n {ranks}")
    return [
        dict(word.split("=") for word in case["case"].split())
        | {"workload": case["workload"], "threads": 1, "measured_seconds": case["measured_seconds"]}
        for case in answer["cases"]
    ]


def write_runs(path: Path, runs: list[dict[str, Any]]) -> Path:
    with path.open("w") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows(runs)
    return path


def one_round(folder: Path, errors: dict[tuple[str, str], list[float]]) -> None:
    machine = folder / "machine.yaml"
    ask("calibrate", "--quick", "--launcher", "mpirun -n 2", "-o", machine)
    one, two = timed_runs(machine, 1), timed_runs(machine, 2)
    runs = write_runs(folder / "runs.csv", one + two)
    for model in ("three-level", "roofline", "loggp", "bsp"):
        for case in ask("validate", "--measured", runs, "-m", machine, "--model", model)["cases"]:
            errors[model, case["workload"]].append(abs(case["error"]))
    for program in PROGRAMS:
        small = [case for case in one if case["workload"] == program][:-1]
        large = [case for case in two if case["workload"] == program][-1]
        words = [f"-D{name}={large[name]}" for name in ("class", "n", "steps") if name in large]
        words += ["-m", str(machine), "--ranks=2", "--threads=1"]
        for name, more in (
            ("largest, unanchored", ()),
            ("largest, anchored", ("--anchor", write_runs(folder / "small.csv", small))),
        ):
            seconds = ask("predict", program, *words, *more)["seconds"]
            errors[name, program].append(abs(seconds / large["measured_seconds"] - 1))


def main(rounds: int) -> None:
    errors: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as folder:
            one_round(Path(folder), errors)
    rows = []
    for name in dict.fromkeys(name for name, _ in errors):
        groups = [errors[name, program] for program in PROGRAMS]
        groups.append([error for group in groups for error in group])
        rows.append([name, *(f"{statistics.median(group):.0%}" for group in groups)])
    print_table([["Median error", *PROGRAMS, "All"], *rows])


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
