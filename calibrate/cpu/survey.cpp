#include "calibrate/cpu/survey.hpp"

#include "calibrate/curve_builder.hpp"
#include "model/statistics.hpp"

namespace hetcast {
namespace {

double kept(const Measurement& measurement, Survey::Keep keep) {
  return keep == Survey::Keep::time ? measurement.time.si() : 1 / measurement.time.si();
}

}  // namespace

void Survey::store(Figure& figure, Sampler::Id probe, Keep keep) {
  then([this, &figure, probe, keep] {
    const Measurement measurement = sampler.result(probe);
    figure = {measurement.provenance, kept(measurement, keep)};
  });
}

void Survey::store(Series& curve, std::vector<Place> places, Keep keep) {
  then([this, &curve, places = std::move(places), keep] {
    CurveBuilder builder;
    for (const auto& [x, probe] : places) {
      const Measurement measurement = sampler.result(probe);
      builder.add(x, kept(measurement, keep), measurement.provenance);
    }
    curve = builder.finish();
  });
}

void Survey::finish() const {
  for (const auto& step : steps_) step();
}

void check_probe(bool right, std::string_view probe) {
  if (!right)
    fail(
        "the {} probe computed a wrong result, so its time means nothing; check the hardware, or "
        "report this",
        probe);
}

Seconds rough_time(const Probe& probe, std::size_t repeats) {
  std::vector<double> times(3);
  for (double& time : times) time = probe(repeats).time.si() / static_cast<double>(repeats);
  return Seconds{quantile(times, 0.5)};
}

}  // namespace hetcast
