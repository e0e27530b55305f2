"""Holds the cluster level against three simulators.

Usage: python3 bench/network.py booksim DATA_FOLDER
       python3 bench/network.py loggopsim DATA_FOLDER
       python3 bench/network.py simgrid [RANKS]      (needs libsimgrid-dev)
"""

import csv
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import ROOT, hetcast, print_table

TRAFFIC = {"bitcomp": "bit-complement"}
ROUTING = {
    "valiant": "valiant",
    "adaptive_xy_yx": "adaptive",
    "anca": "adaptive",
    "ugal": "adaptive",
}
TOPOLOGIES = {
    "6-cube": "hypercube:6",
    "4-ary-3-tree": "fat-tree:k=4,levels=3",
    "p2-a4-h2-g9": "dragonfly:p=2,a=4,h=2",
    "4x4-c4": "hyperx:4x4,p=4",
}
# The collective, its algorithm, and whether each message is one rank's part of the buffer.
PATTERNS = {
    "binomial_bcast": ("broadcast", "tree", False),
    "dissemination": ("allreduce", "recursive-doubling", False),
    "ring_allreduce": ("allreduce", "ring", True),
    "linear_alltoall": ("alltoall", "linear", True),
}
PLATFORM = """<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="c" prefix="n" suffix="" radical="0-{last}" speed="1Gf" bw="12.5GBps" lat="1us"
           sharing_policy="SPLITDUPLEX"/>
</platform>
"""
NO_CORRECTIONS = [
    "smpi/bw-factor:0:1",
    "smpi/lat-factor:0:1",
    "network/crosstraffic:0",
    "network/TCP-gamma:1e12",
    "smpi/simulate-computation:no",
    "smpi/alltoall:pair",
]


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open() as text:
        return list(csv.DictReader(text))


def percent_summary(errors: list[float]) -> list[str]:
    ordered = sorted(abs(error) for error in errors)
    figures = (statistics.median(ordered), ordered[int(0.9 * (len(ordered) - 1))], ordered[-1])
    return [str(len(errors)), *(f"{figure:.1%}" for figure in figures)]


def booksim(data: Path) -> None:
    errors, speedups = [], []
    for row in rows_of(data / "booksim/saturation.csv"):
        topology = TOPOLOGIES.get(row["shape"], f"{row['topology']}:{row['shape']}")
        words = ["--traffic", TRAFFIC.get(row["traffic"], row["traffic"])]
        words += ["--routing", ROUTING.get(row["routing"], "minimal"), "--json"]
        start = time.perf_counter()
        answer = hetcast("network", topology, *words).json()
        speedups.append(float(row["wall_seconds"]) / (time.perf_counter() - start))
        errors.append(answer["saturation_throughput"] / float(row["saturation_throughput"]) - 1)
        hops = f"hops {answer['mean_hops']:.2f} for {row['zero_load_hops']}"
        print(topology, *words[1:4:2], f"{errors[-1]:+.0%}", hops, file=sys.stderr)
    header = ["Cases", "Median error", "p90", "Worst", "Median speed-up, whole process"]
    print_table([header, [*percent_summary(errors), f"{statistics.median(speedups):.0f}x"]])


def network_file(folder: str, regime: str) -> Path:
    path = Path(folder) / "network.yaml"
    path.write_text(f"format: 1\nnetwork: given\nregimes: [{{{regime}}}]\n")
    return path


def loggopsim(data: Path) -> None:
    errors: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for row in rows_of(data / "loggopsim/reference.csv"):
            workload, algorithm, parts = PATTERNS[row["pattern"]]
            network = network_file(
                folder,
                f"latency: {row['L_ns']} ns, overhead: {row['o_ns']} ns, gap: {row['g_ns']} ns, "
                f"bandwidth: {1 / float(row['G_ns_per_byte'])} GB/s",
            )
            size = int(row["message_bytes"]) * (int(row["ranks"]) if parts else 1)
            words = ["-m", "typical-host", "--nodes", row["ranks"], "--model", "loggp", "--json"]
            words += ["-D", f"bytes={size}", "-D", f"algorithm={algorithm}"]
            seconds = hetcast("predict", workload, "--network", network, *words).json()["seconds"]
            # LogGOPSim lets the bytes hold the receiver's CPU, which then delays its own sends.
            textbook = row["message_bytes"] == "1" or (
                row["pattern"] != "linear_alltoall" and row["O_ns_per_byte"] == "0"
            )
            name = "textbook LogGP" if textbook else "bytes that hold the CPU"
            errors.setdefault(name, []).append(seconds * 1e9 / float(row["finish_ns"]) - 1)
    rows = [[name, *percent_summary(group)] for name, group in errors.items()]
    print_table([["Rows", "Cases", "Median error", "p90", "Worst"], *rows])


def simgrid(ranks: int) -> None:
    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory() as folder:
        program, platform, cases = (Path(folder) / name for name in ("a", "p.xml", "cases.csv"))
        subprocess.run(["smpicc", "-O2", ROOT / "bench/peers/smpi.c", "-o", program], check=True)
        platform.write_text(PLATFORM.format(last=ranks - 1))
        network = network_file(folder, "latency: 2 us, bandwidth: 12.5 GB/s")
        for workload, size, header, cells in (
            ("halo", 262144, "dimensions,periodic,steps", "2,1,100"),
            ("alltoall", 4096, "algorithm", "pairwise"),
        ):
            start = time.perf_counter()
            options = [f"--cfg={setting}" for setting in NO_CORRECTIONS]
            command = ["smpirun", "-np", str(ranks), "-platform", str(platform), *options]
            simulated = subprocess.run(
                [*command, program, workload, str(size)], capture_output=True, text=True, check=True
            )
            simulating = time.perf_counter() - start
            buffer = size * ranks if workload == "alltoall" else size
            repeats = 1000
            cases.write_text(
                f"workload,bytes,{header}\n" + f"{workload},{buffer},{cells}\n" * repeats
            )
            words = ["-m", "typical-host", "--nodes", str(ranks), "--json"]
            start = time.perf_counter()
            answer = hetcast("predict", "--cases", cases, "--network", network, *words).json()
            predicting = (time.perf_counter() - start) / repeats
            theirs, ours = float(simulated.stdout), answer[0]["predicted_seconds"]
            times = [f"{theirs:.4g} s", f"{ours:.4g} s", f"{ours / theirs - 1:+.1%}"]
            rows.append([workload, *times, f"{simulating:.0f} s", f"{predicting * 1e6:.0f} us"])
    print_table([["Pattern", "SMPI", "hetcast", "Difference", "Simulating", "Predicting"], *rows])


if __name__ == "__main__":
    if sys.argv[1] == "simgrid":
        simgrid(int(sys.argv[2]) if len(sys.argv) > 2 else 1024)
    else:
        {"booksim": booksim, "loggopsim": loggopsim}[sys.argv[1]](Path(sys.argv[2]))
