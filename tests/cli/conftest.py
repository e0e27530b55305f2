import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("HETCAST", ROOT / "build/bin/hetcast"))
HELPERS = PROGRAM.parents[1] / "libexec/hetcast"
EXAMPLES = ROOT / "docs/examples"
READS_SOURCE = (HELPERS / "hetcast-source").exists()

needs_helpers = pytest.mark.skipif(
    not HELPERS.exists(), reason="hardware test: this build has no programs that measure"
)


class User:
    """Runs hetcast in a folder of its own, with a home of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.program = PROGRAM
        self.environment = os.environ | {
            "HOME": str(folder),
            "XDG_CONFIG_HOME": "",
            "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}",
        }

    def start(self, *words, prefix=()):
        return subprocess.Popen(
            [*prefix, self.program, *map(str, words)],
            cwd=self.folder,
            env=self.environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def run(self, *words, prefix=()):
        process = self.start(*words, prefix=prefix)
        out, err = process.communicate()
        return subprocess.CompletedProcess(words, process.returncode, out, err)

    def json(self, *words):
        result = self.run(*words, "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name


@pytest.fixture
def user(tmp_path):
    return User(tmp_path)
