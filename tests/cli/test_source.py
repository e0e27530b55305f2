import json
import re

import pytest
from conftest import EXAMPLES, READS_SOURCE, ROOT

pytestmark = pytest.mark.skipif(not READS_SOURCE, reason="this build has no LLVM")
CPU = ["-m", EXAMPLES / "epyc-vm.yaml"]
BOTH = [*CPU, "--gpu", "h100-sxm"]
KERNELS = ROOT / "bench/source/kernels.c"


def ask(user, command, name, code, options):
    words, _, flags = options.partition(" -- ")
    target = CPU if command == "predict" and not name.endswith(".cu") else BOTH
    function = [] if "--function" in words else ["--function", "f"]
    tail = ["--", *flags.split()] if flags else []
    return user.run(
        command, user.write(name, code), *function, *target, *words.split(), "--json", *tail
    )


def answer(user, name, code, options, command="predict"):
    result = ask(user, command, name, code, options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def c_function(body):
    return f"#include <stdlib.h>\n#include <math.h>\nvoid f(int n, double* a, double* b, int* k) {{\n{body}\n}}\n"


@pytest.mark.parametrize(
    ("kind", "name"), re.findall(r"-D, (\w+)\nKERNEL\((\w+)\)", KERNELS.read_text())
)
def test_verdicts_on_the_benchmark_kernels(user, kind, name):
    assert user.json("port", KERNELS, "--function", name, "-D", "n=200", *BOTH)["parallel"] == (
        kind == "parallel"
    )


@pytest.mark.parametrize(
    "body",
    [
        "double last = 0; for (int i = 0; i < n; ++i) { a[i] = b[i] - last; last = a[i]; }",
        "for (int i = 0; i < n; ++i) { *b += a[i]; a[i] = *b; }",
        "double x = 0; for (int i = 0; i < n; ++i) x = 0.5 * x + b[i]; *a = x;",
        "double s = 0, m = 0; for (int i = 0; i < n; ++i) { s += b[i]; m = s > m ? s : m; } *a = m;",
        "double m = 0; int c = 0; for (int i = 0; i < n; ++i) if (b[i] > m) { m = b[i]; ++c; } *k = c;",
        "double s = 0; for (int i = 0; i < n; ++i) { s += b[i]; if (k[i]) s = 0; } *a = s;",
        "int c = 0; for (int i = 0; i < n; ++i) if (b[i] > 0) a[c++] = b[i];",
        "for (int i = 0; i < n; ++i) a[i] = a[k[i]];",
        "for (int i = 0; i < n; ++i) a[i] = a[(i + 1) % n] + 1;",
        "for (int i = 0; i < n; ++i) a[i / 2] = b[i];",
        "for (int i = 0; i < n; ++i) a[i] = a[n - 1 - i] + 1;",
        "for (int i = 0; i < n; ++i) a[i] = a[i] / a[0];",
        "for (int i = 0; i < n; ++i) { a[k[i]] += 1; a[i] *= 2; }",
        "for (int i = 1; i < n; ++i) k[i] = k[k[0]] + i;",
        "double* p = a + 1; for (int i = 0; i < n; ++i) p[i] = a[i] + 1;",
        "for (int i = 0; i < n; ++i) for (int j = 0; j <= n; ++j) a[i * n + j] = b[i];",
        "static double* at; for (int i = 0; i < n; ++i) *at++ = b[i];",
    ],
)
def test_a_serial_loop_is_never_called_parallel(user, body):
    advice = answer(user, "k.c", c_function(body), "-D n=300", "port")
    assert not advice["parallel"]
    assert advice["nests"][0]["loops"][0]["reason"]


@pytest.mark.parametrize(
    ("body", "flops"),
    [
        (
            "for (int i = 0; i < n; ++i) for (int j = 0; j < i; ++j) a[i * n + j] += 1;",
            250 * 249 / 2,
        ),
        (
            "for (int I = 0; I < n; I += 32) for (int J = 0; J < n; J += 32)"
            "for (int i = I; i < (I + 32 < n ? I + 32 : n); ++i)"
            "for (int j = J; j < (J + 32 < n ? J + 32 : n); ++j) a[i * n + j] += 1;",
            250 * 250,
        ),
        (
            "for (int i = 0; i < n; ++i)\n#pragma omp simd\nfor (int j = 0; j < n; ++j) a[i * n + j] += 1;",
            250 * 250,
        ),
        ("for (int s = 1; s < n; s *= 2) for (int i = 0; i < n; ++i) a[i] += 1;", 8 * 250),
        ("for (int i = 0; i < n; ++i) { if (b[i] < 0) abort(); a[i] += 1; }", 250),
        ("for (int i = 0; i < n; ++i) if (i % 5 == 0) a[i] = b[i] / a[i];", 50),
        (
            "double (*w)[250][2] = (void*)b; for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j)"
            "a[i * n + j] = w[i][j][0] * w[i][j][1];",
            250 * 250,
        ),
        (
            "double* t = malloc(n * 8); if (!t) return; for (int i = 0; i < n; ++i) t[i] = b[i] + 1;"
            "for (int i = 0; i < n; ++i) a[i] = t[n - 1 - i] * 2; free(t);",
            500,
        ),
        (
            "for (int t = 0; t < 1000000; ++t) { for (int i = 1; i < n; ++i) a[i] = b[i - 1] + 1;"
            "double* s = a; a = b; b = s; }",
            249e6,
        ),
    ],
)
def test_counts_are_exact(user, body, flops):
    assert answer(user, "k.c", c_function(body), "-D n=250")["flops"] == pytest.approx(flops)


CPP = """#include <span>
#include <vector>
struct Grid {
  int rows; std::vector<double> u; std::vector<std::vector<float>> table;
  void step() { for (std::size_t i = 0; i < u.size(); ++i) u[i] += 1; }
  void nested() { for (int i = 0; i < rows; ++i) for (int j = 0; j < rows; ++j) table[i][j] += 1; }
};
template <class T> void add(std::span<T> x) { for (T& value : x) value += 1; }
struct Extents { int nx, ny; };
struct Box { int nx, ny, nz; };
int height(Extents e) { return e.ny; }
void packed(Extents e, Box b, std::span<float> x) { while (b.nz--) add(x.first(height(e))); }
int count;
void copied(const Grid& g, double* out) {
  std::vector<double> t(count);
  for (int i = 0; i < count; ++i) t[i] = g.u.at(i) + 1;
  std::copy(t.begin(), t.end(), out);
}
"""
FORTRAN = """subroutine f(u)
  use sizes
  use mpi
  real(8) :: u(:, :)
  u = u + 1
end subroutine
subroutine g(a, k)
  use sizes
  real(4) :: a(cells)
  integer :: k(cells), i
  do concurrent (i = 1:cells)
    a(k(i)) = a(i) + 1
  end do
end subroutine
subroutine h(box)
  use sizes
  type(field) :: box
  do i = 1, box%nx
    box%v(i) = box%v(i) + 1
  end do
end subroutine
subroutine pairs(n, x, e)
  real(8) :: x(3, n), e(n), d(3)
  do i = 1, n
    d = x(:, i) + 1
    e(i) = d(1) + d(3)
  end do
end subroutine
"""
MODULE = """module sizes
  integer :: cells
  type field
    integer :: nx
    real(8), allocatable :: v(:)
  end type
end module
"""


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("k.cpp", "--function Grid::step -D u.size()=1e6"),
        ("k.cpp", "--function nested -D rows=1000"),
        ("k.cpp", "--function add<float> -D x=1e6"),
        ("k.cpp", "--function packed -D e.ny=1000 -D b.nz=1000"),
        ("k.cpp", "--function copied -D count=1e6"),
        ("k.f90", "m.f90 --function F -D u=500x2000"),
        ("k.f90", "m.f90 --function g -D cells=1e6"),
        ("k.f90", "m.f90 --function h -D box%nx=1e6"),
        ("k.f90", "m.f90 --function pairs -D n=333333"),
        ("k.c", "-D N=1e6"),
    ],
)
def test_sizes_are_bound_by_their_names_in_each_language(user, name, options):
    user.write("m.f90", MODULE)
    code = {
        "k.cpp": CPP,
        "k.f90": FORTRAN,
        "k.c": "void f(double* a) { for (int i = 0; i < N; ++i) a[i] += 1; }",
    }[name]
    words = [
        user.write(name, code),
        *options.split(),
        *([] if "--function" in options else ["--function", "f"]),
    ]
    assert user.json("predict", *words, *CPU)["flops"] == pytest.approx(1e6, abs=1)
    assert user.json("port", *words, *BOTH)["parallel"]


