#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "api/resolve.hpp"

namespace hetcast {

/// One published timing.
struct PublishedTiming {
  std::string source;
  std::string gpu;
  /// The group of workloads that is judged together; empty for a microbenchmark, which is only
  /// fitted.
  std::string family;
  const Workload* workload;
  Arguments arguments;
  const Target* target;
  Seconds measured;

  /// Shorter runs mostly time the publisher's harness.
  [[nodiscard]] bool is_long() const { return measured >= 200 * microsecond; }
  [[nodiscard]] Forecast predict(Model model = Model::three_level) const;
};

/// The GPU timings below a data folder, on catalogue GPUs without their fitted constants.
class Corpus {
 public:
  explicit Corpus(const std::filesystem::path& folder);

  std::vector<PublishedTiming> timings;
  std::map<std::string, std::shared_ptr<Machine>> machines;

 private:
  void add(const std::string& source, const std::string& gpu, const std::string& workload,
           const std::vector<std::string>& definitions, Seconds measured);
  void add_cases(const std::filesystem::path& file);
  void add_nests(const std::filesystem::path& file);
  void add_bandwidths(const std::filesystem::path& file, const std::string& column,
                      const std::string& workload);

  std::map<std::string, Workload> workloads_;
  std::map<std::string, Target> targets_;
};

}  // namespace hetcast
