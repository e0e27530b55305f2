"""Opens each kind of report in Chromium, on a wide screen and on a narrow one."""

import html
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"
HOSTILE = "<img src=x onerror=alert(1)>&\"'</pre></svg>"
COMMANDS = {
    "show dgx-1v": ["Roofline", "Bandwidth against working set", "Wiring"],
    "predict hpl -m pcie-cascade -D n=200000": ["Time that", "Time by step", "Roofline", "Wiring,"],
    "port jacobi3d -m h100-sxm": ["Break-even in calls", "Break-even in size", "Time", "Roofline"],
    "sweep jacobi3d -m dgx-a100 --vary nodes=1:64:x2 --vary n=256,1024": ["Time", "Efficiency"],
    "sweep allreduce --vary machine=pcie-common,dgx-1v": ["Time"],
    "validate --measured timings.csv -m a100-sxm4-80gb": ["Predicted against measured"],
    "network torus:8x8": ["Latency against load"],
    "predict HOSTILE -m t4": ["Time that", "Time by step", "Roofline"],
}
INSPECTOR = """<script>
const inside = (part, whole) => part.left >= whole.left - 1 && part.right <= whole.right + 1;
onload = async () => {
  const pages = [];
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument, all = query => [...page.querySelectorAll(query)];
    const links = all("a[download]");
    const saved = await Promise.all(links.map(async a => (await fetch(a.href)).text()));
    pages.push({
      answer: page.body.firstElementChild.textContent,
      captions: all("figcaption").map(caption => caption.textContent),
      overflows: page.documentElement.scrollWidth > frame.clientWidth,
      clipped: all("svg text").filter(text =>
        !inside(text.getBoundingClientRect(), text.closest("svg").getBoundingClientRect())).length,
      hints: all("svg").map(svg => svg.querySelectorAll("title").length),
      outside: all("[src], link, img").length,
      saved: saved.map(svg => !new DOMParser().parseFromString(svg, "image/svg+xml")
        .querySelector("parsererror")),
    });
  }
  document.body.textContent = JSON.stringify(pages);
};
</script>"""


def run(*words):
    return subprocess.run(
        [os.environ["HETCAST"], *words], cwd=EXAMPLES, capture_output=True, text=True, check=False
    )


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    steps = [{"kernel": name, "flops": 1e9, "bytes": 1e9} for name in (HOSTILE, "plain")]
    hostile = folder / "hostile.yaml"
    hostile.write_text(json.dumps({"format": 1, "workload": HOSTILE, "steps": steps}))
    frames = ""
    for line in COMMANDS:
        result = run(*line.replace("HOSTILE", str(hostile)).split(), "--report", folder / "r.html")
        assert result.returncode == 0, result.stderr
        page = html.escape((folder / "r.html").read_text())
        frames += "".join(f'<iframe width={w} srcdoc="{page}"></iframe>' for w in (1280, 360))
    (folder / "all.html").write_text(f"<!DOCTYPE html>{INSPECTOR}<body>{frames}")
    browser = ["chromium", "--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"]
    browser += [f"--user-data-dir={folder}/profile", "--virtual-time-budget=60000", "--dump-dom"]
    dom = subprocess.run(
        [*browser, folder / "all.html"], capture_output=True, text=True, check=True
    )
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom.stdout, re.DOTALL)[1]))
    return {line: seen[2 * i : 2 * i + 2] for i, line in enumerate(COMMANDS)}


@pytest.mark.parametrize("line", COMMANDS)
def test_a_report_fits_the_screen_and_its_charts_hover_and_save(pages, line):
    for page in pages[line]:
        assert page["answer"].endswith(".")
        for caption, start in zip(page["captions"], COMMANDS[line], strict=True):
            assert caption.startswith(start)
        assert (page["overflows"], page["clipped"], page["outside"]) == (False, 0, 0)
        assert all(page["hints"])
        assert page["saved"] == [True] * len(COMMANDS[line])


def test_names_stay_text(pages):
    assert pages["predict HOSTILE -m t4"][0]["answer"].startswith(HOSTILE)


def test_another_file_is_refused_before_any_work(tmp_path):
    (tmp_path / "index.html").write_text("<p>mine")
    result = run("show", "t4", "--report", tmp_path / "index.html")
    assert (result.returncode, result.stdout) == (2, "")
    assert (tmp_path / "index.html").read_text() == "<p>mine"
