#pragma once

#include "bench/catalogue_fit/corpus.hpp"
#include "predict/fit.hpp"

namespace hetcast {

/// The fit of every catalogue constant at four levels at once: all GPUs, a family, an architecture
/// and one GPU. A GPU without timings gets what its relatives share.
class Relatives {
 public:
  explicit Relatives(const Corpus& corpus);

  void fit_all();
  /// Fits without any timing of `gpu`.
  void fit_without(const std::string& gpu);
  /// One file for each architecture, and one for each GPU that has timings.
  void write(const std::filesystem::path& folder) const;

 private:
  std::size_t unknown(const std::string& name, double prior_spread);
  std::vector<FitCase> choose_cases();
  std::vector<Knob> make_knobs();
  void write_one(const std::filesystem::path& folder, const Gpu& gpu, bool own) const;

  const Corpus& corpus_;
  std::vector<const PublishedTiming*> fitted_;
  std::map<std::string, std::size_t> names_;
  std::vector<double> priors_;
  std::unique_ptr<Fitter> fitter_;
  std::vector<double> full_fit_;
};

}  // namespace hetcast
