#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "model/machine/machine.hpp"
#include "model/results.hpp"
#include "predict/target.hpp"

namespace hetcast::test {

/// Four 1 GHz cores with round figures, so that expected times can be worked by hand. Its caches
/// have sharp edges, and nothing overlaps unless a test says so.
extern const char* const round_machine;

Machine machine_from(const std::string& yaml);
Workload workload_from(const std::string& yaml);
/// A workload of f64 `arrays` and one kernel, both given as flow-style YAML entries.
std::string kernel_workload(const std::string& arrays, const std::string& kernel);
LoopKernel loops_from(const std::string& arrays, const std::string& kernel);

Prediction predict_on(const Machine& machine, const Workload& workload,
                      const PlacementOptions& options = {},
                      const std::vector<std::string>& definitions = {});

/// The message with which `action` refuses, or "not refused".
std::string refusal(const std::function<void()>& action);

inline doctest::Approx near(double value, double tolerance = 1e-6) {
  return doctest::Approx(value).epsilon(tolerance).scale(0);
}

inline bool has(const std::string& text, const std::string& part) { return text.contains(part); }

/// A folder that goes away with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path path_;
};

}  // namespace hetcast::test
