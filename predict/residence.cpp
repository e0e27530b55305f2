#include "predict/residence.hpp"

namespace hetcast {

Residence::Residence(const std::vector<Array>& arrays, const std::vector<Bytes>& sizes) {
  states_.reserve(arrays.size());
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    states_.push_back({.size = sizes[i],
                       .temporary = arrays[i].temporary,
                       .current = {{true, arrays[i].temporary}}});
  }
}

Residence::Copy Residence::prepare(const ArrayUse& use, Device device) {
  State& state = states_[use.array];
  const Copy copy{use.read && !state.current[device] ? state.size : Bytes{}, !state.written};
  if (use.written) {
    state.written = true;
    state.current = {};
  }
  state.current[device] = true;
  return copy;
}

std::vector<Bytes> Residence::final_downloads() const {
  std::vector<Bytes> sizes;
  for (const State& state : states_) {
    if (!state.temporary && !state.current[Device::cpu]) sizes.push_back(state.size);
  }
  return sizes;
}

}  // namespace hetcast
