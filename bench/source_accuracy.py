"""Predictions from source code against measured times.

Usage: python3 bench/source_accuracy.py cpu MACHINE_FILE [--held-out]
       python3 bench/source_accuracy.py gpu DATA_FOLDER
       python3 bench/source_accuracy.py ported bench/measured/GPU [--held-out]
"""

import csv
import random
import re
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import ROOT, hetcast, print_table, run

SOURCES = ROOT / "bench/source"
# In cache and in memory, by dimensions.
SIZES = {1: (6000, 12_000_000), 2: (90, 3500), 3: (22, 230)}
# The array that each kernel of ported.cu looks up in.
LOOKUPS = {"lookup": "b", "ellpack": "b", "deposit": "a"}


def summary(name: str, errors: list[float]) -> list[object]:
    sizes = sorted(map(abs, errors))
    return [
        name,
        len(sizes),
        f"{statistics.median(sizes):.0%}",
        f"{sizes[len(sizes) * 9 // 10]:.0%}",
        f"{statistics.median(errors):+.0%}",
    ]


def on_cpu(machine: str, held_out: bool) -> dict[str, list[float]]:
    file = SOURCES / "kernels.c"
    kernels = re.findall(r"// (\d)-D, \w+\nKERNEL\((\w+)\)", file.read_text())
    errors = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        driver = Path(folder) / "driver"
        run(
            "clang-19",
            "-O3",
            "-march=native",
            "-rdynamic",
            "-o",
            driver,
            SOURCES / "driver.c",
            file,
            "-lm",
        )
        for position, (dimensions, name) in enumerate(kernels):
            if (position % 3 == 2) != held_out:
                continue
            for place, n in zip(("in cache", "in memory"), SIZES[int(dimensions)], strict=True):
                measured = float(run(driver, name, n, n ** int(dimensions)).output)
                answer = hetcast(
                    "predict",
                    file,
                    "--function",
                    name,
                    "-D",
                    f"n={n}",
                    "-m",
                    machine,
                    "--on",
                    "cpu",
                    "--json",
                ).json()
                errors[place].append(answer["seconds"] / measured - 1)
                print(
                    f"{name} {place}: {errors[place][-1]:+.0%}, {answer['bottleneck']}",
                    file=sys.stderr,
                )
    return errors


def gpu_error(
    row: dict[str, str], file: str, name: str, grid: list[int], block: list[int], *words: str
) -> float:
    launch = ["--grid", ",".join(map(str, grid)), "--block", ",".join(map(str, block))]
    # Some cases ran on a larger card of the same name.
    target = ["-m", row["machine"], "--set", "gpu.memory.size=12GiB"]
    answer = hetcast(
        "predict", SOURCES / file, "--function", name, *launch, *target, "--json", *words
    )
    return float(answer.json()["seconds"]) / float(row["measured_seconds"]) - 1


def sample(file: Path, count: int) -> list[dict[str, str]]:
    with file.open() as text:
        rows = [row for row in csv.DictReader(text) if float(row["measured_seconds"]) >= 200e-6]
    return random.Random(1).sample(rows, count)


def on_gpu(data: str) -> dict[str, list[float]]:
    errors = defaultdict(list)
    for row in sample(Path(data) / "amaris-kernels/kernels.csv", 120):
        name = row["kernel"].removesuffix("-strided").replace("-", "_")
        n, side = int(row["n"]), int(row["block_x"])
        axes = 2 if name.startswith("mat") else 1
        words = [
            "-D",
            f"n={n}",
            "--",
            f"-DSIDE={side}",
            f"-DSTRIDED={int('strided' in row['kernel'])}",
        ]
        errors[name].append(
            gpu_error(row, "textbook.cu", name, [n // side] * axes, [side] * axes, *words)
        )
    for name, extents in {
        "convolution": (4096, 4096),
        "dedispersion": (25000, 2048),
        "gemm": (4096, 4096),
    }.items():
        for row in sample(Path(data) / f"kerneltuner-kernels/{name}.csv", 25):
            size = {key: int(value) for key, value in row.items() if value.isdigit()}
            if name == "gemm":
                block, spans = [size["mdimc"], size["ndimc"]], [size["mwg"], size["nwg"]]
            else:
                block = [size[f"block_size_{axis}"] for axis in "xy"]
                spans = [size[f"block_size_{axis}"] * size[f"tile_size_{axis}"] for axis in "xy"]
            grid = [-(-extent // span) for extent, span in zip(extents, spans, strict=True)]
            macros = [f"-D{key.upper()}={value}" for key, value in size.items()]
            errors[f"tuned {name}"].append(
                gpu_error(row, "tuned.cu", name, grid, block, "--", *macros)
            )
    return errors


def ported(folder: str, held_out: bool) -> dict[str, list[float]]:
    """The folder holds a calibration, and what ported.cu printed on the same kind of GPU."""
    errors = defaultdict(list)
    with (Path(folder) / "ported.csv").open() as text:
        rows = [row for row in csv.DictReader(text) if int(row["held_out"]) == held_out]
    for row in rows:
        name = row["kernel"]
        words = ["--function", f"{name}<{row['type']}>", "-D", f"n={row['n']}"]
        words += ["--grid", row["grid"], "--block", row["block"], "--json"]
        if name in LOOKUPS:
            words += ["--window", f"{LOOKUPS[name]}={row['window']}"]
        answer = hetcast(
            "predict", SOURCES / "ported.cu", *words, "-m", Path(folder) / "machine.yaml"
        ).json()
        errors[name].append(answer["seconds"] / float(row["measured_seconds"]) - 1)
        print(
            f"{name} {row['type']} n={row['n']}: {errors[name][-1]:+.0%}, {answer['bottleneck']}",
            file=sys.stderr,
        )
    return errors


def main() -> None:
    held_out = "--held-out" in sys.argv
    errors = (
        on_gpu(sys.argv[2])
        if sys.argv[1] == "gpu"
        else {"cpu": on_cpu, "ported": ported}[sys.argv[1]](sys.argv[2], held_out)
    )
    rows = [summary(name, errors[name]) for name in sorted(errors)]
    everything = [error for group in errors.values() for error in group]
    print_table(
        [["Kernels", "Cases", "Median error", "p90", "Bias"], *rows, summary("all", everything)]
    )


if __name__ == "__main__":
    main()
