"""Time and memory of each command, and time of the same questions in Python, small and large.

Usage: PYTHONPATH=build/python .venv/bin/python bench/speed.py, after scripts/test. It needs
Debian's time.
"""

import random
import statistics
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from harness import ROOT, hetcast, print_table

import hetcast as module

EXAMPLES = ROOT / "docs/examples"
CALIBRATED = EXAMPLES / "epyc-vm.yaml"
ROWS = 100_000


def write_cases(file: Path, workload: str, sizes: dict[str, int], machine: object) -> Path:
    numbers = random.Random(1)
    lines = [",".join(["workload", "machine", *sizes])]
    for _ in range(ROWS):
        cells = [str(round(largest ** numbers.random())) for largest in sizes.values()]
        lines.append(",".join([workload, str(machine), *cells]))
    file.write_text("\n".join(lines) + "\n")
    return file


def time_commands() -> None:
    sizes = ["--vary", "m=1:100", "--vary", "n=1:100"]
    rows: list[list[object]] = [["Command", "Time", "MiB"]]
    with tempfile.TemporaryDirectory() as folder:
        for words in [
            ["show", "dgx-2"],
            ["predict", "hpl", "-m", "frontier", "--nodes", "9000"],
            ["predict", "resnet50", "-m", "dgx-h100", "--nodes", "512", "-D", "training=true"],
            ["port", "jacobi3d", "-m", "h100-sxm"],
            ["sweep", "gemm", "-m", "h100-sxm", *sizes],
            ["sweep", "hpl", "-m", "selene", "--vary", "nodes=1:500"],
            ["network", "torus:48x48x48"],
        ]:
            for more in ([], ["--report", f"{folder}/report.html"]):
                runs = [hetcast(*words, *more) for _ in range(3)]
                rows.append(
                    [
                        f"`{' '.join(words + more[:1])}`",
                        f"{1000 * min(done.seconds for done in runs):.0f} ms",
                        f"{runs[0].peak_mib:.0f}",
                    ]
                )
    print_table(rows)


def time_python() -> None:
    sizes = np.round(30_000 ** np.random.default_rng(1).random((3, ROWS)))
    predict = partial(module.predict, machine="h100-sxm")
    questions: dict[str, tuple[int, Callable[[], object]]] = {
        "`gemm`, one call": (1, lambda: module.predict("gemm", "h100-sxm").seconds),
        "`gemm`, arrays": (ROWS, partial(predict, "gemm", m=sizes[0], n=sizes[1], k=sizes[2])),
        "`spmv`, arrays": (ROWS, partial(predict, "spmv", rows=300 * sizes[0])),
        "`stream-triad`, arrays": (ROWS, partial(predict, "stream-triad", n=sizes[0] ** 2)),
        "`dot` on a CPU, arrays": (ROWS, partial(module.predict, "dot", CALIBRATED, n=sizes[0])),
    }
    rows: list[list[object]] = [["In Python", "Predictions a second"]]
    for name, (count, ask) in questions.items():
        rows.append([name, f"{count / min(timeit.repeat(ask, number=1, repeat=3)):,.0f}"])
    print_table(rows)


def time_predictions() -> None:
    cluster = ["--network", "ib-ndr", "--nodes", 100_000, "-D", "n=40000", "-D", "steps=1e9"]
    commands: dict[str, list[object]] = {
        "`jacobi3d` on a calibrated CPU": ["jacobi3d", "-m", CALIBRATED],
        "`gemm` on a catalogue GPU": ["gemm", "-m", "h100-sxm"],
        "`jacobi3d`, 100,000 nodes, 1e9 steps": ["jacobi3d", "-m", CALIBRATED, *cluster],
        "a C function, from source": [
            ROOT / "bench/source/kernels.c",
            *("--function", "matmul_ijk", "-D", "n=20000", "-m", CALIBRATED),
        ],
        "a Fortran subroutine, from source": [
            EXAMPLES / "relax.f90",
            *("--function", "relax", "-D", "n=512", "-m", CALIBRATED),
        ],
        "`lu.yaml` on 1,024 GPUs": [
            *(EXAMPLES / "lu.yaml", "-m", EXAMPLES / "two-socket-8-gpu.yaml"),
            *("--nodes", 128, "-D", "n=2e6"),
        ],
    }
    tables: dict[str, tuple[dict[str, int], object]] = {
        "gemm": ({"m": 30_000, "n": 30_000, "k": 30_000}, "h100-sxm"),
        "spmv": ({"rows": 10**7}, "h100-sxm"),
        "stream-triad": ({"n": 10**9}, "h100-sxm"),
        "jacobi3d": ({"n": 1000}, CALIBRATED),
    }
    rows: list[list[object]] = [["Prediction", "Time", "MiB"]]
    with tempfile.TemporaryDirectory() as folder:
        for workload, (sizes, machine) in tables.items():
            file = write_cases(Path(folder) / f"{workload}.csv", workload, sizes, machine)
            device = "CPU" if machine == CALIBRATED else "GPU"
            commands[f"`--cases`, {ROWS:,} rows of `{workload}` on a {device}"] = ["--cases", file]
        for name, words in commands.items():
            runs = [hetcast("predict", *words) for _ in range(3 if "--cases" in words else 21)]
            seconds = statistics.median(done.seconds for done in runs)
            rows.append([name, f"{1000 * seconds:.0f} ms", f"{runs[0].peak_mib:.0f}"])
    print_table(rows)


if __name__ == "__main__":
    time_predictions()
    time_commands()
    time_python()
