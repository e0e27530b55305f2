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
#define __align__(n) __attribute__((aligned(n)))
#define __managed__ __device__
#include <math.h>
#include <stdlib.h>
extern "C" __device__ void* malloc(size_t);
extern "C" __device__ void free(void*);
extern "C" __device__ int printf(const char*, ...);
extern "C" __device__ void __assert_fail(const char*, const char*, unsigned, const char*) __attribute__((noreturn));
#define HETCAST_MATH(name, ...) extern "C" __device__ double name(double __VA_OPT__(, double)); \
  extern "C" __device__ float name##f(float __VA_OPT__(, float)); __device__ float name(float __VA_OPT__(, float));
HETCAST_MATH(sqrt) HETCAST_MATH(rsqrt) HETCAST_MATH(exp) HETCAST_MATH(log) HETCAST_MATH(sin) HETCAST_MATH(cos)
HETCAST_MATH(tanh) HETCAST_MATH(erf) HETCAST_MATH(fabs) HETCAST_MATH(floor) HETCAST_MATH(pow, 2)
HETCAST_MATH(fmin, 2) HETCAST_MATH(fmax, 2)
HETCAST_MATH(exp2) HETCAST_MATH(log2) HETCAST_MATH(log10) HETCAST_MATH(tan) HETCAST_MATH(atan) HETCAST_MATH(acos)
HETCAST_MATH(asin) HETCAST_MATH(cbrt) HETCAST_MATH(ceil) HETCAST_MATH(erfc) HETCAST_MATH(atan2, 2) HETCAST_MATH(fmod, 2)
#define fmaf __builtin_fmaf
#define __expf expf
#define __logf logf
#define __sinf sinf
#define __cosf cosf
#define __powf powf
#define __fdividef(a, b) ((float)(a) / (b))
#define __syncwarp(...) ((void)0)
template <class T, class U> __host__ __device__ auto min(T a, U b) -> decltype(a + b) { return a < b ? a : b; }
template <class T, class U> __host__ __device__ auto max(T a, U b) -> decltype(a + b) { return a < b ? b : a; }
// A shuffle costs about as much as the add that takes its value.
#define HETCAST_SHUFFLE(name) template <class T> __device__ T name(unsigned, T v, int, int = 32) { return v + T(1); }
HETCAST_SHUFFLE(__shfl_sync) HETCAST_SHUFFLE(__shfl_up_sync) HETCAST_SHUFFLE(__shfl_down_sync) HETCAST_SHUFFLE(__shfl_xor_sync)
template <class T> __device__ T __ldg(const T* p) { return *p; }
template <class T, class U> __device__ T atomicAdd(T* p, U v) { return __atomic_fetch_add(p, (T)v, __ATOMIC_RELAXED); }
#define atomicSub atomicAdd
#define atomicMin atomicAdd
#define atomicMax atomicAdd
#define HETCAST_VECTORS(T) \
  struct __align__(2 * sizeof(T)) T##2 { T x, y; }; struct T##3 { T x, y, z; }; struct __align__(16) T##4 { T x, y, z, w; }; \
  __host__ __device__ inline T##2 make_##T##2(T x, T y) { return {x, y}; } \
  __host__ __device__ inline T##3 make_##T##3(T x, T y, T z) { return {x, y, z}; } \
  __host__ __device__ inline T##4 make_##T##4(T x, T y, T z, T w) { return {x, y, z, w}; }
HETCAST_VECTORS(float) HETCAST_VECTORS(double) HETCAST_VECTORS(int) HETCAST_VECTORS(uint)
struct dim3 { unsigned x, y, z; __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {} };
// Host code only has to compile.
typedef enum cudaError { cudaSuccess } cudaError_t;
enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault };
enum { cudaHostAllocDefault, cudaHostAllocPortable, cudaHostAllocMapped, cudaStreamNonBlocking, cudaEventDisableTiming };
typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;
struct cudaDeviceProp { char name[256]; size_t totalGlobalMem, sharedMemPerBlock; int major, minor, multiProcessorCount, warpSize,
  maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3], maxGridSize[3], clockRate, memoryClockRate, memoryBusWidth, l2CacheSize; };
const char* cudaGetErrorString(cudaError_t);
const char* cudaGetErrorName(cudaError_t);
#define HOST(name) cudaError_t cuda##name(...);
HOST(Malloc) HOST(MallocHost) HOST(MallocManaged) HOST(MallocPitch) HOST(MallocAsync) HOST(HostAlloc) HOST(Free) HOST(FreeHost) HOST(FreeAsync)
HOST(Memcpy) HOST(MemcpyAsync) HOST(Memcpy2D) HOST(MemcpyToSymbol) HOST(MemcpyFromSymbol) HOST(Memset) HOST(MemsetAsync) HOST(MemGetInfo)
HOST(MemPrefetchAsync) HOST(DeviceSynchronize) HOST(DeviceReset) HOST(GetLastError) HOST(PeekAtLastError) HOST(SetDevice) HOST(GetDevice)
HOST(GetDeviceCount) HOST(GetDeviceProperties) HOST(StreamCreate) HOST(StreamCreateWithFlags) HOST(StreamSynchronize) HOST(StreamDestroy)
HOST(StreamWaitEvent) HOST(EventCreate) HOST(EventCreateWithFlags) HOST(EventRecord) HOST(EventSynchronize) HOST(EventElapsedTime) HOST(EventDestroy)
#undef HOST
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
