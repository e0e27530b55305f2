#include "model/device/cpu_core.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hetcast {
namespace {

/// Instructions that an out-of-order core looks ahead, and so overlaps across runs of a short loop.
constexpr double reorder_window = 200;
/// Instructions that can wait for their operands at once. From long iterations on a Zen 3.
constexpr double waiting_window = 128;
/// Assumed, for the usual way through libm's exp, log or sin.
constexpr double call_instructions = 45;
/// Scalar instructions that set a loop up: bounds, addresses and the choice of remainder code.
constexpr double loop_entry_instructions = 8;
/// The increment, and the fused compare and branch.
constexpr double loop_step_instructions = 2;

/// Loop exits that a branch predictor learns by heart when a kernel is called again and again.
constexpr double remembered_exits = 8000;

struct CoreTimes {
  Seconds compute;
  Seconds transfers;
  Seconds chain;
  /// The wait for each iteration's own longest path, as far as later iterations cannot fill it.
  Seconds path;
  double instructions = 0;

  void add(const CoreTimes& other, double count) {
    compute += other.compute * count;
    transfers += other.transfers * count;
    chain += other.chain * count;
    path += other.path * count;
    instructions += other.instructions * count;
  }
};

bool in_register(const Access& access) {
  return access.pattern == Pattern::affine && access.mode != AccessMode::atomic &&
         !access.strides.empty() && access.strides.back() == 0;
}

bool contiguous(const Access& access) {
  return access.pattern == Pattern::affine && !access.strides.empty() &&
         std::abs(access.strides.back()) == access.element.si();
}

/// The share of a loop's runs that start on a vector's boundary. Arrays are taken to start on a
/// line.
double aligned_share(const Access& access, double vector_bytes) {
  const auto within = [&](double bytes) { return std::lround(std::fmod(bytes, vector_bytes)); };
  long period = std::lround(vector_bytes);
  for (const double stride : std::span(access.strides).first(access.strides.size() - 1))
    period = std::gcd(period, within(stride));
  return within(access.offset) % period == 0 ? static_cast<double>(period) / vector_bytes : 0;
}

Seconds issue_time(const CoreClass& kind, double instructions) {
  return instructions / kind.units.front().f64[Operation::integer].throughput.value();
}

Seconds arithmetic_time(const OperationCounts& counts, const OperationCosts& costs,
                        double add_overlap) {
  const auto time = [&](Operation operation) {
    return counts[operation] / costs[operation].throughput.value();
  };
  const Seconds adds = time(Operation::add);
  const Seconds products = time(Operation::mul) + time(Operation::fma);
  const Seconds pipes = std::max(adds, products) + (1 - add_overlap) * std::min(adds, products);
  const Seconds calls = time(Operation::exp) + time(Operation::log) + time(Operation::sin);
  return std::max(
      {pipes + calls, time(Operation::divide) + time(Operation::sqrt), time(Operation::integer)});
}

/// The loads and stores of one pass of a loop body.
struct Ports {
  Seconds loads;
  Seconds stores;
  Seconds splits;
  double scalar_loads = 0;
  /// Loads that an arithmetic instruction can take as an operand.
  double foldable_loads = 0;
  double instructions = 0;

