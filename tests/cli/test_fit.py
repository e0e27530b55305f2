import csv
import io

import pytest
from conftest import EXAMPLES


def measure(user, cases, *target, overhead=0.0):
    """Takes the predictions for another machine as measurements."""
    result = user.run("predict", "--cases", user.write("c.csv", cases), *target)
    rows = csv.DictReader(io.StringIO(result.stdout))
    lines = [
        f"{row['workload']},{row['n']},{float(row['predicted_seconds']) + overhead}" for row in rows
    ]
    return user.write("m.csv", "\n".join(["workload,n,measured_seconds", *lines]))


def streams(*workloads):
    return "workload,n\n" + "".join(
        f"{name},{size}e7\n" for name in workloads for size in (1, 2, 3, 5, 8, 13, 21)
    )


@pytest.mark.parametrize("bandwidth", ["1400GB/s", "2600GB/s"])
def test_fit_recovers_a_gpu_and_leaves_the_harness_out(user, bandwidth):
    real = ["-m", "a100-sxm4-80gb", "--set", f"gpu.memory.bandwidth={bandwidth}"]
    file = measure(user, streams("stream-copy", "stream-triad"), *real, overhead=20e-6)
    fit = user.json("fit", "--measured", file, "-m", "a100-sxm4-80gb", "-o", "fitted.yaml")
    assert fit["cross_validated"]["median_error"] < 0.04 < 0.15 < fit["before"]["median_error"]
    assert fit["harness_seconds"]["stream-copy"] == pytest.approx(20e-6, rel=0.3)
    assert "gpu.launch" in fit["undetermined"]
    assert not any(key.startswith(("cpu.", "gpu.gemm.")) for key in fit["changed"])
    unseen = ["predict", "elementwise", "-D", "n=9e8"]
    expected = user.json(*unseen, *real)["seconds"]
    assert user.json(*unseen, "-m", "fitted.yaml")["seconds"] == pytest.approx(expected, rel=0.02)


def test_fit_recovers_a_cpu_and_keeps_the_rest_of_the_machine(user):
    base = ["-m", EXAMPLES / "two-socket-8-gpu.yaml", "--on", "cpu"]
    file = measure(
        user, streams("dot", "stream-triad"), *base, "--set", "cpu.memory.bandwidth=200GB/s"
    )
    fit = user.json("fit", "--measured", file, *base, "-o", "fitted.yaml")
    assert fit["cross_validated"]["median_error"] < 0.03
    cluster = ["predict", "jacobi3d", "--nodes", 4]
    expected = user.json(*cluster, *base[:2])["seconds"]
    assert user.json(*cluster, "-m", "fitted.yaml")["seconds"] == pytest.approx(expected, rel=1e-3)


def test_fit_refuses_and_loses_nothing(user):
    rows = "workload,machine,measured_seconds\ndot,t4,1e-3\ndot,t4,1e-3\n"
    words = ["fit", "--measured", user.write("m.csv", rows)]
    assert "the rest name t4" in user.run(*words, "-m", "a40", "-o", "f.yaml").stderr
    assert user.run(*words, "-m", "t4", "-o", "m.csv").returncode == 2
    assert (user.folder / "m.csv").read_text() == rows
    user.write("m.csv", rows + "dot,t4,-1\n")
    assert "m.csv:4" in user.run(*words, "-m", "t4", "-o", "f.yaml").stderr
    assert not (user.folder / "f.yaml").exists()
