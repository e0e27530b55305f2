import csv
import io

import pytest
from conftest import EXAMPLES

VM = ["-m", EXAMPLES / "epyc-vm.yaml"]
HPL_OUTPUT = """T/V   N   NB   P   Q   Time   Gflops
WR11C2R4   3000   128   1   2   0.50   3.603e+01
||Ax-b||_oo/(eps*(||A||_oo*||x||_oo+||b||_oo)*N)=  0.004 ...... PASSED
"""


def test_hpl_does_two_thirds_of_n_cubed_and_stays_below_the_peak(user):
    answer = user.json("predict", "hpl", *VM, "-D", "n=30000", "-D", "nb=100")
    assert answer["flops"] == pytest.approx(2 / 3 * 30000**3, rel=0.03)
    peak = user.json("show", *VM)["peak_f64"]["all_threads"]
    assert answer["flops"] / answer["seconds"] < peak


def test_hpl_in_host_memory_ranks_the_wirings_as_published(user):
    machines = "machine=pcie-balance,pcie-common,pcie-cascade"
    sweep = user.json("sweep", "hpl", "-D", "n=200000", "--vary", machines)
    balance, common, cascade = (point["seconds"] for point in sweep["points"])
    assert balance < common < 1.2 * balance < cascade


def test_hpl_output_is_a_file_of_measurements(user):
    case = user.json("validate", "--measured", user.write("HPL.out", HPL_OUTPUT), *VM)["cases"][0]
    assert case["case"] == "nodes=1 ranks=2 n=3000 nb=128 p=1 q=2"
    assert case["measured_seconds"] == pytest.approx(0.5, rel=1e-3)
    failed = user.write("HPL.out", HPL_OUTPUT.replace("PASSED", "FAILED"))
    assert "HPL.out:3: this run failed" in user.run("validate", "--measured", failed, *VM).stderr


@pytest.mark.parametrize(("name", "flops"), [("resnet50", 8.2e9), ("vgg16", 30.9e9)])
def test_a_network_has_its_known_flops_and_thrice_that_in_training(user, name, flops):
    for training in (0, 1):
        words = ["-D", "batch=10", "-D", f"training={training}"]
        answer = user.json("predict", name, "-m", "h100-sxm", *words)
        assert answer["flops"] == pytest.approx(10 * flops * (1 + 2 * training), rel=0.02)


def test_a_transform_that_ranks_share_does_the_same_work_and_transposes(user):
    cube = ["fft", "-m", "dgx-a100", "-D", "nx=512", "-D", "ny=512", "-D", "nz=512"]
    one, slabs, pencils = (
        user.json("predict", *cube, *words)
        for words in ([], ["--gpus", 8], ["--gpus", 8, "--nodes", 128])
    )
    assert one["communication_seconds"] == 0
    for shared in (slabs, pencils):
        assert one["flops"] <= shared["flops"] <= 1.1 * one["flops"]  # packing adds a little
        assert shared["communication_seconds"] > 0


