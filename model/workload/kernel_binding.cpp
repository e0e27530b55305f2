#include <algorithm>
#include <cmath>

#include "model/workload/binding.hpp"
#include "model/workload/sampling.hpp"

namespace hetcast {
namespace {

using Path = std::vector<const LoopRange*>;

class NestBinder {
 public:
  NestBinder(const Workload& workload, std::span<double> values, LoopKernel& kernel)
      : workload_(workload), values_(values), kernel_(kernel) {}

  void bind(const Nest& nest, double outer_executions) {
    double executions = outer_executions;
    for (const LoopRange& range : nest.loops) {
      path_.push_back(&range);
      const double total = iterations(0, outermost_budget, 0, 1);
      positions_.push_back(kernel_.loops.size());
      kernel_.loops.push_back({executions > 0 ? total / executions : 0, range.parallel,
                               range.trips_stddev.at_least(0, values_),
                               range.imbalance.at_least(1, values_)});
      executions = total;
      note_imbalance(total);
    }
    if (executions > 0 &&
        (!nest.references.empty() || !nest.operations.empty() || nest.shared_accesses(values_) > 0))
      kernel_.statements.push_back(statement(nest));
    for (const Nest& inner : nest.inner) bind(inner, executions);
    path_.resize(path_.size() - nest.loops.size());
    positions_.resize(path_.size());
  }

 private:
  [[nodiscard]] bool bounds_use(std::size_t level) const {
    const std::size_t slot = path_[level]->slot;
    return std::any_of(path_.begin() + static_cast<std::ptrdiff_t>(level) + 1, path_.end(),
                       [&](const LoopRange* inner) {
                         return inner->from.uses(slot) || inner->to.uses(slot) ||
                                inner->step.uses(slot);
                       });
  }

  /// Iterations of the innermost loop of the path, from `level` inwards. Of the first parallel
  /// loop, only the part from `begin` to `end` (as shares of its trips) counts.
  double iterations(std::size_t level, int budget, double begin, double end) {
    if (level == path_.size()) return 1;
    const LoopRange& range = *path_[level];
    const double step = range.step.at_least(1, values_);
    double from = range.from(values_);
    double trips = std::max(0.0, (range.to(values_) - from) / step);
    if (step > 1) trips = std::ceil(trips);
    if (range.parallel) {
      from += std::floor(trips * begin) * step;
      trips = end < 1 ? std::ceil(trips * end) : trips - std::floor(trips * begin);
      begin = 0;
      end = 1;
    }
    values_[range.slot] = from;
    if (!bounds_use(level)) return trips * iterations(level + 1, budget, begin, end);
    // The last tile of a clipped nest is unlike the rest, so it is counted on its own.
    const double regular = trips > budget ? trips - 1 : trips;
    std::vector<Sample> samples = sample_indices(regular, budget);
    if (regular < trips) samples.push_back({regular, 1});
    double total = 0;
    for (const Sample& sample : samples) {
      values_[range.slot] = from + sample.index * step;
      total += sample.weight * iterations(level + 1, inner_budget(budget), begin, end);
    }
    return total;
  }

  /// Under a static split of a triangular nest, the thread at one end has the most to do.
  void note_imbalance(double total) {
    const auto parallel = std::ranges::find_if(path_, &LoopRange::parallel);
    const auto level = static_cast<std::size_t>(parallel - path_.begin());
    if (parallel == path_.end() || total <= 0 || !bounds_use(level)) return;
    Loop& loop = kernel_.loops[positions_[level]];
    const double part = std::ceil(loop.trips / 32) / loop.trips;
    const double heavier = std::max(iterations(0, outermost_budget, 0, part),
                                    iterations(0, outermost_budget, 1 - part, 1));
    loop.imbalance = std::max(loop.imbalance, heavier / (part * total));
  }

  /// Sets every index for the first iteration, but with the loop at `advanced` in its second.
  /// Inner indices follow, since their bounds may move with it.
  void place_indices(std::size_t advanced) {
    for (std::size_t level = 0; level < path_.size(); ++level) {
      const LoopRange& range = *path_[level];
      values_[range.slot] = range.from(values_) + (level == advanced ? range.step(values_) : 0);
    }
  }

