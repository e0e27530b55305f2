import pytest
from conftest import EXAMPLES

SMI = """\t\x1b[4mGPU0\tGPU1\tGPU2\tGPU3\tNIC0\tCPU Affinity\tNUMA Affinity\x1b[0m
GPU0\t X \tNV2\tSYS\tSYS\tPIX\t0-9\t0
GPU1\tNV2\t X \tSYS\tSYS\tPIX\t0-9\t0
GPU2\tSYS\tSYS\t X \tPIX\tSYS\t10-19\t1
GPU3\tSYS\tSYS\tPIX\t X \tSYS\t10-19\t1
NIC0\tPIX\tPIX\tSYS\tSYS\t X
"""


def bridge(inside, kind="1-1"):
    return (
        f'<object type="Bridge" bridge_type="{kind}" pci_link_speed="15.753846">{inside}</object>\n'
    )


def device(address, kind="0302 [10de:1db1]"):
    return bridge(
        f'<object type="PCIDev" pci_busid="0000:{address}:00.0" pci_type="{kind}" '
        'pci_link_speed="15.753846"/>'
    )


def package(devices):
    cores = '<object type="Core"><object type="PU"/><object type="PU"/></object>' * 10
    return (
        '<object type="Package"><info name="CPUModel" value="Some CPU @ 2.20GHz"/>'
        f'<object type="NUMANode" local_memory="68719476736"/>{cores}'
        f"{bridge(bridge(bridge(devices)), '0-1')}</object>"
    )


HWLOC = (
    '<?xml version="1.0"?>\n<topology version="3.0"><object type="Machine">'
    + package(device("03") + device("04") + device("05", "0207 [15b3:1017]"))
    + package(device("83") + device("84") + device("85", "0300 [1a03:2000]"))
    + "</object></topology>\n"
)
NCCL_XML = """<system version="1"><cpu numaid="0">
<pci busid="0:1" class="0x060400" link_speed="16.0 GT/s PCIe" link_width="16">
<pci busid="0:2" class="0x030200" link_speed="16 GT/s" link_width="16"><gpu dev="0">
<nvlink target="0:3" count="4" tclass="0x030200"/></gpu></pci>
<pci busid="0:3" class="0x030200" link_speed="16 GT/s" link_width="8"><gpu dev="1">
<nvlink target="0:2" count="4" tclass="0x030200"/></gpu></pci>
</pci></cpu></system>
"""
P2P = "Device: 0, Tesla V100-SXM2-32GB, pciBusID: 3\n" + "".join(
    f"{title}\n D\\D 0 1\n 0 {same} {other}\n 1 {other} {same}\n"
    for title, same, other in [
        ("P2P Connectivity Matrix", 1, 1),
        ("Unidirectional P2P=Enabled Bandwidth (P2P Writes) Matrix (GB/s)", "700.00", "44.00"),
        ("Bidirectional P2P=Enabled Bandwidth Matrix (GB/s)", "700.00", "88.00"),
        ("P2P=Enabled Latency (P2P Writes) Matrix (us)", "1.50", "2.50"),
    ]
)
NVBANDWIDTH = """Running host_to_device_memcpy_ce.
memcpy CE CPU(row) -> GPU(column) bandwidth (GB/s)
     0     1
0 20.00 20.00

SUM host_to_device_memcpy_ce 40.00
"""


def nccl_row(size):
    time = 30 + size / 50e3
    rates = f"{time:.1f} {size / time / 1e3:.2f} {1.5 * size / time / 1e3:.2f} 0"
    return f"{size} {size // 4} float sum -1 {rates} {rates}\n"


NCCL_TESTS = (
    "# nThread 1 nGpus 4\n"
    + "".join(f"#  Rank {i} Pid 7 on a device {i} [0x00] NVIDIA A100-SXM4-40GB\n" for i in range(4))
    + "# size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n"
    + "".join(nccl_row(4**power) for power in range(4, 16))
    + "# Avg bus bandwidth : 1\n"
)
OSU = "# OSU MPI Latency Test v7.0\n# Size Latency (us)\n" + "".join(
    f"{4**power} {3 + 4**power / 5e3:.2f}\n" for power in range(12)
)
SAMPLES = {
    "smi": SMI,
    "hwloc": HWLOC,
    "nccl-xml": NCCL_XML,
    "p2p": P2P,
    "nvbandwidth": NVBANDWIDTH,
    "nccl-tests": NCCL_TESTS,
    "osu": OSU,
}


def imported(user, *texts, options=()):
    files = [user.write(f"in{i}.txt", text) for i, text in enumerate(texts)]
    return user.json("import", *files, *options, "-o", "m.yaml")


def predicted(user, workload, *words):
    return user.json("predict", workload, "-m", "m.yaml", *words)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_copy_from_a_terminal_gives_the_same_machine(user, name):
    pasted = "$ run it\n[node:1] WARN something\n" + SAMPLES[name].expandtabs() + "$ exit\n"
    assert imported(user, pasted.replace("\n", "\r\n")) == imported(user, SAMPLES[name])


@pytest.mark.parametrize("name", ["nccl-tests", "osu"])
def test_mpirun_may_put_its_label_inside_a_line(user, name):
    label = "[1,0]<stdout>:"
    lines = SAMPLES[name].splitlines()
    tagged = "".join(f"{label}{line[:-3]}{label}{line[-3:]}\n" for line in lines)
    assert imported(user, tagged) == imported(user, SAMPLES[name])