  void add(const Access& access, double lanes, const VectorUnit& unit, const VectorUnit& scalar) {
    const bool whole = lanes > 1 && contiguous(access);
    const double count = whole ? std::max(1.0, lanes * access.element.si() * 8 / unit.bits) : lanes;
    const VectorUnit& used = whole ? unit : scalar;
    const bool read = access.mode == AccessMode::read;
    instructions += count;
    if (read && !whole) scalar_loads += count;
    if (read && !access.integer && (whole || lanes == 1)) foldable_loads += 1;
    const double aligned = whole ? count * aligned_share(access, unit.bits / 8.0) : count;
    splits += (count - aligned) / (read ? used.unaligned_loads : used.unaligned_stores).value();
    if (!read) {
      stores += aligned / used.stores.value();
    } else if (whole || !access.integer) {
      loads += aligned / used.loads.value();
    }
  }
};

OperationCosts costs_in(const Statement& statement, Precision precision, const CoreClass& kind,
                        const VectorUnit& unit) {
  OperationCosts costs = unit.costs(precision);
  if (!statement.scalar_calls) return costs;
  for (const Operation call : {Operation::exp, Operation::log, Operation::sin}) {
    costs[call] = kind.units.front().costs(precision)[call];
    costs[call].latency.si += (unit.lanes(precision) - 1) / costs[call].throughput.si;
    costs[call].throughput.si /= unit.lanes(precision);
  }
  return costs;
}

/// One pass of the loop body at the width of `unit`.
CoreTimes iteration(const Statement& statement, Precision precision, const CoreClass& kind,
                    const VectorUnit& unit) {
  const OperationCosts costs = costs_in(statement, precision, kind, unit);
  Ports ports;
  for (const Access& access : statement.accesses) {
    if (access.mode != AccessMode::atomic && !in_register(access))
      ports.add(access, unit.lanes(precision), unit, kind.units.front());
  }
  CoreTimes times{.instructions = loop_step_instructions + ports.instructions};
  for (const Operation operation : all<Operation>()) {
    times.instructions += statement.operations[operation];
    times.chain += statement.chain[operation] * costs[operation].latency.value();
    times.path += statement.path[operation] * costs[operation].latency.value();
  }

  times.instructions -= std::min(ports.foldable_loads, flops_of(statement.operations).si() -
                                                           statement.operations[Operation::fma]);
  times.transfers =
      std::max({ports.loads, ports.stores, ports.scalar_loads / kind.integer_loads.value()}) +
      ports.splits;
  times.compute = std::max({arithmetic_time(statement.operations, costs, kind.add_overlap.value()),
                            issue_time(kind, times.instructions), 1 / kind.clock.value()});
  const double lanes = statement.scalar_calls ? unit.lanes(precision) : 1;
  // Little's law: as many iterations overlap as the window holds, besides the oldest.
  times.path =
      times.path /
      (1 + waiting_window / (times.instructions +
                             call_instructions * lanes * library_calls(statement.operations)));
  return times;
}

/// One run of the innermost loop: whole vectors, at most one half vector, then single elements.
CoreTimes loop_run(const LoopKernel& kernel, const Statement& statement, const CoreClass& kind,
                   int bits) {
  double left = statement.loops.empty() ? 1 : kernel.loops[statement.loops.back()].trips;
  CoreTimes run{.compute = issue_time(kind, loop_entry_instructions),
                .instructions = loop_entry_instructions};
  for (const int width : {bits, bits / 2, 64}) {
    const VectorUnit& unit = kind.unit(width);
    const double lanes = unit.lanes(kernel.precision);
    const double passes = lanes > 1 ? std::floor(left / lanes) : left;
    if (passes > 0) run.add(iteration(statement, kernel.precision, kind, unit), passes);
    left -= passes * lanes;
  }
  run.chain = run.chain / statement.accumulators.value_or(1);
  if (statement.loops.size() > 1) run.chain = run.chain / (1 + reorder_window / run.instructions);
  return run;
}

void charge_atomics(Demand& demand, const Statement& statement, const LoopKernel& kernel,
                    const BusyCore& core) {
  const AccessCosts& costs = core.cpu.access;
  for (const Access& access : statement.accesses) {
    if (access.mode != AccessMode::atomic) continue;
    const double count = executions(kernel, statement);
    demand.add(Resource::atomics, count * costs.atomic.value(), costs.atomic);
    const bool moves =
        std::ranges::any_of(access.strides, [](double stride) { return stride != 0; });
    if (core.team == 1 || moves) continue;
    // Threads share these lines. Each add fetches its line from another core, and on few lines
    // the adds also queue behind each other.
    const double lines = std::max(1.0, access.window / core.cpu.memory.line.value());
    const double queue = std::max(1.0, core.team / lines);
    const Seconds shared = costs.contended_atomic.at(core.team) * queue;
    demand.add(Resource::atomics, count * (shared - costs.atomic.value()), costs.contended_atomic);
  }
}

/// Where it cannot remember, a predictor guesses the commonest trip count of a bell curve.
double exit_miss_chance(const Loop& loop, double runs) {
  const double unremembered = runs / (runs + remembered_exits);
  return unremembered * (1 - 1 / (1 + 2.5 * loop.trips_stddev));
}

}  // namespace

int vector_bits(const LoopKernel& kernel, const Statement& statement, const Cpu& cpu) {
  const auto native = static_cast<int>(cpu.compiled_vector_bits.value());
  if (statement.vector_bits)
    return statement.vector_bits == native_bits ? native : *statement.vector_bits;
  const bool recurrence =
      flops_of(statement.chain).si() + statement.chain[Operation::integer] > 0 &&
      !statement.accumulators;
  const bool irregular = std::ranges::any_of(statement.accesses, [](const Access& access) {
    return access.mode == AccessMode::atomic || access.pattern != Pattern::affine;
  });
  const auto is_loop = [&](const Statement& other) {
    return other.loops.size() > statement.loops.size() &&
           other.loops[statement.loops.size() - 1] == statement.loops.back();
  };
  const bool innermost =
      !statement.loops.empty() && std::ranges::none_of(kernel.statements, is_loop);
  if (!innermost || recurrence || irregular || library_calls(statement.operations) > 0) return 64;
  return native;
}

Seconds charge_core(Demand& demand, const LoopKernel& kernel, const BusyCore& core) {
  Seconds total;
  for (const Statement& statement : kernel.statements) {
    const double count = executions(kernel, statement);
    if (count <= 0) continue;
    const Loop inner = statement.loops.empty() ? Loop{} : kernel.loops[statement.loops.back()];
    const int bits = vector_bits(kernel, statement, core.cpu);
    const VectorUnit& unit = core.kind.unit(bits);
    const double slowdown = core.class_threads / unit.scaling.at(core.class_threads);
    const double runs = count / inner.trips;
    CoreTimes times;
    times.add(loop_run(kernel, statement, core.kind, bits), runs);
    // A sibling thread takes issue slots, but does not lengthen a chain.
    const double siblings = std::max(1.0, 1.0 * core.class_threads / core.kind.cores);
    times.chain *= std::max(1.0, slowdown / siblings);
    times.chain = std::max(times.chain, times.path * slowdown);
    times.compute *= slowdown;
    times.transfers *= slowdown;

    const OperationCost& fma = unit.costs(kernel.precision)[Operation::fma];
    demand.add(Resource::compute, times.compute, fma.throughput);
    demand.add(Resource::l1, times.transfers, unit.loads);
    demand.add(Resource::dependency_chain, times.chain, fma.latency);
    demand.add(Resource::branches,
               runs * exit_miss_chance(inner, runs) * core.kind.branch_miss.value(),
               core.kind.branch_miss);
    charge_atomics(demand, statement, kernel, core);
    total += std::max({times.compute, times.transfers, times.chain});
  }
  return total;
}

}  // namespace hetcast
