"""Code as whole solvers have it, and questions that take it at many sizes."""

import csv
import io
import json

import pytest
from conftest import EXAMPLES, READS_SOURCE

pytestmark = pytest.mark.skipif(not READS_SOURCE, reason="this build has no LLVM")
BOTH = ["-m", EXAMPLES / "epyc-vm.yaml", "--gpu", "h100-sxm"]
FLOW = EXAMPLES / "flow.yaml"
SCALE = """
void f(int n, int shift, double* a) {
  for (int i = 0; i < n; ++i) a[i + shift] = 2 * a[i];
}
"""


def port(user, name, code, *words):
    return user.json("port", user.write(name, code), "--function", "f", *BOTH, *words)


@pytest.mark.parametrize(
    ("body", "parallel"),
    [
        ("if (i == 0) a[i] = 1; else a[i] = b[i];", True),
        ("a[i] = b[i]; if (i == n - 1) a[n] = b[i];", True),
        ("if (i < n / 2) a[i] = a[n - 1 - i];", True),
        ("if (i < n / 2 + 9) a[i] = a[n - 1 - i];", False),
        ("if (i == 0) a[1] = 1; else b[i] = a[i];", False),
        ("if (b[i] > 0) a[0] += a[i];", False),
    ],
)
def test_a_test_of_the_index_limits_the_iterations_that_can_meet(user, body, parallel):
    code = f"void f(int n, double* a, double* b) {{ for (int i = 0; i < n; ++i) {{ {body} }} }}"
    assert port(user, "f.c", code, "-D", "n=1000")["parallel"] == parallel


def test_a_global_size_holds_across_calls_on_both_sides_of_a_switch(user):
    code = """
    int n, turn;
    static void sweep(double* a, double* b) {
      for (int l = 0; l < 4; ++l)
        for (int i = 0; i < n; ++i) {
          if (l == 1) a[l * n + i] = 0;
          else if (l == 2) a[l * n + i] = b[i] * b[i];
          else a[l * n + i] = b[i];
        }
    }
    void f(double* a, double* b) {
      if (turn) { sweep(a, b); sweep(b, a); } else { sweep(b, a); sweep(a, b); }
      turn = !turn;
    }
    """
    answer = user.json("predict", user.write("f.c", code), "--function", "f", *BOTH, "-D", "n=1000")
    assert answer["flops"] == pytest.approx(2 * 1000)


def test_a_fact_may_be_about_code_that_these_sizes_skip(user):
    code = "void die(void);\n" + SCALE.replace("  for", "  if (n < 0) die();\n  for")
    assert port(user, "f.c", code, "-D", "n=99", "-D", "shift=0", "--call", "die=1us")["parallel"]


def test_rows_that_are_swept_twice_and_summed_into_an_argument_port_well(user):
    code = """
    subroutine f(n, p, w, pw)
      integer :: n, j, k
      real(8) :: p(n, n), w(n, n), pw
      pw = 0
      do k = 1, n
        do j = 1, n
          w(j, k) = 2 * p(j, k)
        end do
        do j = 1, n
          pw = pw + w(j, k) * p(j, k)
        end do
      end do
    end subroutine
    """
    answer = port(user, "f.f90", code, "-D", "n=8000")
    outer = answer["nests"][0]["loops"][0]
    assert (outer["kind"], outer["reason"]) == ("reduction", "into pw")
    # Four passes over 512 MB, at 3 TB/s.
    assert answer["gpu_seconds"] == pytest.approx(4 * 512e6 / 3e12, rel=0.2)


def test_an_internal_procedure_gets_its_modules_and_its_hosts_variables(user):
    (user.folder / "src").mkdir()
    user.write("kinds.f90", "module kinds\n  integer, parameter :: wp = 8\nend module\n")
    code = """
    program solver
      use kinds
      integer :: nx, ny
      real(wp), allocatable :: u(:, :)
      read *, nx, ny
      allocate(u(nx, ny))
      call f(u)
      call save_all()
    contains
      subroutine f(v)
        real(wp) :: v(nx, ny)
        integer :: i, j
        do j = 1, ny
          do i = 1, nx
            v(i, j) = v(i, j) * v(i, j)
          end do
        end do
      end subroutine
      subroutine save_all()
        use netcdf
        print *, nf90_noerr
      end subroutine
    end program
    """
    words = [user.write("src/solver.f90", code), "--function", "f", "-D", "nx=300", "-D", "ny=70"]
    answer = user.json("predict", *words, *BOTH)
    assert answer["flops"] == 300 * 70
    assert "the module kinds is that of kinds.f90" in answer["assumptions"]
    assert any("netcdf are left out" in sentence for sentence in answer["assumptions"])


