#include "model/results.hpp"

#include <cmath>

namespace hetcast {

SpeedupRange PortAdvice::speedup_over(double count) const {
  // The logarithm of the ratio that 90% of transfer times lie within.
  constexpr double transfer_margin = 0.15;
  const Forecast& before = cpu.forecast;
  const Forecast& after = gpu.forecast;
  const Seconds total = count * after.time + transfers;
  const double ratio = count * before.time / total;
  // The three times come from different laws, so their errors are independent.
  const double copying = transfers / total;
  const double margin =
      std::hypot(std::log(before.high / before.time),
                 (1 - copying) * std::log(after.high / after.time), copying * transfer_margin);
  return {ratio, ratio * std::exp(-margin), ratio * std::exp(margin)};
}

}  // namespace hetcast