SPARSE = """struct matrix { int rows, *starts, *columns; double* values; };
double weight(double);
void f(const struct matrix* A, const double* x, double* y) {
#pragma omp parallel for
  for (int i = 0; i < A->rows; ++i)
    for (int k = A->starts[i]; k < A->starts[i + 1]; ++k)
      y[i] += weight(A->values[k]) * x[A->columns[k]];
}
"""


def test_one_message_lists_every_missing_fact_with_options_that_work(user):
    refusal = ask(user, "predict", "k.c", SPARSE, "")
    assert refusal.returncode == 2
    options = re.findall(r"k\.c:(\d): .*?(-D \S+|--\w+ \S+)$", refusal.stderr, re.MULTILINE)
    assert [line for line, _ in options] == ["5", "6", "7"]
    pasted = " ".join(option.replace("'", "") for _, option in options)
    advice = answer(user, "k.c", SPARSE, pasted, "port")
    assert advice["nests"][0]["loops"][0]["kind"] == "parallel as declared"
    assert any("--window x=" in sentence for sentence in advice["assumptions"])


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        ("for (int i = 0; i < n * n; ++i) a[i] = 1;", "-D n=50000", "overflows"),
        ("for (int i = 0; i < n; ++i) a[i] = 1;", "-D n=3e9", "32-bit"),
        ("for (int i = 0; i < n; ++i) a[i] = 1;", "-D n=9 -D size=9", '"-D size"'),
        ("for (int i = 0; i < n; ++i) a[i] = 1;", "-D n=9 --trips k.c:99=2", "applies to nothing"),
        ("for (int i = 0; i < n; ++i) a[i] = 1;", "--function g", 'no function "g"'),
        ("for (int i = 0; i < n; ++i) a[i] = ;", "-D n=9", "k.c:4:36: error"),
        ("while (*a > 1e-9) *a *= *b;", "", "--trips k.c:4="),
    ],
)
def test_refusals(user, body, options, message):
    result = ask(user, "predict", "k.c", c_function(body), options)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_conditions_follow_given_chances_and_values(user):
    code = c_function("for (int i = 0; i < n; ++i) if (b[i] > 0) a[i] = exp(b[i]);")
    assert answer(user, "k.c", code, "-D n=1000 --branch k.c:4=0.2")["flops"] == pytest.approx(200)
    code = "void f(double s, double* a) { if (s == 1) return; for (int i = 0; i < 99; ++i) a[i] *= s; }"
    assert answer(user, "k.c", code, "-D s=2.5")["flops"] == pytest.approx(99)


