// The calls of cuBLAS, cuFFT and cuSPARSE that hetcast makes, as plain loops that follow their
// manuals: column-major products, the contiguous length last, and zero-based CSR.

#include <cublas_v2.h>
#include <cufft.h>
#include <cusparse.h>

#include <complex>
#include <numbers>
#include <span>
#include <vector>

namespace {

using Complex = std::complex<double>;

double load(const void* values, cudaDataType type, std::size_t i) {
  if (type == CUDA_R_16F) return static_cast<float>(static_cast<const __half*>(values)[i]);
  if (type == CUDA_R_16BF) return static_cast<float>(static_cast<const __nv_bfloat16*>(values)[i]);
  return type == CUDA_R_32F ? static_cast<const float*>(values)[i]
                            : static_cast<const double*>(values)[i];
}

void store(void* values, cudaDataType type, std::size_t i, double value) {
  const auto narrow = static_cast<float>(value);
  if (type == CUDA_R_16F) static_cast<__half*>(values)[i] = narrow;
  if (type == CUDA_R_16BF) static_cast<__nv_bfloat16*>(values)[i] = narrow;
  if (type == CUDA_R_32F) static_cast<float*>(values)[i] = narrow;
  if (type == CUDA_R_64F) static_cast<double*>(values)[i] = value;
}

struct Plan {
  std::vector<int> lengths;
  std::size_t batch;
};
std::vector<Plan> plans;

/// Only the lowest two bins, which sum over every other axis.
cufftResult transform(cufftHandle handle, const void* in, void* out, cudaDataType type, bool real) {
  const Plan& plan = plans[static_cast<std::size_t>(handle)];
  const auto last = static_cast<std::size_t>(plan.lengths.back());
  std::size_t length = 1;
  for (const int each : plan.lengths) length *= static_cast<std::size_t>(each);
  for (std::size_t bin = 0; bin < 2 * plan.batch; ++bin) {
    Complex sum;
    for (std::size_t i = bin / 2 * length; i < (bin / 2 + 1) * length; ++i) {
      const Complex value = real ? Complex(load(in, type, i))
                                 : Complex(load(in, type, 2 * i), load(in, type, 2 * i + 1));
      sum +=
          value * std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(bin % 2 * i % last) /
                                      static_cast<double>(last));
    }
    const std::size_t at = bin / 2 * (length / last) * (real ? last / 2 + 1 : last) + bin % 2;
    store(out, type, 2 * at, sum.real());
    store(out, type, 2 * at + 1, sum.imag());
  }
  return CUFFT_SUCCESS;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-named-parameter,readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
struct cusparseSpMatDescr {
  std::span<const int> row_starts;
  const int* columns;
  const void* values;
};
struct cusparseDnVecDescr {
  void* values;
};

cublasStatus_t cublasCreate(cublasHandle_t*) { return CUBLAS_STATUS_SUCCESS; }
cublasStatus_t cublasDestroy(cublasHandle_t) { return CUBLAS_STATUS_SUCCESS; }

cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int m, int n,
                            int k, const void* alpha, const void* a, cudaDataType type, int lda,
                            const void* b, cudaDataType, int ldb, const void*, void* c,
                            cudaDataType, int ldc, cublasComputeType_t mode, cublasGemmAlgo_t) {
  const auto at = [](int row, int column, int leading) {
    return static_cast<std::size_t>(row + std::int64_t{column} * leading);
  };
  for (int entry = 0; entry < m * n; ++entry) {
    double sum = 0;
    for (int i = 0; i < k; ++i)
      sum += load(a, type, at(entry % m, i, lda)) * load(b, type, at(i, entry / m, ldb));
    store(c, type, at(entry % m, entry / m, ldc),
          load(alpha, mode == CUBLAS_COMPUTE_64F ? CUDA_R_64F : CUDA_R_32F, 0) * sum);
  }
  return CUBLAS_STATUS_SUCCESS;
}

cufftResult cufftPlanMany(cufftHandle* plan, int rank, int* lengths, int*, int, int, int*, int, int,
                          cufftType, int batch) {
  *plan = static_cast<cufftHandle>(plans.size());
  plans.push_back({{lengths, lengths + rank}, static_cast<std::size_t>(batch)});
  return CUFFT_SUCCESS;
}
cufftResult cufftDestroy(cufftHandle) { return CUFFT_SUCCESS; }
cufftResult cufftExecC2C(cufftHandle plan, cufftComplex* in, cufftComplex* out, int) {
  return transform(plan, in, out, CUDA_R_32F, false);
}
cufftResult cufftExecR2C(cufftHandle plan, cufftReal* in, cufftComplex* out) {
  return transform(plan, in, out, CUDA_R_32F, true);
}
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex* in, cufftDoubleComplex* out, int) {
  return transform(plan, in, out, CUDA_R_64F, false);
}
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal* in, cufftDoubleComplex* out) {
  return transform(plan, in, out, CUDA_R_64F, true);
}

cusparseStatus_t cusparseCreate(cusparseHandle_t*) { return CUSPARSE_STATUS_SUCCESS; }
cusparseStatus_t cusparseDestroy(cusparseHandle_t) { return CUSPARSE_STATUS_SUCCESS; }

cusparseStatus_t cusparseCreateCsr(cusparseSpMatDescr_t* matrix, int64_t rows, int64_t, int64_t,
                                   void* row_starts, void* columns, void* values,
                                   cusparseIndexType_t, cusparseIndexType_t, cusparseIndexBase_t,
                                   cudaDataType) {
  *matrix =
      new cusparseSpMatDescr{{static_cast<int*>(row_starts), static_cast<std::size_t>(rows + 1)},
                             static_cast<int*>(columns),
                             values};
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t* vector, int64_t, void* values,
                                     cudaDataType) {
  *vector = new cusparseDnVecDescr{values};
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix) {
  delete matrix;
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector) {
  delete vector;
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpMV_bufferSize(cusparseHandle_t, cusparseOperation_t, const void*,
                                         cusparseConstSpMatDescr_t, cusparseConstDnVecDescr_t,
                                         const void*, cusparseDnVecDescr_t, cudaDataType,
                                         cusparseSpMVAlg_t, size_t*) {
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseSpMV(cusparseHandle_t, cusparseOperation_t, const void* alpha,
                              cusparseConstSpMatDescr_t matrix, cusparseConstDnVecDescr_t x,
                              const void*, cusparseDnVecDescr_t y, cudaDataType type,
                              cusparseSpMVAlg_t, void*) {
  for (std::size_t row = 0; row + 1 < matrix->row_starts.size(); ++row) {
    double sum = 0;
    for (int i = matrix->row_starts[row]; i < matrix->row_starts[row + 1]; ++i) {
      sum += load(matrix->values, type, static_cast<std::size_t>(i)) *
             load(x->values, type, static_cast<std::size_t>(matrix->columns[i]));
    }
    store(y->values, type, row, load(alpha, type, 0) * sum);
  }
  return CUSPARSE_STATUS_SUCCESS;
}
// NOLINTEND(readability-identifier-naming,readability-named-parameter,readability-inconsistent-declaration-parameter-name,readability-non-const-parameter)
