import pytest

WIRINGS = ["pcie-balance", "pcie-common", "pcie-cascade"]
SERVERS = [
    *WIRINGS,
    "dgx-1v",
    "dgx-2",
    "dgx-a100",
    "dgx-h100",
    "summit",
    "frontier",
    "xeon-phi-node",
]


def seconds(user, workload, machine, *words):
    return user.json("predict", workload, "-m", machine, *words)["seconds"]


@pytest.mark.parametrize("size", ["4", "1GiB"])
def test_between_far_gpus_cascade_is_fastest_and_balance_slowest(user, size):
    balance, common, cascade = (
        seconds(user, "peer-copy", name, "-D", "to=7", "-D", f"bytes={size}") for name in WIRINGS
    )
    assert cascade < common < balance


def test_eight_uploads_wait_on_cascades_one_uplink(user):
    eight = ["--gpus", 8]
    balance, common, cascade = (seconds(user, "host-to-device", name, *eight) for name in WIRINGS)
    assert (common, cascade) == pytest.approx((balance, 2 * balance), rel=0.01)
    answer = user.json("predict", "host-to-device", "-m", "pcie-cascade", *eight)
    assert answer["limiting_link"].startswith("cpu0 - switch0")


@pytest.mark.parametrize("machine", SERVERS)
def test_collectives_grow_with_bytes_and_nodes(user, machine):
    rows = [
        f"{workload},{nodes},{size}"
        for workload in ("allreduce", "allgather", "reduce-scatter", "broadcast", "alltoall")
        for nodes, size in ((1, 8), (1, 1e9), (64, 1e9))
    ]
    cases = user.write("cases.csv", "\n".join(["workload,nodes,bytes", *rows]))
    times = [
        row["predicted_seconds"] for row in user.json("predict", "--cases", cases, "-m", machine)
    ]
    for small, large, far in zip(times[::3], times[1::3], times[2::3], strict=True):
        assert 0 < small < large < far


def test_a_switch_that_reduces_beats_a_ring(user):
    large = ["-D", "bytes=1GiB"]
    chosen = user.json("predict", "allreduce", "-m", "dgx-h100", *large)
    assert "switch algorithm" in chosen["phases"][0]["notes"][0]
    assert chosen["seconds"] < seconds(
        user, "allreduce", "dgx-h100", *large, "-D", "algorithm=ring"
    )


def test_a_gpu_without_nvlink_or_peer_access_loses_them_in_any_slot(user):
    answer = user.json("predict", "peer-copy", "-m", "dgx-a100", "--gpu", "rtx-4090")
    assert "staged" in answer["phases"][0]["notes"][0]


def test_beyond_two_nodes_the_answer_extrapolates_and_widens(user):
    near, far = (
        user.json("predict", "allreduce", "-m", "dgx-a100", "--nodes", n) for n in (2, 512)
    )
    assert near["assumptions"] == []
    assert "extrapolates" in far["assumptions"][0]
    assert "non-blocking fat tree" in far["assumptions"][0]
    assert far["interval"][1] / far["seconds"] > near["interval"][1] / near["seconds"]


def test_the_flat_models_know_no_shared_nic(user):
    run = ["--on", "cpu", "--nodes", 2, "--ranks", 32, "-D", "bytes=1GB", "--model"]
    three, loggp, bsp = (
        seconds(user, "alltoall", "pcie-common", *run, model)
        for model in ("three-level", "loggp", "bsp")
    )
    assert (loggp, bsp) == pytest.approx((63 / 64 * 1e9 / (97e9 / 8),) * 2, rel=0.01)
    assert three > 10 * loggp
