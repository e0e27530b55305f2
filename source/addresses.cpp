#include "source/addresses.hpp"

#include <llvm/IR/Instructions.h>

#include <cmath>

namespace hetcast {
namespace {

/// A matrix from a mesh, once reordered, has a band of about this many columns.
constexpr double usual_band = 16384;

/// The load that some value from data was computed from, if there is one.
llvm::LoadInst* load_behind(llvm::Value* value, int depth = 0) {
  if (auto* load = llvm::dyn_cast<llvm::LoadInst>(value)) return load;
  auto* step = llvm::dyn_cast<llvm::Instruction>(value);
  if (step == nullptr || llvm::isa<llvm::PHINode>(step) || depth > 8) return nullptr;
  for (llvm::Value* operand : step->operands()) {
    llvm::LoadInst* load = load_behind(operand, depth + 1);
    if (load != nullptr && !llvm::isa<llvm::Constant>(load->getPointerOperand())) return load;
  }
  return nullptr;
}

bool moves(const Linear& linear) {
  return std::ranges::any_of(linear.slopes, [](double slope) { return slope != 0; });
}

/// A list's link and the variable that carries it into the next iteration are one lookup.
std::vector<llvm::Value*> without_list_links(const std::vector<llvm::Value*>& data) {
  std::vector<llvm::Value*> lookups = data;
  std::erase_if(lookups, [&](const llvm::Value* datum) {
    return datum->getType()->isPointerTy() && llvm::isa<llvm::LoadInst>(datum) &&
           llvm::any_of(datum->users(), [&](const llvm::User* user) {
             return llvm::isa<llvm::PHINode>(user) && std::ranges::contains(data, user);
           });
  });
  return lookups;
}

}  // namespace

Linear AddressReader::linear(llvm::Value* address, const IterationSamples& samples) {
  const Whole centre = evaluator_.guess(address, samples.centre);
  Linear result{static_cast<double>(centre)};
  for (std::size_t level = 0; level < samples.centre.indices.size(); ++level) {
    // Two steps, where there is room, even out halved indices and alternating offsets.
    const Whole steps = samples.centre_trips[level] >= 8 ? 2 : 1;
    Iteration next = samples.centre;
    next.indices[level] += steps;
    const double slope =
        static_cast<double>(evaluator_.guess(address, next) - centre) / static_cast<double>(steps);
    result.slopes.push_back(slope);
    result.start -= slope * static_cast<double>(samples.centre.indices[level]);
  }
  return result;
}

std::size_t AddressReader::array_for(const MemoryAccess& access, double size, const Iteration& at) {
  llvm::Value* object = evaluator_.base(access.pointer, at);
  int tables = 0;
  for (; llvm::isa<llvm::LoadInst>(object) && tables < 8; ++tables)
    object = evaluator_.base(llvm::getLoadStorePointerOperand(object), at);
  const auto [entry, is_new] = arrays_.try_emplace({object, tables}, tree_.arrays.size());
  if (is_new) {
    const auto* local = llvm::dyn_cast<llvm::AllocaInst>(object);
    const bool real = llvm::isa<llvm::LoadInst, llvm::StoreInst>(access.instruction) &&
                      llvm::getLoadStoreType(access.instruction)->isFPOrFPVectorTy();
    tree_.arrays.push_back({.name = inputs_.name_of(object) + (tables > 0 ? "_rows" : ""),
                            .element = size,
                            .integer = !real && llvm::isa<llvm::LoadInst>(access.instruction),
                            .temporary = llvm::isa<llvm::Instruction>(object),
                            .small = tables == 0 && local != nullptr && local->isStaticAlloca()});
  }
  return entry->second;
}

/// The window of a lookup is what its index could reach if it ran over as many elements as there
/// are lookups, or rows of them.
void AddressReader::scatter(Touch& touch, const MemoryAccess& access, const Linear& lookup,
                            const IterationSamples& samples, bool ragged) {
  SourceArray& array = tree_.arrays[touch.array];
  double count = 1;
  for (std::size_t level = 0; level < lookup.slopes.size(); ++level) {
    const bool within_row = level + 1 == lookup.slopes.size() && level > 0 &&
                            (ragged || samples.centre_trips[level] <= 32);
    const bool moving = lookup.slopes[level] != 0 || ragged || !moves(lookup);
    if (moving && !within_row && (!ragged || level + 2 == lookup.slopes.size()))
      count *= static_cast<double>(samples.centre_trips[level]);
  }
  Span reach;
  for (const double index :
       {0.0, 0.377 * count, 0.619 * count, 0.853 * count, count - 2, count - 1}) {
    const auto address = static_cast<double>(
        evaluator_.guess(access.pointer, samples.centre, static_cast<Whole>(std::max(0.0, index))));
    reach.include(address, address + array.element);
  }
  // A list's nodes have no index to show their reach: each is taken to lie in a line of its own.
  if (touch.pattern == Pattern::chase && reach.length() < count * array.element)
    reach.include(reach.low, reach.low + count * 64);
  const std::optional<double> given = facts_.window(array.name);
  touch.window = given ? *given * array.element
                       : std::min(reach.length(), ragged ? usual_band * array.element : HUGE_VAL);
  const double extent = std::max(touch.window, given && !ragged ? 0 : reach.length());
  array.bytes.include(array.bytes.low, array.bytes.low + extent);
  // A window that is smaller than the array slides along it.
  if (const std::size_t levels = lookup.slopes.size(); extent > touch.window && levels > 1)
    touch.bytes.slopes[levels - 2] +=
        std::floor((extent - touch.window) / count / array.element) * array.element;
  if (!given)
    facts_.assume(
        fmt::format("lookups into {0} fall at random among {1:.0f} elements (--window {0}={1:.0f})",
                    array.name, touch.window / array.element));
}

void AddressReader::follow_rows(Touch& touch, llvm::LoadInst& start, const Linear& lookup,
                                const IterationSamples& samples) {
  SourceArray& array = tree_.arrays[touch.array];
  const auto entry = static_cast<double>(start.getDataLayout().getTypeStoreSize(start.getType()));
  double spacing = HUGE_VAL;
  for (const double slope : lookup.slopes)
    spacing = slope != 0 ? std::min(spacing, std::max(entry, std::abs(slope))) : spacing;
  touch.row.start = std::floor(lookup.start / spacing);
  for (std::size_t level = 0; level < lookup.slopes.size(); ++level)
    touch.row.slopes[level] = lookup.slopes[level] / spacing;
  for (const Iteration& corner : samples.corners) {
    const double row = std::floor(
        static_cast<double>(evaluator_.guess(start.getPointerOperand(), corner)) / spacing);
    array.rows.include(row, row + 1);
  }
  facts_.assume(fmt::format("the rows of {} are distinct, and lie one after another", array.name));
}

Touch AddressReader::read(const MemoryAccess& access, double size, const IterationSamples& samples,
                          bool ragged) {
  Touch touch{.array = array_for(access, size, samples.centre),
              .mode = access.writes ? AccessMode::write : AccessMode::read,
              .bytes = linear(access.pointer, samples)};
  if (llvm::isa<llvm::AtomicRMWInst>(access.instruction)) touch.mode = AccessMode::atomic;
  touch.row.slopes.resize(touch.bytes.slopes.size());
  for (const Iteration& corner : samples.corners) {
    const auto address = static_cast<double>(evaluator_.guess(access.pointer, corner));
    tree_.arrays[touch.array].bytes.include(address, address + size);
  }

  evaluator_.guess(access.pointer, samples.centre);
  for (llvm::Value* datum : without_list_links(evaluator_.data_met)) {
    const llvm::Loop* home =
        analyses_.loops.getLoopFor(llvm::cast<llvm::Instruction>(datum)->getParent());
    llvm::LoadInst* load = load_behind(datum);
    Linear lookup =
        load != nullptr ? linear(load->getPointerOperand(), samples) : Linear{0, touch.row.slopes};
    const bool carried = load == nullptr && home != nullptr;
    const bool nested = load != nullptr && !evaluator_.data_met.empty() && home != nullptr &&
                        !analyses_.evolution.isLoopInvariant(
                            analyses_.evolution.getSCEV(load->getPointerOperand()), home) &&
                        !moves(lookup);
    if (!moves(lookup) && !carried && !nested) continue;
    const bool per_iteration =
        carried || nested ? home == samples.centre.loop : lookup.slopes.back() != 0;
    if (per_iteration ||
        (!ragged && samples.centre_trips.back() <= 8 && !datum->getType()->isPointerTy())) {
      touch.pattern =
          llvm::isa<llvm::PHINode>(datum) &&
                  analyses_.loops.isLoopHeader(llvm::cast<llvm::PHINode>(datum)->getParent())
              ? Pattern::chase
              : Pattern::random;
      // Different lookups must not be taken for the same element.
      touch.bytes.start =
          std::floor(touch.bytes.start / 64) * 64 +
          static_cast<double>(lookups_.try_emplace(datum, lookups_.size()).first->second) * size;
      scatter(touch, access, lookup, samples, ragged && touch.pattern != Pattern::chase);
    } else if (load != nullptr) {
      follow_rows(touch, *load, lookup, samples);
    }
  }
  return touch;
}

double AddressReader::shared_cycles(const MemoryAccess& access, double size,
                                    const IterationSamples& samples,
                                    const std::vector<Whole>& launch) {
  constexpr Whole banks = 32;
  std::array<std::set<Whole>, banks> words;
  for (Whole lane = 0; lane < std::min(banks, launch[3] * launch[4] * launch[5]); ++lane) {
    Iteration at = samples.centre;
    at.indices[5] = lane % launch[5];
    at.indices[4] = lane / launch[5] % launch[4];
    const Whole first = std::abs(evaluator_.guess(access.pointer, at)) / 4;
    for (Whole word = first; word < first + static_cast<Whole>(std::ceil(size / 4)); ++word)
      words.at(static_cast<std::size_t>(word % banks)).insert(word);
  }
  const auto cycles =
      static_cast<double>(std::ranges::max(words, {}, &std::set<Whole>::size).size());
  // Neighbouring words in an unrolled loop come in loads of 16 bytes, which cost half as much each.
  const Linear address = linear(access.pointer, samples);
  return cycles * (!access.writes && samples.centre.loop != nullptr &&
                           address.slopes.back() == size && address.slopes[5] == 0
                       ? 0.5
                       : 1);
}

}  // namespace hetcast
