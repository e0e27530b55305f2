#pragma once

#include <string_view>

namespace hetcast {

// Code that is compiled with the user's, in files named prelude.*.

/// What kernels use of CUDA's headers, so that no toolkit is needed.
inline constexpr std::string_view cuda_prelude = R"(
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __launch_bounds__(...)
#include <__clang_cuda_builtin_vars.h>
#include <math.h>
#include <stdlib.h>
#define HETCAST_MATH(name, ...) extern "C" __device__ double name(double __VA_OPT__(, double)); \
  extern "C" __device__ float name##f(float __VA_OPT__(, float)); __device__ float name(float __VA_OPT__(, float));
HETCAST_MATH(sqrt) HETCAST_MATH(rsqrt) HETCAST_MATH(exp) HETCAST_MATH(log) HETCAST_MATH(sin) HETCAST_MATH(cos)
HETCAST_MATH(tanh) HETCAST_MATH(erf) HETCAST_MATH(fabs) HETCAST_MATH(floor) HETCAST_MATH(pow, 2)
HETCAST_MATH(fmin, 2) HETCAST_MATH(fmax, 2)
#define fmaf __builtin_fmaf
#define __expf expf
template <class T> __device__ T min(T a, T b) { return a < b ? a : b; }
template <class T> __device__ T max(T a, T b) { return a < b ? b : a; }
template <class T> __device__ T __ldg(const T* p) { return *p; }
template <class T, class U> __device__ T atomicAdd(T* p, U v) { return __atomic_fetch_add(p, (T)v, __ATOMIC_RELAXED); }
struct __attribute__((aligned(8))) float2 { float x, y; };
struct float3 { float x, y, z; };
struct __attribute__((aligned(16))) float4 { float x, y, z, w; };
struct __attribute__((aligned(16))) double2 { double x, y; };
struct dim3 { unsigned x, y, z; dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {} };
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, void* = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void* = 0);
)";

/// What flang's runtime does for an array assignment, as loops. The descriptor is CFI_cdesc_t.
inline constexpr std::string_view fortran_prelude = R"(
struct array { char* base; long size; int version; char rank, type, attribute, extra; struct { long lower, extent, stride; } axes[]; };
#define ALONG(axis, i) for (long i = 0; i < to->axes[axis].extent; ++i)
#define AT(a, axis, i) (a->rank > 0 ? i * a->axes[axis].stride : 0)
#define MOVE(t, f) do { \
  if (to->size == 4) *(float*)(to->base + t) = *(float*)(from->base + f); \
  else if (to->size == 8) *(double*)(to->base + t) = *(double*)(from->base + f); \
  else __builtin_memcpy(to->base + t, from->base + f, to->size); } while (0)
#define IN1(a) AT(a, 0, i)
#define IN2(a) IN1(a) + AT(a, 1, j)
#define IN3(a) IN2(a) + AT(a, 2, k)
#define IN4(a) IN3(a) + AT(a, 3, l)
void assignment_of_rank_above_4(void);
void hetcast_assign(const struct array* to, const struct array* from) {
  if (to->rank == 0) MOVE(0, 0);
  if (to->rank == 1) ALONG(0, i) MOVE(IN1(to), IN1(from));
  if (to->rank == 2) ALONG(1, j) ALONG(0, i) MOVE(IN2(to), IN2(from));
  if (to->rank == 3) ALONG(2, k) ALONG(1, j) ALONG(0, i) MOVE(IN3(to), IN3(from));
  if (to->rank == 4) ALONG(3, l) ALONG(2, k) ALONG(1, j) ALONG(0, i) MOVE(IN4(to), IN4(from));
  if (to->rank > 4) assignment_of_rank_above_4();
}
)";

}  // namespace hetcast
