#pragma once

#include <string>
#include <vector>

#include "model/machine/parameter.hpp"
#include "model/precision.hpp"

namespace hetcast {

/// The streaming loops that are measured. Their rates count useful bytes: those the source names.
enum class Mix { load, triad, copy, store, update, nontemporal };
constexpr auto names_of(Mix /*tag*/) {
  return spellings("load", "triad", "copy", "store", "update", "nontemporal");
}

/// Of all working threads together.
using Bandwidths = EnumArray<Mix, ThreadCurve<ByteRate>>;

struct OperationCost {
  /// Instructions, or library calls, per second on one core.
  Parameter<Hertz> throughput;
  Parameter<Seconds> latency;
};

using OperationCosts = EnumArray<Operation, OperationCost>;

/// What a core does at one vector width. 64 bits means scalar code, in either precision.
struct VectorUnit {
  int bits = 64;
  OperationCosts f64;
  OperationCosts f32;
  Parameter<Hertz> loads;
  Parameter<Hertz> stores;
  /// One element past a vector boundary. These loads and stores take turns.
  Parameter<Hertz> unaligned_loads;
  Parameter<Hertz> unaligned_stores;
  /// FMA throughput over one core's: clocks fall as more cores work.
  ThreadCurve<double> scaling;

  [[nodiscard]] const OperationCosts& costs(Precision precision) const {
    return precision == Precision::f64 ? f64 : f32;
  }
  /// CPUs compute the 16-bit formats in f32.
  [[nodiscard]] double lanes(Precision precision) const {
    return bits == 64 ? 1 : bits / (precision == Precision::f64 ? 64.0 : 32.0);
  }
};

struct Cache {
  /// One instance, as reported, or as found by the sweep where nothing is reported.
  Parameter<Bytes> size;
  /// Cores of this class that share an instance.
  int shared_by = 1;
  /// The share of a repeated sweep that misses, against its working set over `size`.
  Curve<double, double> misses;
  Bandwidths bandwidth;
  /// What a working set that hits gets of `bandwidth`, against its size over `size`.
  Curve<double, double> speed;

  /// The working set at which half of a sweep misses.
  [[nodiscard]] Bytes effective_size() const;
  /// Threads on one instance, when `threads` are spread evenly over a class of `cores`.
  [[nodiscard]] double sharers(int cores, int threads) const;
};

/// Cores of one kind. Its thread curves count threads on these cores alone.
struct CoreClass {
  std::string name;
  int cores = 0;
  int threads_per_core = 1;
  /// Sustained by one busy core.
  Parameter<Hertz> clock;
  /// The share of adds that run beside FMAs, on pipes of their own.
  Parameter<double> add_overlap;
  Parameter<Seconds> branch_miss;
  /// Often more than the vector units can take.
  Parameter<Hertz> integer_loads;
  /// Scalar first.
  std::vector<VectorUnit> units;
  /// L1 first.
  std::vector<Cache> caches;

  /// The widest unit that does not exceed `bits`.
  [[nodiscard]] const VectorUnit& unit(int bits) const;
};

/// All cores of one NUMA domain reading the memory of another, or their own.
struct NumaPath {
  int cores = 0;
  int memory = 0;
  Parameter<ByteRate> bandwidth;
  Parameter<Seconds> latency;
};

struct CpuMemory {
  Parameter<Bytes> size;
  Parameter<Bytes> line;
  Parameter<Bytes> page;
  /// Threads are spread evenly over the NUMA domains, each on local memory.
  Bandwidths bandwidth;
  /// One thread's load bandwidth against the number of arrays read at once, over that for one.
  Curve<double, double> streams;
  std::vector<NumaPath> numa;
};

/// One thread's time per access, against the working set.
struct AccessCosts {
  /// Dependent loads.
  Curve<Bytes, Seconds> latency;
  Curve<Bytes, Seconds> huge_page_latency;
  /// Independent loads from random places.
  Curve<Bytes, Seconds> gather;
  /// Independent loads a page apart; the working set counts their lines.
  Curve<Bytes, Seconds> strided;
  /// The sweep from which cache edges were found.
  Curve<Bytes, ByteRate> load_bandwidth;
  /// A floating-point atomic add to a line that no other thread uses.
  Parameter<Seconds> atomic;
  /// The same when all threads share the line: time per add of the whole team.
  ThreadCurve<Seconds> contended_atomic;
};

/// The installed BLAS, in one precision.
struct BlasCosts {
  ThreadCurve<Seconds> call;
  ThreadCurve<FlopRate> rate;
  /// Copying A and B into panels.
  ThreadCurve<ByteRate> packing;
  /// Updating C.
  ThreadCurve<ByteRate> output;
};

struct Blas {
  std::string library;
  BlasCosts f64;
  BlasCosts f32;
};

/// All the processors and memory of one node.
struct Cpu {
  std::string name;
  int sockets = 1;
  /// Calibrated on only some of the node's cores, which are all that this describes.
  bool partial = false;
  /// The width that compilers pick for a plain loop, which may be less than the widest.
  Parameter<double> compiled_vector_bits;
  /// Fastest first: the order in which threads fill them.
  std::vector<CoreClass> classes;
  CpuMemory memory;
  AccessCosts access;
  /// The share of some work that hides behind an equally long stream from memory: arithmetic, loads
  /// from L1, and loads from L2.
  Parameter<double> compute_overlap;
  Parameter<double> load_overlap;
  Parameter<double> cache_overlap;
  ThreadCurve<Seconds> fork;
  ThreadCurve<Seconds> barrier;
  /// A fork and join that also sums one value.
  ThreadCurve<Seconds> reduction;
  Blas blas;

  [[nodiscard]] int cores() const;
  [[nodiscard]] int hardware_threads() const;
  /// How many of `threads` run on each class: all cores fill before any SMT sibling.
  [[nodiscard]] std::vector<int> threads_by_class(int threads) const;
  [[nodiscard]] FlopRate peak(Precision precision, int threads) const;
  /// The best load bandwidth of cache `level`, counted from 0, over the classes that have it.
  [[nodiscard]] ByteRate cache_bandwidth(std::size_t level, int threads) const;
};

}  // namespace hetcast
