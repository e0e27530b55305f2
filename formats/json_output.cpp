#include "formats/json_output.hpp"

#include <nlohmann/json.hpp>

#include "model/quantity_text.hpp"
#include "model/workload/binding.hpp"

namespace hetcast {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

template <class Q>
Json or_null(const Parameter<Q>& parameter) {
  return parameter.known() ? Json(parameter.si) : Json();
}

Json interval(const Forecast& forecast) {
  return Json::array({forecast.low.si(), forecast.high.si()});
}

Json describe(const TargetSummary& target) {
  const Placement& placement = target.placement;
  return {{"machine", target.machine},
          {"on", placement.hybrid ? "hybrid" : name_of(placement.on)},
          {"cpu", or_null(target.cpu)},
          {"gpu", or_null(target.gpu)},
          {"network", or_null(target.network)},
          {"nodes", placement.nodes},
          {"ranks", placement.ranks},
          {"threads", placement.threads},
          {"gpus", placement.gpus}};
}

Json describe(const std::optional<ErrorSummary>& errors) {
  const auto figure = [&](double ErrorSummary::* member) {
    return errors ? Json((*errors).*member) : Json();
  };
  return {{"median_error", figure(&ErrorSummary::median)},
          {"p90_error", figure(&ErrorSummary::p90)},
          {"max_error", figure(&ErrorSummary::worst)},
          {"coverage", figure(&ErrorSummary::coverage)}};
}

Json describe(const ValidationCase& one) {
  Json json{{"workload", one.workload}, {"case", one.label}};
  if (!one.failure.empty()) {
    json["failure"] = one.failure;
    return json;
  }
  json.update(
      {{"measured_seconds", one.measured.si()},
       {"predicted_seconds", one.predicted.time.si()},
       {"interval", interval(one.predicted)},
       {"error", one.error_of(one.predicted)},
       {"bottleneck", name_of(one.predicted.bottleneck)},
       {"roofline_seconds", one.roofline.time > Seconds{} ? Json(one.roofline.time.si()) : Json()},
       {"roofline_error",
        one.roofline.time > Seconds{} ? Json(one.error_of(one.roofline)) : Json()}});
  for (const auto& [name, measured, predicted] : one.phases)
    json["phases"].push_back({{"name", name},
                              {"measured_seconds", measured.si()},
                              {"predicted_seconds", predicted.si()}});
  return json;
}

Json describe(const Gpu& gpu) {
  Json json{{"name", gpu.name},
            {"product", gpu.product},
            {"architecture", gpu.architecture},
            {"sms", gpu.sm.count},
            {"clock", gpu.clock.si},
            {"memory_size", gpu.memory.size.si},
            {"memory_bandwidth", gpu.memory.bandwidth.si},
            {"l2_size", gpu.l2.size.si}};
  for (const Precision precision : all<Precision>()) {
    json["peak"][name_of(precision)] = or_null(gpu.peak[precision]);
    json["tensor"][name_of(precision)] = or_null(gpu.tensor[precision]);
  }
  return json;
}

Json describe(const CoreClass& kind) {
  Json json{{"name", kind.name},
            {"cores", kind.cores},
            {"threads_per_core", kind.threads_per_core},
            {"clock", kind.clock.si},
            {"vector_bits", kind.units.back().bits}};
  for (const Cache& cache : kind.caches) {
    json["caches"].push_back({{"size", cache.size.si},
                              {"effective_size", cache.effective_size().si()},
                              {"shared_by", cache.shared_by}});
  }
  return json;
}

Json describe(const Link& link) {
  return {{"from", link.from},          {"to", link.to},
          {"kind", name_of(link.kind)}, {"bandwidth", link.bandwidth.si},
          {"latency", link.latency.si}, {"origin", name_of(link.bandwidth.origin)}};
}

Json describe(const Regime& regime) {
  return {{"from", regime.from.si},
          {"latency", regime.latency.si},
          {"overhead", regime.overhead.si},
          {"gap", regime.gap.si},
          {"bandwidth", regime.bandwidth.si}};
}

template <class Items>
Json describe_each(const Items& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

}  // namespace

std::string to_json(const Prediction& prediction) {
  const Forecast& forecast = prediction.forecast;
  Json json{
      {"target", describe(prediction.target)},
      {"workload", prediction.workload},
      {"parameters", Json::object()},
      {"model", name_of(prediction.model)},
      {"scaling", prediction.sizes == Sizes::global ? "strong" : "weak"},
      {"seconds", forecast.time.si()},
      {"seconds_with_transfers", prediction.with_transfers.si()},
      {"seconds_cold", prediction.cold ? Json(prediction.cold->si()) : Json()},
      {"interval", interval(forecast)},
      {"bottleneck", name_of(forecast.bottleneck)},
      {"runner_up",
       prediction.breakdown.size() > 1 ? Json(name_of(prediction.breakdown[1].resource)) : Json()}};
  for (const auto& [name, kind, value, text] : prediction.parameters) {
    Json& entry = json["parameters"][name] = value;
    if (kind == ParameterKind::count) entry = static_cast<std::int64_t>(value);
    if (kind == ParameterKind::flag) entry = value != 0;
    if (kind >= ParameterKind::precision) entry = text;
  }
  for (const ResourceUse& use : prediction.breakdown) {
    json["breakdown"][name_of(use.resource)] = use.busy.si();
    json["speedup_if_doubled"][name_of(use.resource)] = use.speedup_if_doubled;
  }
  for (const Phase& phase : prediction.phases) {
    json["phases"].push_back({{"name", phase.name},
                              {"seconds", phase.time.si()},
                              {"bottleneck", name_of(phase.bottleneck)},
                              {"notes", phase.notes}});
  }
  json.update({{"communication_seconds", prediction.communication.si()},
               {"exposed_communication_seconds", prediction.exposed_communication.si()},
               {"gpu_share", prediction.gpu_share ? Json(*prediction.gpu_share) : Json()},
               {"limiting_link", or_null(prediction.limiting_link)},
               {"flops", prediction.flops.si()},
               {"memory_bytes", prediction.memory_traffic.si()},
               {"assumed", prediction.assumed},
               {"assumptions", prediction.assumptions},
               {"warnings", prediction.warnings}});
  return dump(json);
}

std::string to_json(const Validation& validation) {
  Json json{{"target", validation.target}};
  json.update(describe(validation.errors));
  json.update({{"roofline", describe(validation.roofline_errors)},
               {"failed", validation.failures},
               {"broken_gates", validation.broken_gates},
               {"cases", describe_each(validation.cases)}});
  return dump(json);
}

std::string to_json(const PortAdvice& advice) {
  const auto optional = [](const auto& value) {
    return value ? Json(in_base_units(*value)) : Json();
  };
  Json json{{"target", describe(advice.gpu.target)},
            {"workload", advice.gpu.workload},
            {"verdict", name_of(advice.verdict)},
            {"parallel", advice.parallel},
            {"calls", advice.calls},
            {"cpu_seconds", advice.cpu.forecast.time.si()},
            {"as_written_seconds", optional(advice.as_written)},
            {"gpu_seconds", advice.gpu.forecast.time.si()},
            {"transfer_seconds", advice.transfers.si()},
            {"speedup", advice.speedup},
            {"interval", {advice.low, advice.high}},
            {"speedup_if_copying", advice.speedup_if_copying},
            {"speedup_if_resident", advice.speedup_if_resident},
            {"speedup_in_f32", optional(advice.speedup_in_f32)},
            {"break_even", {{"calls", optional(advice.break_even_calls)}, {"sizes", Json()}}},
            {"nests", Json::array()},
            {"order", Json::array()},
            {"assumptions", advice.gpu.assumptions}};
  for (const auto& [name, size] : advice.break_even_sizes) json["break_even"]["sizes"][name] = size;
  for (const PortedNest& nest : advice.nests) {
    Json loops = Json::array();
    for (const auto& [place, depth, kind, reason] : nest.loops)
      loops.push_back({{"place", place},
                       {"depth", depth},
                       {"kind", name_of(kind)},
                       {"reason", or_null(reason)}});
    json["nests"].push_back({{"name", nest.name},
                             {"parallel", nest.parallel},
                             {"cpu_seconds", nest.cpu.si()},
                             {"gpu_seconds", nest.gpu.si()},
                             {"loops", loops},
                             {"notes", nest.notes}});
  }
  for (const auto& [name, speedup] : advice.order)
    json["order"].push_back({{"name", name}, {"speedup", speedup}});
  return dump(json);
}

std::string to_json(const MachineFit& fit) {
  Json json{{"machine", fit.machine},
            {"cases", fit.cases},
            {"before", describe(fit.before)},
            {"fitted", describe(fit.fitted)},
            {"cross_validated", describe(fit.cross_validated)},
            {"with_harness", describe(fit.with_harness)},
            {"changed", Json::object()},
            {"undetermined", fit.undetermined},
            {"harness_seconds", Json::object()}};
  for (const auto& [parameter, before] : fit.changed) {
    json["changed"][parameter.key] = {
        {"before", before}, {"value", parameter.value}, {"spread", parameter.provenance.spread}};
  }
  for (const auto& [workload, time] : fit.harness) json["harness_seconds"][workload] = time.si();
  return dump(json);
}

std::string to_json(const Sweep& sweep) {
  const auto point_at = [&](std::optional<std::size_t> number) {
    Json json;
    if (!number) return json;
    const SweepPoint& point = sweep.points[*number];
    for (std::size_t i = 0; i < sweep.names.size(); ++i) {
      const std::optional<double> value = plain_number(point.values[i]);
      json[sweep.names[i]] = value ? Json(*value) : Json(point.values[i]);
      if (value && *value == std::floor(*value) && std::abs(*value) < 1e15)
        json[sweep.names[i]] = static_cast<std::int64_t>(*value);
    }
    json["error"] = or_null(point.failure);
    if (!point.failure.empty()) return json;
    json.update({{"seconds", point.forecast.time.si()},
                 {"low_seconds", point.forecast.low.si()},
                 {"high_seconds", point.forecast.high.si()},
                 {"bottleneck", name_of(point.forecast.bottleneck)},
                 {"efficiency", point.efficiency ? Json(*point.efficiency) : Json()},
                 {"node_hours", point.node_hours()}});
    return json;
  };
  Json json{{"target", sweep.target},
            {"workload", sweep.workload},
            {"varied", sweep.names},
            {"scaling", or_null(sweep.scaling)},
            {"best", point_at(sweep.best)},
            {"fewest_nodes", point_at(sweep.fewest)},
            {"rival", point_at(sweep.rival)},
            {"ranking",
             sweep.rival ? Json(sweep.undecided_by.empty() ? "decided" : "undecided") : Json()},
            {"undecided_by", sweep.undecided_by},
            {"bottleneck_changes", sweep.changes},
            {"assumptions", sweep.assumptions},
            {"points", Json::array()}};
  // Point by point, so that a large sweep never stands in memory as a tree.
  std::string text = dump(json);
  text.erase(text.rfind(']'));
  for (std::size_t i = 0; i < sweep.points.size(); ++i)
    text += (i == 0 ? "\n    " : "   ,") + dump(point_at(i), -1);
  return text + "  ]\n}\n";
}

std::string to_json(const NetworkReport& report) {
  const Topology::Facts& facts = report.topology;
  const auto whole = [](double count) { return static_cast<std::int64_t>(count); };
  Json json{{"topology", facts.name},
            {"traffic", report.traffic},
            {"routing", name_of(report.routing)},
            {"endpoints", whole(facts.endpoints)},
            {"switches", whole(facts.switches)},
            {"links", whole(facts.links)},
            {"diameter", whole(facts.diameter)},
            {"bisection", whole(facts.bisection)},
            {"mean_hops", report.mean_hops},
            {"saturation_throughput", report.saturation_throughput},
            {"latency", Json::array()},
            {"assumptions", facts.assumptions}};
  for (const auto [load, time] : report.latencies)
    json["latency"].push_back({{"load", load}, {"packet_times", time}});
  return dump(json);
}

std::string to_json(const Machine& machine) {
  const NodeType& node = machine.nodes.front();
  const Cpu& cpu = node.cpu;
  const auto one_and_all = [&](const auto& rate) {
    return Json{{"one_thread", rate(1).si()}, {"all_threads", rate(cpu.cores()).si()}};
  };
  Json json{
      {"machine", machine.name},
      {"node_types", machine.nodes.size()},
      {"cpu", cpu.name},
      {"sockets", cpu.sockets},
      {"cores", cpu.cores()},
      {"threads", cpu.hardware_threads()},
      {"gpus", node.gpus.size()},
      {"nics", node.nics},
      {"partial", cpu.partial},
      {"busy", node.calibration.busy},
      {"memory_size", cpu.memory.size.si},
      {"peak_f64", one_and_all([&](int threads) { return cpu.peak(Precision::f64, threads); })},
      {"peak_f32", one_and_all([&](int threads) { return cpu.peak(Precision::f32, threads); })}};
  for (std::size_t level = 0; level < cpu.classes[0].caches.size(); ++level) {
    json["load_bandwidth"][fmt::format("l{}", level + 1)] =
        one_and_all([&](int threads) { return cpu.cache_bandwidth(level, threads); });
  }
  json["load_bandwidth"]["memory"] =
      one_and_all([&](int threads) { return cpu.memory.bandwidth[Mix::load].at(threads); });
  json.update(
      {{"core_classes", describe_each(cpu.classes)},
       {"gpu_devices", describe_each(node.gpus)},
       {"network", machine.network ? Json(machine.network->name) : Json()},
       {"links", describe_each(node.links)},
       {"shared_memory_regimes", describe_each(node.shared_memory.regimes)},
       {"network_regimes", machine.network ? describe_each(machine.network->regimes) : Json()}});
  for (const auto& row : peer_matrix(node)) {
    Json& bandwidths = json["peer_bandwidth"].emplace_back();
    Json& latencies = json["peer_latency"].emplace_back();
    for (const std::optional<PeerCopy>& copy : row) {
      bandwidths.push_back(copy ? Json(copy->bandwidth.si()) : Json());
      latencies.push_back(copy ? Json(copy->latency.si()) : Json());
    }
  }
  return dump(json);
}

std::string to_json(std::span<const CatalogueEntry> entries) {
  Json json = Json::object();
  for (const CatalogueEntry& entry : entries) {
    Json& item = json[entry.kind].emplace_back(
        Json{{"name", entry.name}, {"description", entry.description}});
    if (!entry.parameters.empty()) item["parameters"] = entry.parameters;
  }
  return dump(json);
}

std::string to_json(std::span<const KeyValue> keys) {
  Json json = Json::object();
  for (const KeyValue& key : keys)
    json[key.key] = {{"value", key.value},
                     {"origin", name_of(key.provenance.origin)},
                     {"spread", key.provenance.spread}};
  return dump(json);
}

std::string to_json(const CasesFile& file, std::span<const CaseResult> results) {
  const std::vector<std::size_t> kept = file.kept_columns();
  // Row by row, so that a large file never stands in memory as a tree.
  std::string out = "[\n";
  for (std::size_t i = 0; i < results.size(); ++i) {
    Json row;
    for (const std::size_t column : kept)
      row[file.header[column]] =
          column < file.rows[i].cells.size() ? file.rows[i].cells[column] : "";
    const auto& [forecast, failure] = results[i];
    if (failure.empty()) {
      row.update({{"predicted_seconds", forecast.time.si()},
                  {"low_seconds", forecast.low.si()},
                  {"high_seconds", forecast.high.si()},
                  {"bottleneck", name_of(forecast.bottleneck)}});
    }
    row["error"] = or_null(failure);
    out += (i == 0 ? " " : ",") + dump(row, -1);
  }
  return out + "]\n";
}

}  // namespace hetcast
