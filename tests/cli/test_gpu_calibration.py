"""The real GPU helpers, with their kernels run on the CPU. Their figures mean nothing."""

import subprocess

import pytest
from conftest import EXAMPLES, PROGRAM

EMULATED = PROGRAM.parents[1] / "emulated/bin"
OLD = (EXAMPLES / "epyc-vm.yaml").read_text()
CALIBRATE = ["calibrate", "--quick", "--only", "gpu", "-o", "m.yaml"]

pytestmark = pytest.mark.skipif(not EMULATED.exists(), reason="this build has no CUDA headers")


def with_fault(user, fault):
    user.program = EMULATED / "hetcast"
    user.environment["EMULATED_FAULT"] = fault
    user.write("m.yaml", OLD)
    return user.run(*CALIBRATE)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("no-driver", "there is no NVIDIA driver"),
        ("old-driver", "supports CUDA 11.4"),
        ("no-device", "shows no device"),
        ("no-memory", "cudaMalloc failed"),
        ("lost-block", "gave a wrong result"),
    ],
)
def test_a_fault_is_named_and_the_old_file_stays(user, fault, message):
    result = with_fault(user, fault)
    assert result.returncode == 3
    assert message in result.stderr
    assert (user.folder / "m.yaml").read_text() == OLD


def test_calibration_survives_corrupt_peer_copies_and_every_kernel_validates(user):
    result = with_fault(user, "corrupt-peer")
    assert result.returncode == 0, result.stderr
    assert "between gpu0 and gpu1, direct copies failed" in result.stderr
    assert "Detour" in result.stdout
    machine = user.json("show", "m.yaml")
    assert (machine["gpus"], machine["cpu"]) == (2, "AMD EPYC")
    assert (
        user.json("predict", "jacobi3d", "-m", "m.yaml", "-D", "n=32")["communication_seconds"] > 0
    )

    validation = user.json("validate", "--run", "-m", "m.yaml")
    assert validation["failed"] == 0
    assert len({case["workload"] for case in validation["cases"]}) == 8
    peers = subprocess.run(
        [EMULATED / "hetcast-gpu-peers", user.folder / "m.yaml"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert peers.stdout.count("cudaMemcpy") == 3

    user.environment["EMULATED_FAULT"] = "lost-block"
    broken = user.run("validate", "--run", "stream-triad", "dot", "jacobi3d", "-m", "m.yaml")
    assert broken.returncode == 3
    assert "computed a wrong result" in broken.stderr


def test_validate_run_names_another_gpu(user):
    user.program = EMULATED / "hetcast"
    result = user.run("validate", "--run", "-m", "h100-sxm")
    assert result.returncode == 2
    assert "with 132 SMs" in result.stderr
