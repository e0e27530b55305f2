#include <cublas_v2.h>
#include <cufft.h>
#include <cusparse.h>

#include <cmath>
#include <complex>
#include <numbers>

#include "calibrate/gpu/cuda/gpu_array.hpp"

namespace hetcast {
namespace {

/// cuBLAS, cuFFT and cuSPARSE all give 0 for success.
template <class Status>
void check_library(Status status, std::string_view call) {
  if (status != 0)
    fail("{} failed with status {}; check the free memory on the GPU, and the CUDA installation",
         call, static_cast<int>(status));
}

/// A scalar for either kind of library call: f64 takes doubles, and all else floats.
struct Scalar {
  double wide;
  float narrow;
  [[nodiscard]] const void* in(Precision precision) const {
    return precision == Precision::f64 ? static_cast<const void*>(&wide) : &narrow;
  }
};
constexpr Scalar one_scalar{1, 1};
constexpr Scalar zero_scalar{0, 0};

template <class Handle, class Create, class Destroy>
auto owned(const Create& create, Destroy destroy, std::string_view call) {
  Handle handle = nullptr;
  check_library(create(&handle), call);
  return std::shared_ptr<std::remove_pointer_t<Handle>>(handle, destroy);
}

int int_parameter(const RunCase& one, const std::string& name) {
  return static_cast<int>(one.parameters.at(name));
}

/// One bin of the transform whose values start at `first`: frequency 1 along x, and 0 along the
/// rest.
std::complex<double> first_harmonic(std::size_t first, std::size_t length, std::size_t nx,
                                    bool real) {
  const std::complex<double> turn =
      std::polar(1.0, -2 * std::numbers::pi / static_cast<double>(nx));
  std::complex<double> phase = 1;
  std::complex<double> sum;
  for (std::size_t i = first; i < first + length; ++i, phase *= turn) {
    sum += phase * (real ? std::complex<double>(entry(i, 0))
                         : std::complex<double>(entry(2 * i, 0), entry(2 * i + 1, 0)));
  }
  return sum;
}

void transform(cufftHandle plan, cufftType type, void* in, void* out) {
  if (type == CUFFT_C2C)
    check_library(cufftExecC2C(plan, static_cast<cufftComplex*>(in),
                               static_cast<cufftComplex*>(out), CUFFT_FORWARD),
                  "cufftExecC2C");
  if (type == CUFFT_R2C)
    check_library(cufftExecR2C(plan, static_cast<cufftReal*>(in), static_cast<cufftComplex*>(out)),
                  "cufftExecR2C");
  if (type == CUFFT_Z2Z)
    check_library(cufftExecZ2Z(plan, static_cast<cufftDoubleComplex*>(in),
                               static_cast<cufftDoubleComplex*>(out), CUFFT_FORWARD),
                  "cufftExecZ2Z");
  if (type == CUFFT_D2Z)
    check_library(cufftExecD2Z(plan, static_cast<cufftDoubleReal*>(in),
                               static_cast<cufftDoubleComplex*>(out)),
                  "cufftExecD2Z");
}

}  // namespace

RealKernel make_gemm(const RunCase& one) {
  const std::size_t m = size_parameter(one, "m");
  const std::size_t n = size_parameter(one, "n");
  const std::size_t k = size_parameter(one, "k");
  const Precision precision = one.precision;
  const GpuArray a(precision, m * k, 0);
  const GpuArray b(precision, k * n, 1);
  const GpuArray c(precision, m * n, 2);
  const auto handle = owned<cublasHandle_t>(cublasCreate, cublasDestroy, "cublasCreate");
  constexpr EnumArray<Precision, cublasComputeType_t> modes{
      {CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_COMPUTE_32F,
       CUBLAS_COMPUTE_32F}};
  const auto call = [=, mode = modes[precision], rows = static_cast<int>(m),
                     depth = static_cast<int>(k)] {
    check_library(cublasGemmEx(handle.get(), CUBLAS_OP_N, CUBLAS_OP_N, rows, static_cast<int>(n),
                               depth, one_scalar.in(precision), a.data(), a.type(), rows, b.data(),
                               b.type(), depth, zero_scalar.in(precision), c.data(), c.type(), rows,
                               mode, CUBLAS_GEMM_DEFAULT),
                  "cublasGemmEx");
  };
  const auto right = [=](std::size_t at) {
    double expected = 0;
    for (std::size_t i = 0; i < k; ++i)
      expected += entry(at % m + i * m, 0) * entry(i + at / m * k, 1);
    return c.holds(at, expected, std::sqrt(static_cast<double>(k)));
  };
  return {call, [=] { return at_samples(m * n, right); }};
}

/// Out of place, so that repeated calls do not overflow.
RealKernel make_fft(const RunCase& one) {
  const bool real = one.parameters.at("real") != 0;
  const std::size_t nx = size_parameter(one, "nx");
  const std::size_t rows = size_parameter(one, "ny") * size_parameter(one, "nz");
  const std::size_t batch = size_parameter(one, "batch");
  const std::size_t bins = (real ? nx / 2 + 1 : nx) * rows;
  const GpuArray in(one.precision, nx * rows * batch * (real ? 1 : 2), 0);
  const GpuArray out(one.precision, 2 * bins * batch, 1);

  // cuFFT takes the contiguous length last.
  std::vector<int> lengths{int_parameter(one, "nz"), int_parameter(one, "ny"),
                           int_parameter(one, "nx")};
  std::erase(lengths, 1);
  const bool wide = one.precision == Precision::f64;
  const cufftType complex_type = wide ? CUFFT_Z2Z : CUFFT_C2C;
  const cufftType real_type = wide ? CUFFT_D2Z : CUFFT_R2C;
  const cufftType type = real ? real_type : complex_type;
  cufftHandle plan = 0;
  check_library(cufftPlanMany(&plan, static_cast<int>(lengths.size()), lengths.data(), nullptr, 1,
                              0, nullptr, 1, 0, type, static_cast<int>(batch)),
                "cufftPlanMany");
  const std::shared_ptr<void> owner(nullptr, [plan](void* /*none*/) { cufftDestroy(plan); });

  const auto verify = [=] {
    const std::complex<double> expected =
        first_harmonic((batch - 1) * nx * rows, nx * rows, nx, real);
    const std::size_t at = 2 * ((batch - 1) * bins + 1);
    const double magnitude = std::sqrt(static_cast<double>(nx * rows));
    return out.holds(at, expected.real(), magnitude) &&
           out.holds(at + 1, expected.imag(), magnitude);
  };
  return {[owner, plan, type, in, out] { transform(plan, type, in.data(), out.data()); }, verify};
}

RealKernel make_spmv(const RunCase& one) {
  const Precision precision = one.precision;
  const std::size_t rows = size_parameter(one, "rows");
  const std::size_t nnz = size_parameter(one, "nnz");
  const BandMatrix pattern{static_cast<int>(rows), static_cast<int>(nnz / rows),
                           int_parameter(one, "band")};
  const DeviceMemory row_starts =
      allocate_on_gpu(Bytes{static_cast<double>((rows + 1) * sizeof(int))});
  const DeviceMemory columns = allocate_on_gpu(Bytes{static_cast<double>(nnz * sizeof(int))});
  launch_pattern(pattern, static_cast<int*>(row_starts.get()), static_cast<int*>(columns.get()));
  const GpuArray values(precision, nnz, 0);
  const GpuArray x(precision, rows, 1);
  const GpuArray y(precision, rows, 2);

  const auto handle = owned<cusparseHandle_t>(cusparseCreate, cusparseDestroy, "cusparseCreate");
  const auto matrix = owned<cusparseSpMatDescr_t>(
      [&](cusparseSpMatDescr_t* result) {
        return cusparseCreateCsr(result, pattern.rows, pattern.rows, static_cast<std::int64_t>(nnz),
                                 row_starts.get(), columns.get(), values.data(), CUSPARSE_INDEX_32I,
                                 CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, values.type());
      },
      cusparseDestroySpMat, "cusparseCreateCsr");
  const auto vector_of = [&](const GpuArray& array) {
    return owned<cusparseDnVecDescr_t>(
        [&](cusparseDnVecDescr_t* result) {
          return cusparseCreateDnVec(result, pattern.rows, array.data(), array.type());
        },
        cusparseDestroyDnVec, "cusparseCreateDnVec");
  };
  // The two calls differ only in their last argument.
  const auto with_operands = [=, input = vector_of(x), output = vector_of(y)](const auto& routine,
                                                                              auto* last) {
    return routine(handle.get(), CUSPARSE_OPERATION_NON_TRANSPOSE, one_scalar.in(precision),
                   matrix.get(), input.get(), zero_scalar.in(precision), output.get(), x.type(),
                   CUSPARSE_SPMV_ALG_DEFAULT, last);
  };
  std::size_t scratch_bytes = 0;
  check_library(with_operands(cusparseSpMV_bufferSize, &scratch_bytes), "cusparseSpMV_bufferSize");
  const DeviceMemory scratch = allocate_on_gpu(Bytes{static_cast<double>(scratch_bytes + 1)});

  const auto right = [=](std::size_t row) {
    double expected = 0;
    for (int i = 0; i < pattern.per_row; ++i) {
      expected += entry(row * (nnz / rows) + static_cast<std::size_t>(i), 0) *
                  entry(static_cast<std::size_t>(pattern.column(static_cast<int>(row), i)), 1);
    }
    return y.holds(row, expected);
  };
  // The descriptors only point to these arrays, so the call must keep them alive.
  return {[with_operands, scratch, arrays = std::tuple(row_starts, columns, values, y)] {
            check_library(with_operands(cusparseSpMV, scratch.get()), "cusparseSpMV");
          },
          [=] { return at_samples(rows, right); }};
}

}  // namespace hetcast
