"""Whole-process time and memory of predict, on small and large inputs.

Usage: python3 bench/speed.py. It needs Debian's time.
"""

import random
import statistics
import tempfile
from pathlib import Path

from harness import ROOT, hetcast, print_table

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


def main() -> None:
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
    main()
