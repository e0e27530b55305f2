"""Made-up files of each kind that hetcast reads. A `scale` of 1 gives a usual size."""

import random
from collections.abc import Callable


def cases(scale: int) -> str:
    numbers = random.Random(scale)
    sizes = [[round(30_000 ** numbers.random()) for _ in "mnk"] for _ in range(10_000 * scale)]
    return "workload,m,n,k\n" + "".join(f"gemm,{m},{n},{k}\n" for m, n, k in sizes)


def timings(scale: int) -> str:
    sizes = [1_000_000 * i for i in range(1, 50 * scale + 1)]
    rows = "".join(f"stream-triad,{n},{3e-6 + n * 1e-11}\n" for n in sizes)
    return "workload,n,measured_seconds\n" + rows


def matrix(scale: int) -> str:
    rows = 100_000 * scale
    entries = (f"{i + 1} {(i + 317 * j) % rows + 1} 0.5\n" for i in range(rows) for j in range(7))
    header = f"%%MatrixMarket matrix coordinate real general\n{rows} {rows} {7 * rows}\n"
    return header + "".join(entries)


def slurm(scale: int) -> str:
    leaves = 64 * scale
    lines = [f"SwitchName=s{i} Nodes=r{i}n[1-32]\n" for i in range(leaves)]
    return "".join(lines) + f"SwitchName=top Switches=s[0-{leaves - 1}]\n"


def traffic(scale: int) -> str:
    ends = range(64 * scale)
    return "".join(",".join(str((a * b) % 7) for b in ends) + "\n" for a in ends)


def square(scale: int, cell: Callable[[int, int], str], label: str = "") -> str:
    gpus = range(8 * scale)
    rows = (f"{label}{a} " + " ".join(cell(a, b) for b in gpus) + "\n" for a in gpus)
    return " ".join(f"{label}{b}" for b in gpus) + "\n" + "".join(rows)


def smi(scale: int) -> str:
    def path(a: int, b: int) -> str:
        return "X" if a == b else "PIX" if a // 4 == b // 4 else "PHB"

    return square(scale, path, "GPU")


def p2p(scale: int) -> str:
    titles = {
        "P2P Connectivity Matrix": "1",
        "Unidirectional P2P=Enabled Bandwidth": "24.00",
        "Bidirectional P2P=Enabled Bandwidth": "44.00",
        "P2P=Enabled Latency Matrix": "2.00",
    }

    def table(title: str) -> str:
        return f"{title}\n" + square(scale, lambda _a, _b: titles[title])

    return "".join(map(table, titles))


def nvbandwidth(scale: int) -> str:
    table = square(scale, lambda a, b: "N/A" if a == b else "250.00")
    title = "memcpy CE GPU(row) -> GPU(column) bandwidth (GB/s)"
    return f"{title}\n{table}SUM device_to_device_memcpy_read_ce 1.00\n"


def hwloc(scale: int) -> str:
    core = '<object type="Core"><object type="PU"/><object type="PU"/></object>\n'
    gpu = '<object type="PCIDev" pci_type="0302" pci_link_speed="31.5" pci_busid="0:{:x}:0"/>\n'
    gpus = "".join(map(gpu.format, range(8 * scale)))
    return f'<topology><object type="Package">{core * 128 * scale}{gpus}</object></topology>\n'


def nccl_xml(scale: int) -> str:
    gpu = '<pci class="0x030200" link_speed="16" link_width="16"><gpu dev="{}">{}</gpu></pci>\n'
    link = '<nvlink count="12" tclass="0x068000"/>'
    return f"<system><cpu>{''.join(gpu.format(i, link) for i in range(8 * scale))}</cpu></system>\n"


def nccl_tests(scale: int) -> str:
    lines = [f"# Rank {i} Pid 1 on host device {i} [0x07] A100-SXM4-80GB" for i in range(8)]
    lines += ["host:1:1 [0] NCCL INFO Channel 00 : 0 -> 1 via P2P/IPC"] * 2000 * scale
    lines.append("# size count type redop root time algbw busbw #wrong time algbw busbw #wrong")
    for step in range(25 * scale):
        size = round(64 * 2 ** (step / scale))
        time = 25 + size / 130e3
        result = f"{time:.2f} {size / time / 1e3:.2f} {1.75 * size / time / 1e3:.2f} 0"
        lines.append(f"{size} {size // 4} float sum -1 {result} {result}")
    return "\n".join([*lines, "# Avg bus bandwidth : 1\n"])


def osu(scale: int) -> str:
    sizes = [round(64 * 2 ** (step / scale)) for step in range(20 * scale)]
    rows = "".join(f"{size} {1.5 + size / 12e3:.2f}\n" for size in sizes)
    return "# OSU MPI Latency Test\n# Size Latency (us)\n" + rows


def code(scale: int) -> str:
    def nest(k: int) -> str:
        loops = "for (int i = 1; i < n; ++i) for (int j = 1; j < n; ++j)"
        return f"{loops} a{k % 2}[i * n + j] += {k + 2} * a{1 - k % 2}[i * n + j - 1];\n"

    return f"void f(int n, double* a0, double* a1) {{\n{''.join(map(nest, range(3 * scale)))}}}\n"
