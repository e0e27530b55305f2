import json
import os
import re
import subprocess
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pytest

import hetcast

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "docs/examples"


def command(line):
    name, *rest = line.split()
    words = [os.environ["HETCAST"], name, "--json", *rest]
    return json.loads(subprocess.run(words, check=True, capture_output=True, cwd=EXAMPLES).stdout)


def test_answers_are_those_of_the_command():
    changed = hetcast.Machine("dgx-a100").set({"gpu.memory.bandwidth": "3TB/s"})
    target = "-m dgx-a100 --set gpu.memory.bandwidth=3TB/s"
    code = hetcast.Source(EXAMPLES / "relax.f90", "relax", flags=["-O3"])
    for answer, line in [
        (changed, f"show {target}"),
        (
            hetcast.predict("npb-cg", changed, class_="C", nodes=2),
            f"predict npb-cg {target} -D class=C --nodes 2",
        ),
        (
            hetcast.port(code, changed, n=99, calls=7),
            f"port relax.f90 --function relax {target} -D n=99 --calls 7 -- -O3",
        ),
        (
            hetcast.sweep("jacobi3d", changed, vary={"n": np.array([64, 512])}, within=0.002),
            f"sweep jacobi3d {target} --vary n=64,512 --within 2ms",
        ),
        (hetcast.network("torus:4x4", routing="valiant"), "network torus:4x4 --routing valiant"),
    ]:
        assert answer.data == command(line)
        assert len(answer.to_pandas()) > 0
        assert "<svg" in answer._repr_html_()


def test_arrays_broadcast_and_agree_with_single_predictions():
    sizes, precisions = np.array([[100], [3000]]), ["f64", "f32", "f16"]
    many = hetcast.predict("gemm", "h100-sxm", n=sizes, precision=precisions, trans_a=True)
    assert many.seconds.shape == (2, 3)
    for row in many.to_pandas().itertuples():
        one = hetcast.predict("gemm", "h100-sxm", n=row.n, precision=row.precision, trans_a=True)
        assert (row.seconds, row.bottleneck) == (one.seconds, one.bottleneck)
        assert [row.low_seconds, row.high_seconds] == one.interval
    by_nodes = hetcast.predict("jacobi3d", "dgx-a100", nodes=[1, 4])
    assert by_nodes.seconds[1] == hetcast.predict("jacobi3d", "dgx-a100", nodes=4).seconds
    assert hetcast.predict("dot", "t4", n=np.array([])).seconds.shape == (0,)


def test_a_point_that_cannot_run_raises_or_is_nan():
    with pytest.raises(hetcast.InputError, match=r"n=9000: .*does not fit"):
        hetcast.predict("jacobi3d", "t4", n=[10, 9000])
    many = hetcast.predict("jacobi3d", "t4", n=[10, 9000], keep_going=True)
    assert np.isnan(many.seconds).tolist() == [False, True]
    assert many.error[0] is None
    assert many.bottleneck[1] is None


@pytest.mark.parametrize("size", [-1, 0.5, float("nan"), float("inf"), "many"])
def test_bad_values_raise(size):
    for value in (size, [size]):
        with pytest.raises(hetcast.InputError):
            hetcast.predict("dot", "t4", n=value)


def test_an_edited_machine_is_saved_whole(tmp_path):
    for name in ("dgx-1v", "h100-sxm", EXAMPLES / "two-socket-8-gpu.yaml"):
        plain = hetcast.Machine(name)
        edited = plain.set({"gpu.launch": "9 us"})
        saved = edited.save(tmp_path / f"{Path(name).stem}.yaml")
        assert saved["gpu.launch"] == pytest.approx(9e-6) != plain["gpu.launch"]
        for workload in ("jacobi3d", "hpl"):
            times = [hetcast.predict(workload, machine).seconds for machine in (saved, edited)]
            assert times[0] == pytest.approx(times[1], rel=1e-3)


def test_other_files_are_left_alone(tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("mine")
    for write in (hetcast.Machine("t4").save, hetcast.predict("dot", "t4").report):
        with pytest.raises(hetcast.InputError):
            write(notes)
    assert notes.read_text() == "mine"


def test_validation_takes_a_data_frame():
    timings = pd.read_csv(EXAMPLES / "timings.csv", skiprows=1)
    validation = hetcast.validate("a100-sxm4-80gb", measured=timings)
    expected = command("validate --measured timings.csv -m a100-sxm4-80gb")
    assert validation.median_error == pytest.approx(expected["median_error"])
    timings.loc[0, "workload"] = "no-such"
    with pytest.raises(hetcast.InputError, match="no-such"):
        hetcast.validate("a100-sxm4-80gb", measured=timings)


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    names = {}
    exec("".join(blocks), names)
    assert names["table"].shape[0] == 1000


@pytest.mark.parametrize("file", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda file: file.stem)
def test_notebooks_run_and_draw(file, tmp_path):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    (tmp_path / "notebooks").mkdir()
    notebook = nbformat.read(file, as_version=4)
    nbclient.execute(notebook, cwd=tmp_path / "notebooks")
    assert "<svg" in nbformat.writes(notebook)
