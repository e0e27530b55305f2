"""Time and peak memory of each command and importer, as a process, from C++ and from Python, at a
usual size and at ten times that.

Usage: PYTHONPATH=build/python .venv/bin/python bench/speed.py, after scripts/test. It needs
Debian's time. bench/cpu.py times calibration.
"""

import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import speed_inputs as inputs
from harness import ROOT, hetcast, print_table, run

import hetcast as module

EXAMPLES = ROOT / "docs/examples"
CPU = EXAMPLES / "epyc-vm.yaml"
GPU = "h100-sxm"
IMPORTS = [inputs.hwloc, inputs.nccl_xml, inputs.smi, inputs.p2p, inputs.nvbandwidth]
IMPORTS += [inputs.nccl_tests, inputs.osu]

# A command's words, and the same question in Python if that has it.
Question = tuple[str, Callable[[], object] | None]


def file_of(make: Callable[[int], str], scale: int, folder: Path) -> Path:
    file = folder / f"{make.__name__}{scale}.{'c' if make is inputs.code else 'txt'}"
    if not file.exists():
        file.write_text(make(scale))
    return file


def predictions(scale: int, folder: Path) -> dict[str, Question]:
    file = partial(file_of, scale=scale, folder=folder)
    predict, sweep, nodes, many = module.predict, module.sweep, 900 * scale, 10_000 * scale
    sizes = np.round(30_000 ** np.random.default_rng(scale).random((3, 10_000 * scale)))
    grid = {"m": f"1:{100 * scale}", "n": "1:100"}
    source = module.Source(file(inputs.code), "f")
    function = f"{file(inputs.code)} --function f -D n=4000 -m {GPU}"
    return {
        "`predict jacobi3d`, 10,000 nodes, 1e9 steps": (
            f"predict jacobi3d -m {CPU} --network ib-ndr --nodes {many} -D n=1e4 -D steps=1e9",
            lambda: predict("jacobi3d", CPU, network="ib-ndr", nodes=many, n=1e4, steps=1e9),
        ),
        "`predict hpl`, 900 nodes": (
            f"predict hpl -m frontier --nodes {nodes}",
            lambda: predict("hpl", "frontier", nodes=nodes),
        ),
        "`predict resnet50`, 900 nodes": (
            f"predict resnet50 -m dgx-h100 --nodes {nodes} -D training=true",
            lambda: predict("resnet50", "dgx-h100", nodes=nodes, training=True),
        ),
        "`predict spmv`, a file of 700,000 entries": (
            f"predict spmv -m {GPU} -D matrix={file(inputs.matrix)}",
            lambda: predict("spmv", GPU, matrix=str(file(inputs.matrix))),
        ),
        "`predict`, 10,000 cases of `gemm`": (
            f"predict --cases {file(inputs.cases)} -m {GPU}",
            lambda: predict("gemm", GPU, m=sizes[0], n=sizes[1], k=sizes[2]),
        ),
        "`predict`, C with 3 nests": (f"predict {function}", lambda: predict(source, GPU, n=4000)),
        "`port`, the same": (f"port {function}", lambda: module.port(source, GPU, n=4000)),
        "`sweep gemm`, 10,000 points": (
            f"sweep gemm -m {GPU} --vary m={grid['m']} --vary n={grid['n']}",
            lambda: sweep("gemm", GPU, vary=grid),
        ),
        "`sweep hpl`, 50 points": (
            f"sweep hpl -m selene --vary nodes=1:{50 * scale}",
            lambda: sweep("hpl", "selene", vary={"nodes": f"1:{50 * scale}"}),
        ),
        "`sweep flow.yaml`, 10 points of source": (
            f"sweep {EXAMPLES}/flow.yaml -m dgx-a100 --vary nodes=1:{10 * scale}",
            lambda: sweep(EXAMPLES / "flow.yaml", "dgx-a100", vary={"nodes": f"1:{10 * scale}"}),
        ),
    }


def machines(scale: int, folder: Path) -> dict[str, Question]:
    file = partial(file_of, scale=scale, folder=folder)
    torus, ring, output = f"torus:{48 * scale}x16x16", f"torus:{64 * scale}", folder / "m.yaml"
    questions: dict[str, Question] = {
        "`validate`, 50 cases": (
            f"validate --measured {file(inputs.timings)} -m {GPU}",
            lambda: module.validate(GPU, measured=file(inputs.timings)),
        ),
        "`fit`, the same": (f"fit --measured {file(inputs.timings)} -m {GPU} -o {folder}/f", None),
        "`show`, 8 GPUs": (
            f"show {GPU} --gpus {8 * scale}",
            lambda: str(module.Machine(GPU, gpus=8 * scale)),
        ),
        "`list`": ("list machines", partial(module.catalogue, "machines")),
        "`network`, 12,288 endpoints": (f"network {torus}", lambda: module.network(torus)),
        "`network`, Slurm's 2,048 nodes": (
            f"network {file(inputs.slurm)}",
            lambda: module.network(str(file(inputs.slurm))),
        ),
        "`network`, a matrix of 64 endpoints": (
            f"network {ring} --traffic {file(inputs.traffic)}",
            lambda: module.network(ring, traffic=str(file(inputs.traffic))),
        ),
    }
    for make in IMPORTS:
        questions[f"`import` {make.__name__.replace('_', ' ')}"] = (
            f"import {file(make)} -o {output}",
            partial(module.import_machine, [file(make)], output),
        )
    return questions


def questions_at(scale: int, folder: Path) -> dict[str, Question]:
    return predictions(scale, folder) | machines(scale, folder)


def time_question(name: str, scale: int, folder: Path) -> list[str]:
    """The least of three turns through each interface."""
    command, in_python = questions_at(scale, folder)[name]
    (folder / "m.yaml").unlink(missing_ok=True)
    process = min((hetcast(*command.split()) for _ in range(3)), key=lambda done: done.seconds)
    cells = [f"{1000 * process.seconds:.0f} ({process.peak_mib:.0f})"]
    callers = [[ROOT / "build/bench/hetcast-repeat", *command.split()]]
    if in_python:
        callers.append([sys.executable, "-W", "ignore", __file__, name, str(scale), folder])
    for words in callers:
        done = run(*words)
        milliseconds = 1000 * float(done.output.split()[-1])
        cells.append(f"{milliseconds:.{int(milliseconds < 10)}f} ({done.peak_mib:.0f})")
    return [*cells, ""][:3]


def main() -> None:
    if len(sys.argv) > 1:
        name, scale, folder = sys.argv[1:]
        ask = questions_at(int(scale), Path(folder))[name][1]
        assert ask is not None
        print(min(timeit.repeat(ask, number=1, repeat=3)))
        return
    rows = [["ms (MiB)", "Command", "C++", "Python", "Command, x10", "C++, x10", "Python, x10"]]
    with tempfile.TemporaryDirectory() as folder:
        for name in questions_at(1, Path(folder)):
            small, large = (time_question(name, scale, Path(folder)) for scale in (1, 10))
            rows.append([name, *small, *large])
    print_table(rows)


if __name__ == "__main__":
    main()
