// Kernels as a first port writes them, and a program that times them. Every third is kept out of
// the laws' development. Usage: nvcc -O3 -arch=native ported.cu && ./a.out > ported.csv

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define KERNEL(name)                                                                        \
  template <class T>                                                                        \
  __global__ void name(T* __restrict__ a, const T* __restrict__ b, const T* __restrict__ c, \
                       const int* __restrict__ at, int n)
#define ALONG(i, axis, margin)                                  \
  const int i = blockIdx.axis * blockDim.axis + threadIdx.axis; \
  if (i < margin || i >= n - margin) return

KERNEL(axpy) {
  ALONG(i, x, 0);
  a[i] += T(0.5) * b[i];
}
KERNEL(polynomial) {
  ALONG(i, x, 0);
  T sum = b[i];
  for (int k = 0; k < 200; ++k) sum = sum * T(0.5) + b[i];
  a[i] = sum;
}
KERNEL(norms) {
  ALONG(i, x, 0);
  a[i] = sqrt(b[3 * i] * b[3 * i] + b[3 * i + 1] * b[3 * i + 1] + b[3 * i + 2] * b[3 * i + 2]);
}
KERNEL(lookup) {
  ALONG(i, x, 0);
  a[i] = b[at[i]];
}
KERNEL(rates) {
  ALONG(i, x, 0);
  T sum = 0;
  for (int k = 1; k <= 12; ++k) sum += exp(-T(k) / b[i]) * log(c[i] + T(k));
  a[i] = sum;
}
KERNEL(ellpack) {
  ALONG(i, x, 0);
  T sum = 0;
  for (int k = 0; k < 7; ++k) sum += c[k * n + i] * b[at[k * n + i]];
  a[i] = sum;
}
KERNEL(newton) {
  ALONG(i, x, 0);
  T x = c[i];
  for (int k = 0; k < 20; ++k) x = T(0.5) * (x + b[i] / x);
  a[i] = x;
}
KERNEL(particles) {
  ALONG(i, x, 0);
  for (int k = 0; k < 3; ++k) a[8 * i + k] += T(0.01) * a[8 * i + 4 + k];
}
KERNEL(smooth) {
  ALONG(i, x, 4);
  T sum = 0;
  for (int k = -4; k <= 4; ++k) sum += c[k + 4] * b[i + k];
  a[i] = sum;
}
KERNEL(deposit) {
  ALONG(i, x, 0);
  atomicAdd(&a[at[i]], b[i]);
}
KERNEL(heat2d) {
  ALONG(i, x, 1);
  ALONG(j, y, 1);
  const int p = j * n + i;
  a[p] = b[p] + T(0.1) * (b[p - 1] + b[p + 1] + b[p - n] + b[p + n] - 4 * b[p]);
}
KERNEL(blur) {
  ALONG(i, x, 2);
  ALONG(j, y, 2);
  T sum = 0;
  for (int y = -2; y <= 2; ++y)
    for (int x = -2; x <= 2; ++x) sum += c[5 * y + x + 12] * b[(j + y) * n + i + x];
  a[j * n + i] = sum;
}
KERNEL(transpose) {
  ALONG(i, x, 0);
  ALONG(j, y, 0);
  a[i * n + j] = b[j * n + i];
}
KERNEL(heat3d) {
  ALONG(i, x, 1);
  ALONG(j, y, 1);
  ALONG(k, z, 1);
  const int p = (k * n + j) * n + i;
  a[p] = (b[p - 1] + b[p + 1] + b[p - n] + b[p + n] + b[p - n * n] + b[p + n * n]) * T(1.0 / 6);
}
KERNEL(box3d) {
  ALONG(i, x, 1);
  ALONG(j, y, 1);
  ALONG(k, z, 1);
  T sum = 0;
  for (int z = -1; z <= 1; ++z)
    for (int y = -1; y <= 1; ++y)
      for (int x = -1; x <= 1; ++x) sum += b[((k + z) * n + j + y) * n + i + x];
  a[(k * n + j) * n + i] = sum;
}
KERNEL(rows) {
  ALONG(i, x, 0);
  T sum = 0;
  for (int j = 0; j < n; ++j) sum += b[i * n + j] * c[j];
  a[i] = sum;
}
KERNEL(columns) {
  ALONG(i, x, 0);
  T sum = 0;
  for (int j = 0; j < n; ++j) sum += b[j * n + i] * c[j];
  a[i] = sum;
}
KERNEL(sweeps) {
  ALONG(i, x, 0);
  T last = 0;
  for (int j = 0; j < n; ++j) a[j * n + i] = last = (b[j * n + i] + last) / (2 + c[j * n + i]);
}
KERNEL(coulomb) {
  ALONG(i, x, 0);
  T sum = 0;
  for (int j = 0; j < n; ++j) {
    const T x = b[j] - b[i];
    const T y = b[n + j] - b[n + i];
    sum += c[j] / sqrt(x * x + y * y + T(0.01));
  }
  a[i] = sum;
}
KERNEL(product) {
  ALONG(i, x, 0);
  ALONG(j, y, 0);
  T sum = 0;
  for (int k = 0; k < n; ++k) sum += b[j * n + k] * c[k * n + i];
  a[j * n + i] = sum;
}
KERNEL(gaussians) {
  ALONG(i, x, 0);
  T sum = 0;
  for (int j = 0; j < n; ++j) sum += c[j] * exp(-(b[j] - b[i]) * (b[j] - b[i]));
  a[i] = sum;
}
KERNEL(gram) {
  ALONG(i, x, 0);
  ALONG(j, y, 0);
  T sum = 0;
  for (int k = 0; k < n; ++k) sum += b[j * n + k] * b[i * n + k];
  a[j * n + i] = sum;
}
KERNEL(wave3d) {
  ALONG(i, x, 4);
  ALONG(j, y, 4);
  ALONG(k, z, 4);
  const int p = (k * n + j) * n + i;
  T sum = 0;
  for (int r = 1; r <= 4; ++r)
    sum +=
        T(0.1) * r *
        (b[p - r] + b[p + r] + b[p - r * n] + b[p + r * n] + b[p - r * n * n] + b[p + r * n * n]);
  a[p] = 2 * b[p] - a[p] + c[p] * sum;
}
KERNEL(fluxes) {
  ALONG(i, x, 1);
  ALONG(j, y, 1);
  const int p = j * n + i;
  const T speed = sqrt(T(1.4) * c[p] / b[p]);
  a[p] = (c[p + 1] - c[p]) / (b[p + 1] + b[p]) + speed;
  a[n * n + p] = (c[p + n] - c[p]) / (b[p + n] + b[p]) + speed;
}

