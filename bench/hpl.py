"""Holds the hpl workload against real runs.

Usage: python3 bench/hpl.py published DATA_FOLDER
       python3 bench/hpl.py here MACHINE_FILE      (needs Debian's hpcc)
"""

import csv
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import hetcast, print_table

MODELS = ["three-level", "roofline", "loggp", "bsp"]
CATALOGUE = {
    "Tianhe-1A": "tianhe-1a",
    "Titan": "titan",
    "Summit": "summit",
    "Selene": "selene",
    "Frontier": "frontier",
    "Alps": "alps",
}
# Systems whose nodes are like those of a catalogue machine.
RELATIVES = {
    "LUMI": "frontier",
    "Eagle": "dgx-h100",
    "Eos": "dgx-h100",
    "Clariden GH200": "alps",
    "Azure A100 one GPU": "dgx-a100 --gpus 1",
    "AWS p5": "dgx-h100",
    "Nebulae": "tianhe-1a --network ib-qdr",
}
# Sizes, block sizes, and grids of one and two ranks.
HERE = [
    (n, nb, p, q)
    for n, nb in ((2000, 64), (3500, 192), (5000, 128), (6500, 256))
    for p, q in ((1, 1), (1, 2), (2, 1))
]


def median_row(name: str, errors: list[list[float]]) -> list[object]:
    return [
        name,
        "",
        *(f"{statistics.median(map(abs, column)):.0%}" for column in zip(*errors, strict=True)),
    ]


def published(data: Path) -> None:
    rows: list[list[object]] = [["System", "Rmax, TFlop/s", *MODELS]]
    with (data / "hpl/cases.csv").open() as text:
        cases = list(csv.DictReader(text))
    for systems in (CATALOGUE, RELATIVES):
        errors = []
        for case in (case for case in cases if case["system"] in systems):
            words = ["-m", *systems[case["system"]].split(), "--nodes", case["nodes"], "--json"]
            for name in ("n", "nb", "p", "q"):
                words += ["-D", f"{name}={case[name]}"] if case[name] else []
            answers = [hetcast("predict", "hpl", *words, "--model", m).json() for m in MODELS]
            seconds = 2 / 3 * answers[0]["parameters"]["n"] ** 3 / float(case["rmax_tflops"]) / 1e12
            errors.append([answer["seconds"] / seconds - 1 for answer in answers])
            rows.append([case["system"], case["rmax_tflops"], *(f"{e:+.0%}" for e in errors[-1])])
        rows.append(median_row("median", errors))
    print_table(rows)


def here(machine: str) -> None:
    template = Path("/usr/share/doc/hpcc/examples/_hpccinf.txt").read_text().splitlines()
    rows: list[list[object]] = [["n, nb, p, q", "Seconds", *MODELS]]
    errors = []
    for case in HERE:
        with tempfile.TemporaryDirectory() as folder:
            lines = list(template)
            for line, value in zip((5, 7, 10, 11), case, strict=True):
                lines[line] = str(value)
            (Path(folder) / "hpccinf.txt").write_text("\n".join(lines) + "\n")
            command = ["mpirun", "-n", str(case[2] * case[3]), "hpcc"]
            subprocess.run(
                command, cwd=folder, check=True, env=os.environ | {"OMP_NUM_THREADS": "1"}
            )
            words = [
                "--measured",
                Path(folder) / "hpccoutf.txt",
                "-m",
                machine,
                "--threads",
                1,
                "--json",
            ]
            answers = [hetcast("validate", *words, "--model", m).json()["cases"][0] for m in MODELS]
        errors.append([answer["error"] for answer in answers])
        rows.append([case, answers[0]["measured_seconds"], *(f"{e:+.0%}" for e in errors[-1])])
    print_table([*rows, median_row("median", errors)])


if __name__ == "__main__":
    if sys.argv[1] == "published":
        published(Path(sys.argv[2]))
    else:
        here(sys.argv[2])
