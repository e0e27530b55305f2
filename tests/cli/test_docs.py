"""Runs every "$ " command of the docs, in order. In its output, "..." stands for any text."""

import re
import shutil
import subprocess

import pytest
from conftest import READS_SOURCE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "\n$ " in page.read_text()], ids=lambda page: page.name
)
def test_transcripts(user, page):
    if re.search(r"^\$ .*--function", page.read_text(), re.MULTILINE) and not READS_SOURCE:
        pytest.skip("this build has no LLVM")
    shutil.copytree(ROOT / "docs", user.folder / "docs")
    for command, expected in COMMAND.findall(page.read_text()):
        result = subprocess.run(
            command,
            shell=True,
            check=False,
            cwd=user.folder,
            env=user.environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        pattern = ".*".join(re.escape(part) for part in re.split(r"\.\.\.\n?", expected))
        assert re.fullmatch(pattern, result.stdout, re.DOTALL), f"$ {command}\n{result.stdout}"
        assert (result.returncode == 0) != expected.startswith("hetcast: "), command


def test_quoted_examples_match_their_files():
    quotes = [
        quote
        for page in PAGES
        for quote in re.findall(
            r"\]\((examples/\S+)\):\n\n```\w+\n(.*?)```", page.read_text(), re.DOTALL
        )
    ]
    assert quotes
    for name, text in quotes:
        assert text == (ROOT / "docs" / name).read_text()