def test_each_point_of_a_sweep_is_analysed_at_its_own_values(user):
    words = [user.write("f.c", SCALE), "--function", "f", *BOTH, "-D", "n=1e6"]
    apart, near, too_far = user.json("sweep", *words, "--vary", "shift=1e6,1,3e9")["points"]
    assert near["seconds"] == user.json("predict", *words, "-D", "shift=1")["seconds"]
    assert near["seconds"] > 100 * apart["seconds"]
    assert "32-bit" in too_far["error"]


def test_a_functions_size_may_be_a_formula_in_the_ranks(user):
    words = [user.write("f.c", SCALE), "--function", "f", "-m", "dgx-a100", "-D", "shift=0"]
    assert user.json("predict", *words, "--gpus", 8, "-D", "n=8000/ranks")["flops"] == 8000


def test_source_steps_serve_sweeps_cases_and_anchors(user):
    dgx = ["-m", "dgx-a100"]
    alone = user.json("predict", FLOW, *dgx, "--nodes", 2)
    rows = f"workload,nodes,n\n{FLOW},2,4096\n{FLOW},1,9e5\n{FLOW},1,2048\n"
    out = user.run("predict", "--cases", user.write("c.csv", rows), *dgx).stdout
    two, too_large, small = csv.DictReader(io.StringIO(out))
    assert float(two["high_seconds"]) == pytest.approx(alone["interval"][1], rel=1e-5)
    assert "32-bit" in too_large["error"]

    runs = "nodes,n,measured_seconds\n"
    for row in (two, small):
        runs += f"{row['nodes']},{row['n']},{2 * float(row['predicted_seconds'])}\n"
    anchored = user.json("predict", FLOW, *dgx, "--nodes", 2, "--anchor", user.write("r.csv", runs))
    assert anchored["seconds"] == pytest.approx(2 * alone["seconds"], rel=0.05)
    before, after = (
        next(phase["seconds"] for phase in answer["phases"] if phase["name"].startswith("copies"))
        for answer in (alone, anchored)
    )
    assert after == pytest.approx(2 * before, rel=0.1)

    deadline = f"{1.001 * alone['interval'][1]}s"
    assert user.json("sweep", FLOW, *dgx, "--within", deadline)["fewest_nodes"]["nodes"] == 2


def test_a_lone_function_is_anchored_on_runs_at_other_sizes(user):
    words = [user.write("f.c", SCALE), "--function", "f", *BOTH[:2], "-D", "shift=0"]

    def seconds(n, *more):
        return user.json("predict", *words, "-D", f"n={n}", *more)["seconds"]

    rows = "".join(f"{n},x,{3 * seconds(n)}\n" for n in (10**5, 10**6))
    anchor = ["--anchor", user.write("r.csv", "N,note,measured_seconds\n" + rows)]
    assert seconds(10**8, *anchor) == pytest.approx(3 * seconds(10**8), rel=0.02)
    (point,) = user.json("sweep", *words, "--vary", "n=1e8", *anchor)["points"]
    assert point["seconds"] == seconds(10**8, *anchor)


def test_vectors_are_those_of_the_target_and_not_of_this_host(user):
    def note(bits):
        words = [user.write("f.c", SCALE), "--function", "f", "-D", "n=1000", "-D", "shift=0"]
        target = ["-m", EXAMPLES / "epyc-vm.yaml", "--set", f"cpu.compiled_vector_bits={bits}"]
        return user.json("predict", *words, *target)["phases"][0]["notes"][0]

    assert note(512).startswith("512-bit")
    assert note(256).startswith("256-bit")


def with_scratch(body):
    return (
        "void f(int n, int m, double* a, double* b, double* w, int* k) { double t[500];\n"
        f"for (int i = 0; i < n; ++i) {{ {body.replace('J', 'for (int j = 0; j < m; ++j)')} }} }}"
    )