def test_the_users_flags_decide_what_is_vectorised(user):
    code = c_function("double s = 0; for (int i = 0; i < n; ++i) s += a[i]; *b = s;")
    strict = answer(user, "k.c", code, "-D n=2000 -- -O2")
    command = {
        "directory": str(user.folder),
        "file": "k.c",
        "command": "gcc -O3 -ffast-math -c k.c -o k.o",
    }
    user.write("compile_commands.json", json.dumps([command]))
    assert strict["bottleneck"] == "dependency chain"
    assert answer(user, "k.c", code, "-D n=2000")["seconds"] < strict["seconds"] / 2


def test_an_emitted_workload_gives_the_same_time(user):
    words = [EXAMPLES / "relax.f90", "--function", "relax", "-D", "n=200", *BOTH]
    seconds = user.json("predict", *words, "--emit-workload", "w.yaml")["seconds"]
    assert user.json("predict", "w.yaml", *BOTH)["seconds"] == pytest.approx(seconds)
    assert (
        user.run("predict", *words, "--emit-workload", user.write("mine.c", "int x;")).returncode
        == 2
    )


def test_a_cuda_kernel_pays_for_strides_and_bank_conflicts(user):
    code = (ROOT / "bench/source/textbook.cu").read_text()
    for name, resource in (("matadd", "L2 bandwidth"), ("matmul_shared", "shared memory")):
        options = f"--function {name} -D n=2048 --grid 64,64 --block 32,32 -- -DSIDE=32 -DSTRIDED="
        plain, strided = (answer(user, "k.cu", code, options + flag) for flag in "01")
        assert plain["flops"] == 2048**2 * (1 if name == "matadd" else 2 * 2048)
        assert strided["breakdown"][resource] > 2 * plain["breakdown"][resource]


