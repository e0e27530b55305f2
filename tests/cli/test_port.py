import pytest
from conftest import EXAMPLES

BOTH = ["-m", EXAMPLES / "epyc-vm.yaml", "--gpu", "h100-sxm"]


def test_the_speedup_weighs_the_calls_against_one_transfer(user):
    advice = user.json("port", "stream-triad", *BOTH, "--calls", 7)
    cpu, gpu, transfer = (advice[f"{part}_seconds"] for part in ("cpu", "gpu", "transfer"))
    assert advice["speedup"] == pytest.approx(7 * cpu / (7 * gpu + transfer))
    assert cpu == pytest.approx(
        user.json("predict", "stream-triad", *BOTH, "--on", "cpu")["seconds"]
    )


def test_verdicts(user):
    assert user.json("port", "gemm", *BOTH)["verdict"] == "port"
    assert user.json("port", "dot", *BOTH, "-D", "n=100")["verdict"] == "stay"


def test_the_break_even_points_are_where_the_speedup_passes_1(user):
    slow_link = [*BOTH, "--set", "pcie.bandwidth=2GB/s"]
    calls = user.json("port", "dot", *slow_link)["break_even"]["calls"]
    speedups = [
        user.json("port", "dot", *slow_link, "--calls", int(n))["speedup"]
        for n in (calls - 1, calls)
    ]
    assert speedups[0] < 1 <= speedups[1]
    n = user.json("port", "nbody", *BOTH)["break_even"]["sizes"]["n"]
    advice = user.json("port", "nbody", *BOTH, "-D", f"n={n}")
    assert (advice["speedup"], advice["verdict"]) == (pytest.approx(1, rel=0.15), "marginal")


def test_port_needs_a_gpu(user):
    result = user.run("port", "dot", *BOTH[:2])
    assert result.returncode == 2
    assert "--gpu NAME" in result.stderr
