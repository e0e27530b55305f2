#pragma once

#include "api/subject.hpp"

namespace hetcast {

/// Each size of source code is analysed by itself, in some milliseconds.
inline constexpr std::size_t most_source_sizes = 2000;

/// A workload or a function before its size is known. Source code becomes kernels only at a size,
/// so all the sizes of a question are gathered first, and share one compilation.
class Outline {
 public:
  struct Size {
    /// Of the workload's slots.
    std::vector<double> values;
    /// Of a lone function, as "name=value".
    std::vector<std::string> definitions;
  };

  /// A workload's name or file; or none, and a function.
  explicit Outline(const std::string& name, SourceOptions code = {});

  /// The whole of it, unless it has source code. A lone function's has no parameters.
  Workload workload;

  [[nodiscard]] bool is_function() const { return !code_.function.empty(); }
  [[nodiscard]] bool has_source() const { return has_source_; }
  /// A function takes its `definitions` later, in `size_of`.
  [[nodiscard]] Arguments arguments_from(const std::vector<std::string>& definitions) const;
  [[nodiscard]] Size size_of(const Arguments& arguments, std::vector<std::string> definitions,
                             const Target& target) const;
  [[nodiscard]] std::vector<Subject> subjects(std::span<const Size> sizes) const;
  /// Refuses a size that cannot be analysed.
  [[nodiscard]] Subject subject(const std::vector<std::string>& definitions, const Target& target,
                                bool with_ladder) const;

 private:
  Node document_;
  SourceOptions code_;
  bool has_source_ = true;
};

}  // namespace hetcast
