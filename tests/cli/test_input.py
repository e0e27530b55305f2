"""Files as people save them, and files past the limits."""

import pytest
from conftest import EXAMPLES

TRAFFIC = "0,1500,0.5\n12.25,0,1\n2500.5,1,0\n"
SWITCHES = "SwitchName=top Switches=s[0-1]\nSwitchName=s0 Nodes=n[0-2]\nSwitchName=s1 Nodes=n3\n"


def traffic(user, text):
    return user.run("network", "mesh:3", "--traffic", user.write("t.csv", text), "--json")


@pytest.mark.parametrize(
    "text",
    [
        TRAFFIC.replace("\n", ",\n"),
        TRAFFIC.replace("\n", "\r"),
        TRAFFIC.replace(",", ";").replace(".", ","),
        TRAFFIC.replace("2500.5", '"2,500.5"'),
        'Bytes sent,,,\n\n,"a, left",b,c\n"a, left",,1500,0.5\nb,12.25,,1\nc,2500.5,1,\n',
        ",0,1,2\n0,0,1500,0.5\n1,12.25,0,1\n2,2500.5,1,0\n",
    ],
)
def test_a_traffic_matrix_reads_the_same_however_it_was_saved(user, text):
    clean = traffic(user, TRAFFIC)
    assert clean.returncode == 0
    assert traffic(user, text).stdout == clean.stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TRAFFIC.replace("1500", "1,500"), "t.csv:1: the row has 4 rates"),
        (TRAFFIC.replace("1500", '"1,500"'), "thousands separator"),
        (TRAFFIC + "2512.75,1501,1.5\n", "no totals"),
        (",b,a,c\na,0,1,2\nb,1,0,2\nc,1,1,0\n", "another order"),
    ],
)
def test_an_ambiguous_traffic_matrix_is_refused(user, text, cause):
    assert cause in traffic(user, text).stderr


def test_a_slurm_topology_may_have_quotes_and_no_break_spaces(user):
    def links(text):
        return user.json("network", user.write("t.conf", text))["links"]

    assert links(SWITCHES.replace(" ", "\u00a0").replace("=n3", '="n3"')) == links(SWITCHES) == 2
    nameless = user.write("t.conf", SWITCHES.replace("SwitchName=s1 ", ""))
    assert "t.conf:3: the line has no name" in user.run("network", nameless).stderr


def test_yaml_with_tabs_is_told_so_and_lone_carriage_returns_end_lines(user):
    text = (EXAMPLES / "two-socket-8-gpu.yaml").read_text()
    assert "not tabs" in user.run("show", user.write("m.yaml", text.replace("  ", "\t"))).stderr
    assert user.json("show", user.write("m.yaml", text.replace("\n", "\r")))["gpus"] == 8


def test_a_huge_matrix_with_few_entries_is_read(user):
    text = "%%MatrixMarket matrix coordinate real general\n900000000 900000000 2\n1 1 1\n7 7 1\n"
    words = ["spmv", "-m", "h100-sxm", "-D", f"matrix={user.write('a.mtx', text)}"]
    assert user.json("predict", *words)["parameters"]["nnz"] == 2


def test_no_library_is_loaded_from_the_current_folder(user):
    user.write("libc.so.6", "not a library")
    assert user.run("--version").returncode == 0


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("format: 1\nworkload: w\nsteps: " + "[" * 600_000, "500000 brackets"),
        ("format: 1\nworkload: w\narrays:\n" + "  a: {shape: [1]}\n" * 2001, "2000 entries"),
        ("#" * 4_200_000, "4 MiB"),
    ],
    ids=["brackets", "arrays", "size"],
)
def test_a_file_past_a_limit_is_told_which(user, text, limit):
    assert limit in user.run("predict", user.write("w.yaml", text), "-m", "t4").stderr