def test_a_host_only_step_forces_copies(user):
    advice = user.json("port", EXAMPLES / "flow.yaml", *BOTH)
    assert len(advice["order"]) == 3
    assert advice["order"][-1]["speedup"] == pytest.approx(advice["speedup"])
    phases = user.json("predict", EXAMPLES / "flow.yaml", *BOTH)["phases"]
    assert any(phase["name"].startswith("copies for mass") for phase in phases)


def test_a_workload_file_cannot_make_the_compiler_load_a_plugin(user):
    step = "{kernel: f, source: k.c, flags: [-fplugin=x.so]}"
    result = user.run(
        "predict", user.write("w.yaml", f"format: 1\nworkload: w\nsteps: [{step}]"), *CPU
    )
    assert result.returncode == 2
    assert "not allowed" in result.stderr


def test_a_linked_list_is_as_large_as_its_nodes(user):
    code = (
        "struct node { struct node* next; double v; };\n"
        "double f(struct node* p) { double s = 0; for (; p; p = p->next) s += p->v; return s; }\n"
    )
    short, long = (answer(user, "k.c", code, f"--trips 2={nodes}") for nodes in (100, 10**7))
    # The short list fits in L1, and the long one waits for memory at each node.
    assert long["seconds"] / 10**7 > 10 * short["seconds"] / 100
    assert sum("--window" in sentence for sentence in long["assumptions"]) == 1


def test_sizes_that_are_macros_have_a_break_even_too(user):
    code = "void f(double a[N][N], double b[N][N]) { for (int i = 0; i < N; ++i) for (int j = 0; j < N; ++j) for (int k = 0; k < N; ++k) a[i][j] += b[i][k] * b[k][j]; }"
    size = answer(user, "f.c", code, "-D N=1000", "port")["break_even"]["sizes"]["N"]
    below, above = (
        answer(user, "f.c", code, f"-D N={n}", "port") for n in (int(size) // 2, int(size) * 2)
    )
    assert below["speedup"] < 1 < above["speedup"]


def test_a_whole_time_step_has_a_break_even_size(user):
    flow = ["port", EXAMPLES / "flow.yaml", *BOTH]
    size = user.json(*flow)["break_even"]["sizes"]["n"]
    below, above = (user.json(*flow, "-D", f"n={n}") for n in (int(size) // 2, int(size) * 2))
    assert below["speedup"] < 1 < above["speedup"]


def test_a_cuda_file_may_hold_its_host_code(user):
    kernel = "__global__ void f(float* a, int n) { int i = blockIdx.x * 256 + threadIdx.x; if (i < n) a[i] = 2 * a[i] + 1; }\n"
    host = "#include <cuda_runtime.h>\nint main() { float* a; cudaMalloc(&a, 4096); f<<<4, 256>>>(a, 1024); cudaDeviceSynchronize(); }\n"
    options = "-D n=1048576 --grid 4096 --block 256"
    alone = answer(user, "f.cu", kernel, options)
    assert answer(user, "f.cu", kernel + host, options)["seconds"] == alone["seconds"]
    assert alone["flops"] == 2 * 1048576