@pytest.mark.parametrize(
    ("body", "parallel"),
    [
        ("J t[j] = b[i * m + j]; J a[i * m + j] = t[m - 1 - j];", True),
        ("J w[j] = 0; J for (int l = 0; l < m; ++l) w[l] += b[j]; J a[i * m + j] = w[j];", True),
        ("t[0] = 1; J t[j + 1] = b[i] / t[j]; J a[i * m + j] = t[m - j];", True),
        ("if (b[i] > 0) { J t[j] = b[j]; J a[i] += t[j]; }", True),
        (
            "int c = k[i]; for (int j = 0; j < c; ++j) t[j] = b[j];"
            "for (int j = 0; j < c; ++j) a[i] += t[j];",
            True,
        ),
        ("J t[j] = b[i * m + j]; J a[i * m + j] = t[j + 1]; t[m] = b[i];", False),
        ("J a[i * m + j] = t[j]; J t[j] = b[i * m + j];", False),
        ("J { t[j] = b[i]; a[i * m + j] = t[m - 1 - j]; }", False),
        ("J if (b[i * m + j] > 0) t[j] = b[i]; J a[i * m + j] = t[j];", False),
        ("if (k[i]) J t[j] = b[i]; J a[i * m + j] = t[j];", False),
        ("J t[2 * j] = b[i]; J a[i * m + j] = t[j]; J t[2 * j + 1] = b[i];", False),
        ("J t[k[j]] = b[i]; J a[i * m + j] = t[j];", False),
        ("for (int j = 0; j < k[i]; ++j) t[j] = b[i]; J a[i * m + j] = t[j];", False),
        ("J w[j] = b[j]; J w[j] *= w[m - 1 - j];", False),
    ],
)
def test_a_scratch_array_is_copied_only_if_each_iteration_fills_what_it_reads(user, body, parallel):
    trips = ["--trips", "2=50"] if "k[i];" in body else []
    answer = port(user, "f.c", with_scratch(body), "-D", "n=1000", "-D", "m=200", *trips)
    outer = answer["nests"][0]["loops"][0]
    assert ("with a copy of" in str(outer["reason"])) == parallel
    assert not parallel or outer["kind"] == "parallel"


@pytest.mark.parametrize(("last", "parallel"), [(1, True), (0, False)])
def test_a_sweep_down_a_scratch_column_stays_within_its_bounds(user, last, parallel):
    code = f"""
    subroutine f(n, m, a)
      real(8) :: a(n, 0:m), t(0:99)
      do i = 1, n
        do k = 1, m
          t(k) = a(i, k)
        end do
        do k = m, {last}, -1
          a(i, k) = t(k) * t(m)
        end do
        t(0) = a(i, 1)
      end do
    end subroutine
    """
    assert port(user, "f.f90", code, "-D", "n=9999", "-D", "m=50")["parallel"] == parallel


def test_libm_is_called_for_each_lane_unless_a_vector_library_is_named(user):
    code = (
        "#include <math.h>\nvoid f(double* a) { for (int i = 0; i < 999; ++i) a[i] = exp(a[i]); }"
    )
    words = ["predict", user.write("f.c", code), "--function", "f", *BOTH[:2], "--json", "--"]
    scalar, lanes, library = (
        json.loads(user.run(*words, "-O3", *flags).stdout)["seconds"]
        for flags in ([], ["-fno-math-errno"], ["-fno-math-errno", "-fveclib=libmvec"])
    )
    assert lanes == pytest.approx(scalar, rel=0.1)
    assert library < 0.8 * scalar


def test_a_series_has_constant_coefficients_and_one_long_path(user):
    code = """
    void f(double* a) {
      for (int i = 0; i < 1000; ++i) {
        double x = a[i], p = x;
        for (int k = 0; k < 30; ++k) p = p * x + 1.0 / (k + 1);
        a[i] = p;
      }
    }
    """
    answer = user.json("predict", user.write("f.c", code), "--function", "f", *BOTH, "--on", "cpu")
    assert (answer["flops"], answer["bottleneck"]) == (1000 * 30 * 2, "dependency chain")
