import shutil

import pytest
from conftest import EXAMPLES, HELPERS

pytestmark = pytest.mark.skipif(
    not (HELPERS / "hetcast-mpi").exists() or not shutil.which("mpirun"),
    reason="this build has no MPI",
)
OLD = (EXAMPLES / "epyc-vm.yaml").read_text()
EMULATED = HELPERS.parents[1] / "emulated/bin/hetcast"
MPIRUN = "mpirun --allow-run-as-root --oversubscribe -n 2"
# Each rank calls itself a node, and they talk over loopback TCP.
TWO_NODES = (
    f"{MPIRUN} --tag-output --mca btl tcp,self --mca btl_tcp_if_include lo --mca osc ^ucx "
    "sh -c 'HETCAST_NODE=n$OMPI_COMM_WORLD_RANK exec \"$@\"' sh"
)


def calibrate(user, launcher):
    user.write("m.yaml", OLD)
    return user.run(
        "calibrate", "--quick", "--only", "network", "--launcher", launcher, "-o", "m.yaml"
    )


def test_shared_memory_is_measured_and_every_program_verifies(user):
    result = calibrate(user, MPIRUN)
    assert result.returncode == 0, result.stderr
    machine = user.json("show", "m.yaml")
    assert (machine["cpu"], machine["network"]) == ("AMD EPYC", None)
    assert user.json("show", "m.yaml", "--keys")["shared_memory.0.put.0.latency"]["origin"] in (
        "measured",
        "noisy",
    )
    validation = user.json("validate", "--run", "--launcher", MPIRUN, "-m", "m.yaml")
    assert validation["failed"] == 0
    assert len({case["workload"] for case in validation["cases"]}) == 9
    assert [phase["name"] for phase in validation["cases"][0]["phases"]] == ["pairs", "sum"]


def test_two_nodes_give_a_network(user):
    result = calibrate(user, TWO_NODES)
    assert result.returncode == 0, result.stderr
    answer = user.json("predict", "allreduce", "-m", "m.yaml", "--nodes", 16)
    assert "measured on 2 nodes" in answer["assumptions"][0]


def scripted_answer():
    facts = ["nodes 0 3 all", "spread 8 0.01 network"]
    facts += [
        f"{name} {size} {size}e-9 network"
        for name in ("ping-pong", "exchange", "allreduce")
        for size in (8, 64)
    ]
    facts += ["memory 0 1 a", "memory 0 1 b", "memory 0 2 c", "jitter 0 0.01 a", "end 0 0 all"]
    bodies = [f"{number} {fact}" for number, fact in enumerate(facts)]
    return [f"0: hetcast-mpi-2 {len(body)} {body}\n" for body in bodies]


def test_a_slow_node_is_named(user):
    user.write("answer", "".join(scripted_answer()))
    result = calibrate(user, "sh -c 'cat answer'")
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("is slow") == 1
    assert "node c is slow: its memory takes 2.0 times" in result.stderr


def test_an_answer_with_a_line_missing_stores_nothing(user):
    user.write("answer", "".join(scripted_answer()))
    result = calibrate(user, "sh -c 'sed 4d answer'")
    assert result.returncode == 3
    assert "dropped or changed lines" in result.stderr
    assert (user.folder / "m.yaml").read_text() == OLD


@pytest.mark.parametrize(
    ("launcher", "status", "message"),
    [
        ("no-such-launcher -n 2", 3, "was not found"),
        ("false", 3, "failed with status 1"),
        ("true", 3, "ended without running"),
        ("sh -c 'sleep 100'", 3, "hung"),
        (MPIRUN.replace("-n 2", "-n 1"), 2, "no two ranks"),
    ],
)
def test_a_bad_launcher_is_named_and_the_old_file_stays(user, launcher, status, message):
    if message == "hung":
        user.environment["HETCAST_LAUNCHER_WAIT"] = "1"
    result = calibrate(user, launcher)
    assert result.returncode == status
    assert message in result.stderr
    assert (user.folder / "m.yaml").read_text() == OLD


@pytest.mark.skipif(not EMULATED.exists(), reason="this build has no CUDA headers")
def test_the_cuda_programs_verify_their_results(user):
    user.program = EMULATED
    words = ["validate", "--run", "--on", "gpu", "--launcher", MPIRUN, "-m", "dgx-a100"]
    validation = user.json(*words)
    assert [case["workload"] for case in validation["cases"]] == ["npb-ep", "npb-cg", "jacobi3d"]
    assert all(len(case["phases"]) > 1 for case in validation["cases"])

    user.environment["EMULATED_FAULT"] = "lost-block"
    broken = user.run(*words, "npb-ep", "jacobi3d")
    assert (broken.returncode, broken.stderr.count("computed a wrong result")) == (3, 2)
