import csv
import io
import json

import pytest
from conftest import EXAMPLES, READS_SOURCE

CPU_NODE = EXAMPLES / "epyc-vm.yaml"


@pytest.mark.parametrize(
    ("words", "quoted", "remedy"),
    [
        ("stream-trad", '"stream-trad"', "stream-triad"),
        ("dot -D n=-5", '"-5"', "at least 1"),
        ("dot -D n=many", '"many"', "4096"),
        ("dot -D n=5GB", '"5GB"', "write a number"),
        ("dot -D n=1.5", '"1.5"', "whole number"),
        ("dot -D precison=f32", '"precison"', "precision"),
        ("dot -D precision=f128", '"f128"', "f64"),
        ("dot --on gpu", '"--on gpu"', "--gpu NAME"),
        ("dot --gpu h100-smx", '"h100-smx"', "h100-sxm"),
        ("dot --nodes 4", '"--nodes 4"', "--network"),
        ("dot --threads 0", '"0"', "whole number"),
        ("dot --threads 99", '"--threads 99"', "fewer"),
        ("dot --thread 1", '"--thread"', "--threads"),
        ("dot --set cpu.memory.bandwidth=3GB", '"3GB"', "GB/s"),
        ("dot --set cpu.memory.bandwith=3GB/s", '"cpu.memory.bandwith"', "cpu.memory.bandwidth"),
        ("missing.yaml", '"missing.yaml"', "check the path"),
    ],
)
def test_bad_input_exits_2_with_the_value_and_a_remedy(user, words, quoted, remedy):
    result = user.run("predict", "-m", CPU_NODE, *words.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert quoted in result.stderr
    assert remedy in result.stderr


def test_an_uncalibrated_host_is_told_what_to_do(user):
    result = user.run("predict", "dot")
    assert result.returncode == 2
    assert "hetcast calibrate" in result.stderr


def test_json_has_the_fixed_keys(user):
    answer = user.json("predict", "stream-triad", "-m", CPU_NODE, "--gpu", "h100-sxm")
    low, high = answer["interval"]
    assert low < answer["seconds"] < high < answer["seconds_with_transfers"]
    assert answer["bottleneck"] == max(answer["breakdown"], key=answer["breakdown"].get)
    machine = user.json("show", EXAMPLES / "two-socket-8-gpu.yaml")
    assert [machine[key] for key in ("sockets", "cores", "gpus", "nics")] == [2, 64, 8, 2]
    # 2.6 GHz x 2 FMAs x 8 lanes x 2 flops.
    assert machine["peak_f64"]["one_thread"] == pytest.approx(83.2e9)
    assert machine["load_bandwidth"]["memory"] == {"one_thread": 14e9, "all_threads": 330e9}


def test_every_catalogue_gpu_answers_every_workload(user):
    catalogue = user.json("list")
    gpus = [entry["name"] for entry in catalogue["machines"] if entry["name"] != "typical-host"]
    # One GPU is enough for all but a peer copy, and two nodes give messages a partner.
    # Two ranks cannot share the default transform.
    rows = [
        f"{workload['name']},{gpu},{1 if workload['name'] == 'fft' else 2}"
        for workload in catalogue["workloads"]
        for gpu in gpus
        if workload["name"] != "peer-copy"
    ]
    cases = user.write("c.csv", "\n".join(["workload,machine,nodes", *rows]))
    result = user.run("predict", "--cases", cases, "--network", "ib-hdr", "--json")
    answers = json.loads(result.stdout)
    assert len(answers) == len(rows) > 300
    refused = [answer["error"] for answer in answers if answer["error"]]
    assert len(refused) < 10
    assert all("does not fit" in why or "power of two" in why for why in refused)
    assert all(answer["error"] or answer["predicted_seconds"] > 0 for answer in answers)


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.name)
def test_every_example_loads(user, example):
    if "source:" in example.read_text() and not READS_SOURCE:
        pytest.skip("this build has no LLVM")
    if "\nworkload:" in example.read_text():
        words = [example, "-m", EXAMPLES / "two-socket-8-gpu.yaml", "--nodes", 4]
    else:
        words = ["dot", "-m", example]
    assert user.json("predict", *words)["seconds"] > 0


def test_cases_keep_their_order_and_a_bad_row_fails_alone(user):
    text = "workload,machine,n,note\ndot,h100-sxm,1e8,a\ndot,h100-sxm,-1,b\ndot,t4,,c\n"
    result = user.run("predict", "--cases", user.write("c.csv", text))
    rows = list(csv.DictReader(io.StringIO(result.stdout)))
    assert result.returncode == 2
    assert [row["note"] for row in rows] == ["a", "b", "c"]
    assert [bool(row["predicted_seconds"]) for row in rows] == [True, False, True]
    assert rows[1]["error"].startswith("c.csv:3:")
    assert result.stderr.count("note") == 1
    alone = user.json("predict", "dot", "-m", "h100-sxm", "-D", "n=1e8")["seconds"]
    assert float(rows[0]["predicted_seconds"]) == pytest.approx(alone, rel=1e-5)


def test_validate_gates(user):
    time = user.json("predict", "dot", "-m", "t4")["seconds"]
    header = "workload,machine,measured_seconds\n"
    rows = "".join(f"dot,t4,{time / ratio}\n" for ratio in (1, 1.1, 1.6))

    def status(text, *gates):
        return user.run("validate", "--measured", user.write("m.csv", text), *gates).returncode

    assert status(header + rows, "--max-error", "11%", "--max-case-error", "61%") == 0
    assert user.json("validate", "--measured", "m.csv")["median_error"] == pytest.approx(0.1)
    assert status(header + rows, "--max-error", "9%") == 1
    assert status(header + rows, "--max-case-error", "0.5") == 1
    assert status(header + rows, "--max-error", "15") == 2
    assert status(header + rows + "dot,t4,0\n") == 2
    assert status(header) == 2
