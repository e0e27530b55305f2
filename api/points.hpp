#pragma once

#include <functional>
#include <map>

#include "api/anchor.hpp"
#include "formats/machine_keys.hpp"

namespace hetcast {

/// Poses one request at many points. A point has a value for each of the names, which are
/// parameters, target options or --set keys.
class PointPredictor {
 public:
  using Use = std::function<void(SweepPoint& point, const Problem& problem, Machine& machine)>;

  PointPredictor(const PredictRequest& base, std::vector<std::string> names);

  /// Refuses more points than can be predicted in a reasonable time.
  void check_count(double points) const;
  /// Fills in each point's result. A value that is wrong in itself stops all, unlike a point that
  /// cannot run.
  void predict(std::span<SweepPoint> points);
  /// Gives `use` the problem of each point that has one, and notes why the others have none.
  void pose(std::span<SweepPoint> points, const Use& use);

  [[nodiscard]] const Workload& workload() const { return outline_.workload; }
  /// The name of the machine, or "several machines".
  [[nodiscard]] const std::string& target_name() const { return target_name_; }
  /// Of the anchor, and of the source code.
  [[nodiscard]] const std::vector<std::string>& assumptions() const { return assumptions_; }

 private:
  enum class Kind { option, parameter, setting };
  /// The varied keys of a machine are set in place.
  struct Hardware {
    std::shared_ptr<Machine> machine;
    std::vector<MachineSetting> settings;
    std::optional<Target> last;
  };
  /// A point's values, applied.
  struct Applied {
    Arguments arguments;
    PlacementOptions placement;
    Hardware& hardware;
  };

  PointPredictor(const PredictRequest& base, std::vector<std::string> names,
                 std::optional<Anchoring> anchoring);

  [[nodiscard]] Kind kind_of(const std::string& name) const;
  Arguments arguments_at(const SweepPoint& point);
  Hardware& hardware_for(const TargetOptions& options);
  Applied apply(const SweepPoint& point);
  const Target& target_of(const Applied& applied) const;
  void pose_source(std::span<SweepPoint> points, const Use& use);
  void name_target(const std::string& name);

  const PredictRequest& base_;
  std::vector<std::string> names_;
  std::vector<Kind> kinds_;
  Outline outline_;
  Anchoring anchoring_;
  Arguments arguments_;
  std::string target_name_;
  std::vector<std::string> assumptions_;
  std::map<std::string, Hardware> machines_;
  std::map<std::string, std::map<std::string, double>> matrices_;
};

}  // namespace hetcast
