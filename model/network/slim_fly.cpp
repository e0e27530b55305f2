#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "model/error.hpp"
#include "model/network/topology.hpp"

namespace hetcast {
namespace {

/// The field of q = p^m elements, each a polynomial written as a number in base p.
class FiniteField {
 public:
  explicit FiniteField(std::size_t q) : q_(q), logarithms_(q) {
    while (q % prime_ != 0) ++prime_;
    std::size_t rest = q;
    while (rest % prime_ == 0) rest /= prime_;
    if (rest != 1 || q < 3)
      refuse("a slim fly needs q to be a prime power from 3 up, such as 5, 7, 8, 9 or 11, not {}",
             q);
    // x^m = `tail` makes x a generator if its powers reach every element but zero.
    for (std::size_t tail = 1; powers_.size() != q - 1; ++tail) {
      powers_.clear();
      std::size_t power = 1;
      do {
        logarithms_[power] = powers_.size();
        powers_.push_back(power);
        const std::size_t carry = power * prime_ / q;
        power = power * prime_ % q;
        for (std::size_t i = 0; i < carry; ++i) power = add(power, tail);
      } while (power != 1 && powers_.size() < q);
    }
  }

  [[nodiscard]] std::size_t add(std::size_t a, std::size_t b) const {
    std::size_t sum = 0;
    for (std::size_t place = 1; place < q_; place *= prime_)
      sum += (a / place + b / place) % prime_ * place;
    return sum;
  }
  [[nodiscard]] std::size_t times(std::size_t a, std::size_t b) const {
    return a == 0 || b == 0 ? 0 : power(logarithms_[a] + logarithms_[b]);
  }
  [[nodiscard]] std::size_t power(std::size_t exponent) const {
    return powers_[exponent % (q_ - 1)];
  }

 private:
  std::size_t q_;
  std::size_t prime_ = 2;
  std::vector<std::size_t> powers_;
  std::vector<std::size_t> logarithms_;
};

/// The McKay-Miller-Siran graph of diameter 2. A packet takes each of its shortest paths alike.
/// Source:  Besta and Hoefler, SC 2014.
class SlimFly : public Topology {
 public:
  SlimFly(std::string name, std::size_t q, std::size_t p) : q_(q), neighbours_(2 * q * q) {
    join();
    degree_ = neighbours_[0].size();
    p_ = p > 0 ? p : (degree_ + 1) / 2;
    const auto switches = static_cast<double>(neighbours_.size());
    const auto degree = static_cast<double>(degree_);
    // The cut that halves both sides by their first coordinate.
    const std::size_t bisection = q * ((q * q + 1) / 2);
    facts_ = {.name = std::move(name),
              .endpoints = switches * static_cast<double>(p_),
              .switches = switches,
              .links = switches * degree / 2,
              .diameter = 2,
              .bisection = static_cast<double>(bisection),
              .worst_load = 2.0 * static_cast<double>(p_),
              .digits = {neighbours_.size() * p_}};
    find_uniform_loads();
    facts_.uniform = {std::ranges::max(uniform_), (2 * (switches - 1) - degree) / switches};
  }

  [[nodiscard]] Congestion shift(double distance, double used) const override {
    const auto hosts = static_cast<double>(p_);
    return used <= hosts ? Congestion{}
                         : Congestion{std::min({hosts, distance, used - distance}), 2};
  }

  [[nodiscard]] ChannelLoads route(std::span<const Stream> streams,
                                   bool /*reversed*/) const override {
    ChannelLoads result{std::vector<double>(neighbours_.size() * degree_)};
    for (const Stream& stream : streams) {
      walk(stream.from / p_, stream.to / p_, [&](std::size_t from, std::size_t to, double share) {
        const auto& near = neighbours_[from];
        result.loads[from * degree_ +
                     static_cast<std::size_t>(std::ranges::lower_bound(near, to) - near.begin())] +=
            share * stream.rate;
        result.hops += share * stream.rate;
      });
    }
    return result;
  }

  [[nodiscard]] bool stays_local(std::size_t from, std::size_t to) const override {
    return from / p_ == to / p_;
  }

  [[nodiscard]] std::vector<double> uniform_loads() const override {
    std::vector<double> loads;
    for (std::size_t from = 0; from < neighbours_.size(); ++from) {
      for (const std::size_t to : neighbours_[from])
        loads.push_back(uniform_.at(class_of(from, to)));
    }
    return loads;
  }

 private:
  void join() {
    const FiniteField field(q_);
    const std::size_t half = q_ * q_;
    for (std::size_t i = 0; i < half; ++i) {
      const std::size_t x = i / q_;
      const std::size_t y = i % q_;
      for (std::size_t step = 0; step < (q_ + (q_ % 4 == 3 ? 1 : 0)) / 2; ++step) {
        const std::size_t exponent = 2 * step - (q_ % 4 == 3 && 4 * step > q_ ? 1 : 0);
        neighbours_[i].push_back(x * q_ + field.add(y, field.power(exponent)));
        neighbours_[half + i].push_back(half + x * q_ + field.add(y, field.power(exponent + 1)));
      }
      // The line (x, y) of the second side holds the points (u, x u + y) of the first.
      for (std::size_t u = 0; u < q_; ++u) {
        const std::size_t point = u * q_ + field.add(field.times(x, u), y);
        neighbours_[half + i].push_back(point);
        neighbours_[point].push_back(half + i);
      }
    }
    for (auto& near : neighbours_) std::ranges::sort(near);
  }

  template <class Visit>
  void walk(std::size_t from, std::size_t to, const Visit& visit) const {
    if (from == to) return;
    if (std::ranges::binary_search(neighbours_[from], to)) {
      visit(from, to, 1.0);
      return;
    }
    std::vector<std::size_t> between;
    std::ranges::set_intersection(neighbours_[from], neighbours_[to], std::back_inserter(between));
    expects(!between.empty(), "a slim fly has diameter 2");
    for (const std::size_t middle : between) {
      visit(from, middle, 1 / static_cast<double>(between.size()));
      visit(middle, to, 1 / static_cast<double>(between.size()));
    }
  }

  /// Within a side, or between the two.
  [[nodiscard]] std::size_t class_of(std::size_t from, std::size_t to) const {
    return from / (q_ * q_) == to / (q_ * q_) ? 0 : 1;
  }

  /// All switches of a side are alike, so one of each stands for them.
  void find_uniform_loads() {
    const double rate = static_cast<double>(p_) / static_cast<double>(neighbours_.size());
    const std::array channels{2.0 * static_cast<double>(degree_ - q_),
                              2.0 * static_cast<double>(q_)};
    for (const std::size_t source : {std::size_t{0}, q_ * q_}) {
      for (std::size_t target = 0; target < neighbours_.size(); ++target) {
        walk(source, target, [&](std::size_t from, std::size_t to, double share) {
          uniform_.at(class_of(from, to)) += share * rate / channels.at(class_of(from, to));
        });
      }
    }
  }

  std::size_t q_;
  std::vector<std::vector<std::size_t>> neighbours_;
  std::size_t degree_ = 0;
  std::size_t p_ = 0;
  std::array<double, 2> uniform_{};
};

}  // namespace

TopologyPointer make_slim_fly(std::string name, std::size_t q, std::size_t p) {
  return std::make_shared<SlimFly>(std::move(name), q, p);
}

}  // namespace hetcast