namespace {

constexpr int capacity = 300'000'000;
/// Lookups scatter over this many elements.
constexpr int window = 400'000;

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(3);
}

template <class T>
__global__ void fill(T* values, int* at) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned hash = i * 2654435761U;
  hash = (hash ^ hash >> 15) * 2246822519U;
  hash ^= hash >> 13;
  if (i >= capacity) return;
  values[i] = T(0.5) + T(hash % 1000) / 1000;
  at[i] = hash % window;
}

template <class T>
struct Case {
  const char* name;
  void (*kernel)(T*, const T*, const T*, const int*, int);
  int dimensions;
  int sizes[2];
};

template <class T>
void time_all(const char* type) {
#define CASE(name, dimensions, ...)             \
  {                                             \
    #name, name<T>, dimensions, { __VA_ARGS__ } \
  }
  const Case<T> cases[] = {
      CASE(axpy, 1, 1500000, 90000000),   CASE(polynomial, 1, 1500000, 30000000),
      CASE(norms, 1, 1000000, 60000000),  CASE(lookup, 1, 1500000, 90000000),
      CASE(rates, 1, 400000, 9000000),    CASE(ellpack, 1, 500000, 20000000),
      CASE(newton, 1, 900000, 20000000),  CASE(particles, 1, 500000, 30000000),
      CASE(smooth, 1, 1500000, 90000000), CASE(deposit, 1, 1500000, 60000000),
      CASE(heat2d, 2, 1400, 10000),       CASE(blur, 2, 1400, 8192),
      CASE(transpose, 2, 1400, 10000),    CASE(heat3d, 3, 130, 500),
      CASE(box3d, 3, 130, 384),           CASE(rows, 1, 2000, 15000),
      CASE(columns, 1, 2000, 15000),      CASE(sweeps, 1, 1000, 15000),
      CASE(coulomb, 1, 12000, 150000),    CASE(product, 2, 500, 3000),
      CASE(gaussians, 1, 12000, 150000),  CASE(gram, 2, 500, 2000),
      CASE(wave3d, 3, 110, 440),          CASE(fluxes, 2, 1000, 8000)};
  T* arrays[3];
  int* at = nullptr;
  check(cudaMalloc(&at, sizeof(int) * capacity));
  for (T*& array : arrays) {
    check(cudaMalloc(&array, sizeof(T) * capacity));
    fill<<<capacity / 256 + 1, 256>>>(array, at);
  }
  cudaEvent_t start;
  cudaEvent_t stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  const dim3 blocks[] = {dim3(256), dim3(32, 8), dim3(32, 4, 2)};
  for (const Case<T>& one : cases) {
    for (const int n : one.sizes) {
      const dim3 block = blocks[one.dimensions - 1];
      const auto count = [n](unsigned threads) { return threads > 1 ? (n - 1) / threads + 1 : 1; };
      const dim3 grid(count(block.x), count(block.y), count(block.z));
      constexpr int calls = 10;
      std::vector<float> milliseconds(5);
      for (float& sample : milliseconds) {
        check(cudaEventRecord(start));
        for (int call = 0; call < calls; ++call)
          one.kernel<<<grid, block>>>(arrays[0], arrays[1], arrays[2], at, n);
        check(cudaEventRecord(stop));
        check(cudaDeviceSynchronize());
        check(cudaGetLastError());
        check(cudaEventElapsedTime(&sample, start, stop));
      }
      std::sort(milliseconds.begin(), milliseconds.end());
      std::printf("%s,%s,%d,%ux%ux%u,%ux%ux%u,%d,%d,%.4g\n", one.name, type, n, grid.x, grid.y,
                  grid.z, block.x, block.y, block.z, window, (&one - cases) % 3 == 2,
                  milliseconds[2] / calls / 1e3);
    }
  }
  for (T* array : arrays) check(cudaFree(array));
  check(cudaFree(at));
}

}  // namespace

int main() {
  std::puts("kernel,type,n,grid,block,window,held_out,measured_seconds");
  time_all<float>("float");
  time_all<double>("double");
}