@pytest.mark.parametrize(
    ("banner", "value", "nnz"),
    [("real general", " 1.5", 4), ("pattern symmetric", "", 6), ("complex hermitian", " 1 2", 6)],
)
def test_a_matrix_market_file_gives_its_structure(user, banner, value, nnz):
    entries = "".join(f"{entry}{value}\r\n" for entry in ("1 1", "2 1", "3 1", "3 3"))
    text = f"%%MatrixMarket matrix coordinate {banner}\r\n% a comment\r\n\r\n3 3 4\r\n{entries}"
    found = user.json("predict", "cg", *VM, "-D", f"matrix={user.write('a.mtx', text)}")[
        "parameters"
    ]
    assert (found["rows"], found["nnz"], found["row_max"]) == (3, nnz, nnz // 2)
    assert found["complex"] == ("complex" in banner)
    for broken, message in (
        (text.replace("3 3 4", "3 3 5"), "says 5"),
        (text.replace("2 1", "4 1"), "a.mtx:6"),
    ):
        assert (
            message
            in user.run(
                "predict", "spmv", *VM, "-D", f"matrix={user.write('a.mtx', broken)}"
            ).stderr
        )


def test_a_hybrid_run_beats_both_devices_and_holds_more_than_the_gpu(user):
    run = ["predict", "gemm", "-m", "pcie-common", "--on"]
    cpu, gpu, both = (user.json(*run, device) for device in ("cpu", "gpu", "hybrid"))
    times = cpu["seconds"], gpu["seconds_with_transfers"]
    assert both["gpu_share"] == pytest.approx(times[0] / sum(times), abs=0.35)
    assert both["seconds_with_transfers"] < min(times)
    large = ["jacobi3d", "-m", "v100-pcie", "-D", "n=1300", "-D", "steps=1e4"]
    assert user.json("predict", *large, "--on", "hybrid")["gpu_share"] == pytest.approx(
        0.486, abs=0.005
    )


def test_one_slow_gpu_holds_the_others_back(user):
    run = ["predict", "stream-triad", "-m", "dgx-a100", "--gpus", 8]
    slowed = user.json(*run, "--set", "gpu.5.memory.bandwidth=500GB/s")["seconds"]
    assert slowed == pytest.approx(
        user.json(*run, "--set", "gpu.memory.bandwidth=500GB/s")["seconds"]
    )


def test_a_sweep_equals_its_predictions(user):
    grid = ["--vary", "gpu.memory.bandwidth=1TB/s:4TB/s:x2", "--vary", "n=1e3:1e9:x1000"]
    text = user.run("sweep", "stream-triad", "-m", "h100-sxm", *grid, "--csv").stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    assert len(rows) == 9
    for row in rows:
        words = [
            "--set",
            f"gpu.memory.bandwidth={row['gpu.memory.bandwidth']}",
            "-D",
            f"n={row['n']}",
        ]
        alone = user.json("predict", "stream-triad", "-m", "h100-sxm", *words)
        assert float(row["predicted_seconds"]) == pytest.approx(alone["seconds"], rel=1e-5)
    assert user.json("sweep", "stream-triad", "-m", "h100-sxm", *grid)["bottleneck_changes"][0] in (
        1,
        2,
    )


def test_scaling_is_named_and_illegal_counts_are_skipped(user):
    strong = user.json("sweep", "npb-cg", "-m", "dgx-a100", "-D", "class=D", "--vary", "nodes=1:4")
    one, _, three, four = strong["points"]
    assert strong["scaling"] == "strong"
    assert "power of two" in three["error"]
    assert four["efficiency"] == pytest.approx(one["seconds"] / four["seconds"] / 4)
    weak = user.json(
        "sweep", "lbm", "-m", "dgx-a100", "-D", "cells=1e7*ranks", "--vary", "nodes=1,8"
    )
    one, eight = weak["points"]
    assert weak["scaling"] == "weak"
    assert eight["efficiency"] == pytest.approx(one["seconds"] / eight["seconds"])


def test_the_fewest_nodes_end_in_time_and_one_fewer_may_not(user):
    run = ["lbm", "-m", "dgx-a100", "-D", "cells=2e10"]
    fewest = user.json("sweep", *run, "--within", "15ms")["fewest_nodes"]
    enough, too_few = (user.json("predict", *run, "--nodes", fewest["nodes"] - i) for i in (0, 1))
    assert enough["interval"][1] <= 0.015 < too_few["interval"][1]
    assert fewest["node_hours"] == pytest.approx(fewest["nodes"] * enough["seconds"] / 3600)


def test_a_ranking_that_an_assumed_value_could_reverse_is_undecided(user):
    close = user.json(
        "sweep", "peer-copy", "-D", "to=7", "--vary", "machine=pcie-balance,pcie-common"
    )
    assert (close["ranking"], close["undecided_by"]) == ("undecided", ["copies.through_root"])
    assert user.json("sweep", "gemm", "--vary", "machine=t4,h100-sxm")["ranking"] == "decided"


def test_anchoring_carries_a_factor_and_names_what_it_cannot_know(user):
    def predicted(n, *words):
        return user.json("predict", "jacobi3d", *VM, "--threads", 1, "-D", f"n={n}", *words)

    rows = "".join(f"{n},1,{3 * predicted(n)['seconds']}\n" for n in (64, 96))
    anchor = ["--anchor", user.write("runs.csv", "n,threads,measured_seconds\n" + rows)]
    plain, anchored = predicted(400, "--ranks", 2), predicted(400, "--ranks", 2, *anchor)
    for before, after in zip(plain["phases"], anchored["phases"], strict=True):
        factor = 3 if before["name"] == "sweep" else 1
        assert after["seconds"] == pytest.approx(factor * before["seconds"], rel=0.02)
    assert "these runs cannot determine halo exchange" in anchored["assumptions"]


@pytest.mark.parametrize(("sizes", "error"), [((16, 32), 0.5), ((32, 64, 128, 512), 0.03)])
def test_anchoring_does_not_take_slow_launches_for_slow_work(user, sizes, error):
    def predicted(n, *words):
        return user.json("predict", "jacobi3d", "-m", "h100-sxm", "-D", f"n={n}", *words)

    def real(n):
        return predicted(n, "--set", "gpu.launch=20us")["seconds"]

    runs = user.write("r.csv", "n,measured_seconds\n" + "".join(f"{n},{real(n)}\n" for n in sizes))
    anchored = predicted(1024, "--anchor", runs)
    assert anchored["seconds"] == pytest.approx(real(1024), rel=error)
    assert anchored["interval"][0] < real(1024) < anchored["interval"][1]
    assert "launches and forks x" in anchored["assumptions"][0]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("n=9:1", "never lead"),
        ("n=1:1e9", "more than"),
        ("m=1", "no parameter"),
        ("n", "name=values"),
    ],
)
def test_a_bad_sweep_is_refused(user, vary, message):
    result = user.run("sweep", "dot", "-m", "h100-sxm", "--vary", vary)
    assert (result.returncode, message in result.stderr) == (2, True)


def test_a_sweep_that_threads_share_agrees_with_single_predictions(user):
    answer = user.json("sweep", "hpl", "--vary", "machine=selene,summit", "--vary", "nodes=1:40")
    assert answer["target"] == "several machines"
    for point in answer["points"][::13]:
        one = user.json("predict", "hpl", "-m", point["machine"], "--nodes", point["nodes"])
        assert point["seconds"] == one["seconds"]