@pytest.mark.parametrize("name", [*SAMPLES, "other"])
def test_a_cut_or_unknown_file_writes_nothing(user, name):
    text = SAMPLES.get(name, "hello\n")
    cut = {"osu": 2, "p2p": 2, "nvbandwidth": 40}.get(name, len(text) // 4)
    result = user.run("import", user.write("in.txt", text[:-cut]), "-o", "m.yaml")
    assert result.returncode == 2
    assert "in.txt" in result.stderr
    assert not (user.folder / "m.yaml").exists()


def test_hwloc_gives_the_tree_and_nvidia_smi_the_nvlinks(user):
    machine = imported(user, SMI, HWLOC, options=["--gpu", "v100-sxm2"])
    assert [machine[key] for key in ("sockets", "cores", "threads", "gpus", "nics")] == [
        2,
        20,
        40,
        4,
        1,
    ]
    assert machine["peer_bandwidth"][0][1] == pytest.approx(50e9 * 256 / 272, rel=1e-3)
    assert machine["peer_bandwidth"][2][3] == pytest.approx(15.75e9 * 0.8, rel=1e-3)
    one, two = (predicted(user, "host-to-device", "--gpus", n)["seconds"] for n in (1, 2))
    assert two == pytest.approx(2 * one, rel=0.01)


def test_nccl_xml_gives_lanes_and_nvlinks(user):
    machine = imported(user, NCCL_XML, options=["--gpu", "a100-pcie-40gb"])
    rates = {link["to"]: link["bandwidth"] for link in machine["links"] if link["kind"] == "pcie"}
    assert rates["gpu1"] == pytest.approx(rates["gpu0"] / 2, rel=1e-3)
    assert machine["peer_bandwidth"][0][1] == pytest.approx(100e9 * 256 / 272, rel=1e-3)


def test_what_is_unknown_is_listed_and_widens_the_interval(user):
    result = user.run("import", user.write("t.txt", SMI), "-o", "m.yaml")
    assert "(--gpu NAME)" in result.stderr
    assert "(--set pcie.generation=...)" in result.stderr
    vague = predicted(user, "host-to-device")
    imported(user, SMI, options=["--gpu", "v100-sxm2", "--set", "pcie.generation=3"])
    known = predicted(user, "host-to-device")
    assert "pcie.bandwidth" in vague["assumed"]
    assert vague["interval"][1] / vague["seconds"] > 1.5 * known["interval"][1] / known["seconds"]


def test_timed_copies_set_the_links(user):
    machine = imported(user, P2P, NVBANDWIDTH)
    assert machine["peer_bandwidth"][0][1] == pytest.approx(44e9, rel=1e-3)
    assert machine["peer_latency"][0][1] == pytest.approx(2.5e-6, rel=1e-3)
    assert machine["gpu_devices"][0]["memory_size"] == 32 * 2**30
    assert predicted(user, "host-to-device", "-D", "bytes=2GB")["seconds"] == pytest.approx(
        0.1, rel=1e-3
    )


@pytest.mark.parametrize("text", [NCCL_TESTS, OSU], ids=["nccl-tests", "osu"])
def test_benchmark_tables_are_fitted_and_validated(user, text):
    imported(user, text)
    validation = user.json("validate", "--measured", "in0.txt", "-m", "m.yaml")
    assert len(validation["cases"]) == 12
    assert validation["median_error"] < 0.1
    assert abs(validation["cases"][-1]["error"]) < 0.1
    fit = user.json("fit", "--measured", "in0.txt", "-m", "dgx-a100", "-o", "fitted.yaml")
    assert fit["fitted"]["median_error"] < fit["before"]["median_error"]


def test_a_quote_becomes_a_machine(user):
    lines = [
        "sockets=2",
        "cores_per_socket=48",
        "clock=2.4GHz",
        "memory.channels=12",
        "memory.type=DDR5-4800",
    ]
    options = [word for line in lines for word in ("--set", f"cpu.{line}")]
    machine = imported(user, options=[*options, "--gpu", "l40s", "--gpus", 4])
    assert [machine[key] for key in ("sockets", "cores", "gpus")] == [2, 96, 4]
    assert machine["load_bandwidth"]["memory"]["all_threads"] == pytest.approx(0.8 * 24 * 38.4e9)


def test_a_calibration_is_refined_and_never_replaced(user):
    calibrated = (EXAMPLES / "epyc-vm.yaml").read_text()
    user.write("m.yaml", calibrated)
    before = user.json("show", "m.yaml")
    assert user.run("import", user.write("t.txt", NCCL_XML), "-o", "m.yaml").returncode == 2
    assert (user.folder / "m.yaml").read_text() == calibrated
    after = imported(user, NCCL_XML, options=["-m", "m.yaml"])
    assert (after["gpus"], after["peak_f64"]) == (2, before["peak_f64"])


def test_files_of_different_nodes_are_refused(user):
    result = user.run("import", user.write("a", SMI), user.write("b", NCCL_XML), "-o", "m.yaml")
    assert result.returncode == 2
    assert "b has 2 GPUs, and a has 4" in result.stderr
