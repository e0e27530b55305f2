#pragma once

#include <functional>
#include <map>

#include "api/hetcast.hpp"

namespace hetcast {

/// A published figure, as a time.
struct LinkTiming {
  std::string family;
  std::string source;
  std::string label;
  Seconds measured;
  std::function<Forecast()> predict;
};

struct LinkCorpus {
  std::map<std::string, std::shared_ptr<Machine>> machines;
  std::vector<LinkTiming> timings;
};

/// The node-links and collectives folders of `data`.
[[nodiscard]] LinkCorpus read_link_corpus(const std::filesystem::path& data);

}  // namespace hetcast
