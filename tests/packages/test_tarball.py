import os
import shutil
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ["HETCAST"]).parents[1]
EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"


def output(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (tarball,) = folder.glob("hetcast-*.tar.gz")
    moved = folder / "some where"
    moved.mkdir()
    output("tar", "xf", tarball, "-C", moved, "--strip-components=1")
    shutil.rmtree(folder / "_CPack_Packages")
    return moved


def test_it_carries_its_libraries(installed):
    for program in ("bin/hetcast", "lib/libhetcast.so", "libexec/hetcast/hetcast-cpu-blas"):
        outside = {
            line.split(".so")[0].strip()
            for line in output("ldd", installed / program).splitlines()
            if "=>" in line and str(installed) not in line
        }
        assert outside <= {"libc", "libm", "libmvec", "libdl", "libpthread", "librt"}


def test_the_command_and_a_program_on_the_library_find_the_helpers(installed, tmp_path):
    code = EXAMPLES / "relax.f90"
    question = ["--function", "relax", "-D", "n=512", "-m", "h100-sxm", "--calls", "100"]
    (tmp_path / "link").symlink_to(installed / "bin/hetcast")
    assert "Verdict     port" in output(tmp_path / "link", "port", code, *question)
    output("cmake", "-S", EXAMPLES / "client", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={installed}")
    output("cmake", "--build", tmp_path)
    assert output(tmp_path / "client", code).startswith("port: ")
