// Chains of arithmetic. Each goes forth and back an odd number of times, so its result is known.

#include "calibrate/gpu/cuda/report.cuh"

namespace hetcast {
namespace {

// `one` comes from the host, so that the compiler cannot fold anything.

/// x becomes b - x, exactly: all values are whole, and below 2^23.
template <class T>
struct Fma {
  static constexpr unsigned chains = vector_chains;
  using State = T;
  T a;
  T b;

  __device__ explicit Fma(float one) : a(-one), b(one * 4194301) {}
  __device__ static T first(unsigned chain) {
    return static_cast<T>(699050 + 1237 * threadIdx.x + chain);
  }
  __device__ void start(T& x, unsigned chain) const { x = first(chain); }
  __device__ void step(T& x, bool /*back*/) const { x = x * a + b; }
  __device__ bool right(const T& x, unsigned chain) const { return x == b - first(chain); }
};

/// Repeated inverse square roots approach 1.
struct InverseRoot {
  static constexpr unsigned chains = vector_chains;
  using State = float;
  float one;

  __device__ explicit InverseRoot(float value) : one(value) {}
  __device__ void start(float& x, unsigned chain) const {
    x = one + static_cast<float>(1 + threadIdx.x + chain);
  }
  __device__ static void step(float& x, bool /*back*/) { x = rsqrtf(x); }
  __device__ static bool right(const float& x, unsigned /*chain*/) { return fabsf(x - 1) < 1e-3F; }
};

/// Stands for instructions that the architecture being compiled lacks.
template <GpuProbe>
struct Operation : InverseRoot {
  using InverseRoot::InverseRoot;
  __device__ static bool right(const float& /*x*/, unsigned /*chain*/) { return false; }
};

template <>
struct Operation<GpuProbe::fma_f32> : Fma<float> {
  using Fma::Fma;
};
template <>
struct Operation<GpuProbe::fma_f64> : Fma<double> {
  using Fma::Fma;
};
template <>
struct Operation<GpuProbe::sfu> : InverseRoot {
  using InverseRoot::InverseRoot;
};

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
namespace wmma = nvcuda::wmma;

/// A warp adds, and then subtracts, a product of matrices of ones.
template <class Input, class Value, class Sum, int Side, int Depth>
struct Mma {
  static constexpr unsigned chains = tensor_chains;
  using State = wmma::fragment<wmma::accumulator, Side, Side, Depth, Sum>;
  wmma::fragment<wmma::matrix_a, Side, Side, Depth, Input, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, Side, Side, Depth, Input, wmma::col_major> plus;
  wmma::fragment<wmma::matrix_b, Side, Side, Depth, Input, wmma::col_major> minus;

  __device__ explicit Mma(float one) {
    wmma::fill_fragment(a, Value(one));
    wmma::fill_fragment(plus, Value(one));
    wmma::fill_fragment(minus, Value(-one));
  }
  __device__ static void start(State& x, unsigned chain) {
    wmma::fill_fragment(x, static_cast<Sum>(chain));
  }
  __device__ void step(State& x, bool back) const { wmma::mma_sync(x, a, back ? minus : plus, x); }
  __device__ static bool right(const State& x, unsigned chain) {
    bool all = true;
    for (int i = 0; i < State::num_elements; ++i)
      all = all && x.x[i] == static_cast<Sum>(chain + Depth);
    return all;
  }
};

template <>
struct Operation<GpuProbe::mma_f16> : Mma<__half, __half, float, 16, 16> {
  using Mma::Mma;
};
#endif

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
template <>
struct Operation<GpuProbe::mma_bf16> : Mma<__nv_bfloat16, __nv_bfloat16, float, 16, 16> {
  using Mma::Mma;
};
template <>
struct Operation<GpuProbe::mma_tf32> : Mma<wmma::precision::tf32, float, float, 16, 8> {
  using Mma::Mma;
};
template <>
struct Operation<GpuProbe::mma_f64> : Mma<double, double, double, 8, 4> {
  using Mma::Mma;
};
#endif

template <GpuProbe Probe, bool Dependent>
__global__ void run_chains(ProbeLaunch probe) {
  using Chain = Operation<Probe>;
  constexpr unsigned chains = Dependent ? 1 : Chain::chains;
  const Chain operation(static_cast<float>(probe.step));
  typename Chain::State states[chains];  // NOLINT(modernize-avoid-c-arrays)
  for (unsigned chain = 0; chain < chains; ++chain) operation.start(states[chain], chain);

  const long long start = clock64();
#pragma unroll 1
  for (unsigned turn = 0; turn < probe.turns; ++turn) {
#pragma unroll
    for (unsigned step = 0; step < probe_steps; ++step) {
#pragma unroll
      for (unsigned chain = 0; chain < chains; ++chain)
        operation.step(states[chain], step % 2 == 1);
    }
  }
  report_cycles(probe, clock64() - start);

  bool right = true;
#pragma unroll
  for (unsigned chain = 0; chain < chains; ++chain) {
    operation.step(states[chain], false);
    right &= operation.right(states[chain], chain);
  }
  report(probe.tally, right, probe.turns);
}

template <GpuProbe Probe>
void launch_chains(const ProbeLaunch& probe) {
  if (probe.dependent) {
    launch(run_chains<Probe, true>, 1, 32, probe);
  } else {
    launch(run_chains<Probe, false>, probe.blocks, probe_block, probe);
  }
}

__global__ void spin(ProbeLaunch probe) {
  const long long end = clock64() + static_cast<long long>(probe.turns) * spin_cycles;
  while (clock64() < end) {
  }
  report(probe.tally, true, probe.turns);
}

__global__ void do_nothing(Tally* tally) { report(tally, true, 1); }

}  // namespace

void launch_arithmetic(const ProbeLaunch& probe) {
  switch (probe.probe) {
    case GpuProbe::fma_f32:
      launch_chains<GpuProbe::fma_f32>(probe);
      break;
    case GpuProbe::fma_f64:
      launch_chains<GpuProbe::fma_f64>(probe);
      break;
    case GpuProbe::sfu:
      launch_chains<GpuProbe::sfu>(probe);
      break;
    case GpuProbe::mma_f16:
      launch_chains<GpuProbe::mma_f16>(probe);
      break;
    case GpuProbe::mma_bf16:
      launch_chains<GpuProbe::mma_bf16>(probe);
      break;
    case GpuProbe::mma_tf32:
      launch_chains<GpuProbe::mma_tf32>(probe);
      break;
    case GpuProbe::mma_f64:
      launch_chains<GpuProbe::mma_f64>(probe);
      break;
    case GpuProbe::spin:
      launch(spin, 1, 1, probe);
      break;
    default:
      launch(do_nothing, 1, 1, probe.tally);
  }
}

}  // namespace hetcast