  Access access(const Reference& reference) {
    const Array& array = workload_.arrays[reference.array];
    Access bound{.array = reference.array,
                 .mode = reference.mode,
                 .element = Bytes{array.element_bytes(values_)},
                 .pattern = reference.pattern,
                 .integer = array.integer};
    std::vector<double> per_index(path_.size());
    double offset = 0;
    double pitch = bound.element.si();
    for (std::size_t dimension = array.shape.size(); dimension-- > 0;) {
      const Subscript& subscript = reference.subscripts[dimension];
      const double extent = array.shape[dimension](values_);
      offset += pitch * subscript.offset(values_);
      for (std::size_t level = 0; level < path_.size(); ++level)
        per_index[level] += pitch * subscript.coefficients[level](values_);
      if (reference.irregular_dimension == dimension) {
        bound.window = Bytes{pitch * (reference.window
                                          ? std::min(extent, reference.window->at_least(1, values_))
                                          : extent)};
      }
      pitch *= extent;
    }
    const auto address = [&](std::size_t advanced) {
      place_indices(advanced);
      double sum = offset;
      for (std::size_t level = 0; level < path_.size(); ++level)
        sum += per_index[level] * values_[path_[level]->slot];
      return sum;
    };
    bound.offset = address(path_.size());
    for (std::size_t level = 0; level < path_.size(); ++level)
      bound.strides.push_back(address(level) - bound.offset);
    return bound;
  }

  Statement statement(const Nest& nest) {
    Statement bound{.loops = positions_,
                    .vector_bits = nest.vector_bits,
                    .scalar_calls = nest.scalar_calls,
                    .shared_accesses = nest.shared_accesses.at_least(0, values_),
                    .barriers = nest.barriers.at_least(0, values_)};
    for (const Reference& reference : nest.references) bound.accesses.push_back(access(reference));
    const auto bind_counts = [&](const auto& formulas, OperationCounts& counts) {
      for (const auto& [operation, count] : formulas)
        counts[operation] = count.at_least(0, values_);
    };
    bind_counts(nest.operations, bound.operations);
    bind_counts(nest.chain, bound.chain);
    bind_counts(nest.path, bound.path);
    if (nest.accumulators) bound.accumulators = nest.accumulators->at_least(1, values_);
    return bound;
  }

  const Workload& workload_;
  std::span<double> values_;
  LoopKernel& kernel_;
  Path path_;
  std::vector<std::size_t> positions_;
};

}  // namespace

Kernel bind_kernel(const Workload& workload, const KernelStep& step, std::span<double> values,
                   const std::vector<Bytes>& sizes) {
  const double code = step.precision(values);
  if (code < 0 || code >= enum_size<Precision>)
    refuse("a kernel's precision is {}; name a parameter of kind precision, or f64, f32, ...",
           code);
  const auto precision = static_cast<Precision>(code);
  if (const auto* nest = std::get_if<Nest>(&step.form)) {
    LoopKernel kernel{.precision = precision, .array_sizes = sizes};
    NestBinder(workload, values, kernel).bind(*nest, 1);
    for (const Expression& extent : step.launch.block)
      kernel.launch.block.push_back(extent.at_least(1, values));
    if (step.launch.registers) kernel.launch.registers = step.launch.registers->at_least(1, values);
    kernel.launch.shared_memory = Bytes{step.launch.shared_memory.at_least(0, values)};
    return kernel;
  }
  if (const auto* call = std::get_if<Call>(&step.form)) {
    std::vector<double> arguments(call->arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      arguments[i] = call->arguments[i].at_least(0, values);
      // A shrinking panel ends empty, and then costs nothing.
      if (arguments[i] < call->routine->arguments[i].least) return MeasuredTime{};
    }
    return call->routine->bind(precision, arguments);
  }
  if (const auto* totals = std::get_if<Totals>(&step.form)) {
    return Counts{precision, Flops{totals->flops.at_least(0, values)},
                  Bytes{totals->bytes.at_least(0, values)}};
  }
  return MeasuredTime{Seconds{std::get<GivenTime>(step.form).seconds.at_least(0, values)}};
}

}  // namespace hetcast
