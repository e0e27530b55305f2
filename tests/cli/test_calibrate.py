"""Hardware tests. They check what is written and refused, never how fast anything is."""

import os
import signal

import pytest
from conftest import EXAMPLES, needs_helpers

pytestmark = needs_helpers
OLD = (EXAMPLES / "two-socket-8-gpu.yaml").read_text()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_calibration_leaves_the_old_file(user, stop):
    process = user.start("calibrate", "--quick", "-o", user.write("m.yaml", OLD))
    assert "calibrating" in process.stderr.readline()
    process.send_signal(stop)
    process.communicate()
    assert process.returncode != 0
    assert [path.read_text() for path in user.folder.iterdir()] == [OLD]


def test_a_failed_calibration_leaves_the_old_file(user):
    user.environment["QEMU_TB_SIZE"] = "8"  # or an emulator would not start
    little_memory = ["prlimit", f"--as={200 << 20}"]
    result = user.run("calibrate", "-o", user.write("m.yaml", OLD), prefix=little_memory)
    assert result.returncode == 3
    assert "memory" in result.stderr
    assert (user.folder / "m.yaml").read_text() == OLD


def test_a_file_of_another_kind_is_not_overwritten(user):
    assert user.run("calibrate", "-o", user.write("notes.txt", "mine")).returncode == 2
    assert (user.folder / "notes.txt").read_text() == "mine"


def test_one_allowed_core_gives_a_partial_node_and_keeps_edits(user):
    allowed = sorted(os.sched_getaffinity(0))
    edited = "format: 1\nmachine: mine\nnetwork: ib-edr\nnodes:\n  - gpus: [t4]\n    cpu:\n"
    edited += "      core_classes: [{cores: 9, clock: 1 GHz}]\n"
    edited += "      memory: {size: 1 GiB, bandwidth: {load: 1 GB/s}}\n"
    pinned = ["taskset", "-c", str(allowed[-1])]
    words = ["calibrate", "--quick", "--only", "cpu", "-o", user.write("m.yaml", edited)]
    assert user.run(*words, prefix=pinned).returncode == 0
    machine = user.json("show", "m.yaml")
    assert (machine["cores"], machine["gpus"], machine["network"]) == (1, 1, "ib-edr")
    assert machine["partial"] or len(allowed) == 1
    keys = user.json("show", "m.yaml", "--keys")
    assert keys["cpu.clock"]["origin"] in ("measured", "noisy")
    if keys["cpu.l2.size"]["origin"] == "datasheet":
        namesake = ["-m", "m.yaml", "--on", "cpu", "--set", "cpu.l2.size=700KiB"]
        assert "an L2 of 700 KiB" in user.run("validate", "--run", *namesake, prefix=pinned).stderr


def test_validate_run_names_a_foreign_machine(user):
    result = user.run("validate", "--run", "-m", "typical-host")
    assert result.returncode == 2
    assert "does not match this host" in result.stderr


def test_a_second_calibration_waits_until_the_first_has_ended(user):
    first = user.start("calibrate", "--quick", "-o", "a.yaml")
    assert "calibrating" in first.stderr.readline()
    second = user.start("calibrate", "--quick", "-o", "b.yaml")
    assert "waiting for another" in second.stderr.readline()
    first.kill()
    assert "calibrating" in second.stderr.readline()
    second.kill()
    for process in (first, second):
        process.communicate()
