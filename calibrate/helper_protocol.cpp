#include "calibrate/helper_protocol.hpp"

#include <sys/prctl.h>

#include <csignal>
#include <cstdio>

#include "formats/json_document.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

constexpr std::string_view protocol_version = "1";

Node number(double value) { return Node::of(fmt::format("{}", value)); }

double number_at(Keys& keys, std::string_view key) {
  return parse_quantity(keys.required(key).text(), Dimension::number);
}

}  // namespace

Node new_message() {
  Node message = Node::map();
  message.set("protocol", Node::of(std::string(protocol_version)));
  return message;
}

Node open_message(const std::string& text, const std::string& sender) {
  Node message;
  try {
    message = parse_json(text, sender);
  } catch (const InputError& error) {
    fail("{}; rebuild hetcast", error.what());
  }
  const Node* version = message.find("protocol");
  if (version == nullptr || version->scalar != protocol_version)
    fail("{} is not of this version of hetcast; rebuild or reinstall it", sender);
  if (const Node* refusal = message.find("refusal")) refuse("{}", refusal->scalar);
  if (const Node* error = message.find("error")) fail("{}", error->scalar);
  return message;
}

int serve(std::span<char*> arguments, const std::function<void(const Node&, Node&)>& handle) {
  // A helper that outlived a killed hetcast would spoil the next measurement.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  Node answer = new_message();
  try {
    if (arguments.size() != 2) fail("this is a part of hetcast; run hetcast itself");
    handle(open_message(arguments[1], "the request"), answer);
  } catch (const InputError& error) {
    answer.set("refusal", Node::of(error.what()));
  } catch (const std::exception& error) {
    answer.set("error", Node::of(error.what()));
  }
  return std::fputs(to_json(answer).c_str(), stdout) < 0 ? 1 : 0;
}

Node write_run_cases(std::span<const RunCase> cases) {
  Node list{.kind = Node::Kind::list};
  for (const RunCase& one : cases) {
    Node& item = list.children.emplace_back(Node::map());
    item.set("workload", Node::of(one.workload));
    item.set("threads", number(one.threads));
    item.set("precision", Node::of(std::string(name_of(one.precision))));
    item.set("parameters", Node::map());
    for (const auto& [name, value] : one.parameters) item["parameters"].set(name, number(value));
  }
  return list;
}

std::vector<RunCase> read_run_cases(const Node& list) {
  std::vector<RunCase> cases;
  for (const Node* item : list.items()) {
    Keys keys(*item);
    cases.push_back({keys.text("workload"), parse_count(keys.text("threads")),
                     parse_enum<Precision>(keys.text("precision"), "precision")});
    for (const Node& parameter : keys.required("parameters").entries())
      cases.back().parameters[parameter.key] = parse_quantity(parameter.text(), Dimension::number);
  }
  return cases;
}

Node write_run_results(std::span<const RunResult> results) {
  Node list{.kind = Node::Kind::list};
  for (const auto& [call, failure] : results) {
    Node& item = list.children.emplace_back(Node::map());
    item.set("seconds", number(call.time.si()));
    item.set("origin", Node::of(std::string(name_of(call.provenance.origin))));
    item.set("spread", number(call.provenance.spread));
    item.set("samples", number(call.provenance.samples));
    item.set("failure", Node::of(failure));
  }
  return list;
}

std::vector<RunResult> read_run_results(const Node& list) {
  std::vector<RunResult> results;
  for (const Node* item : list.items()) {
    Keys keys(*item);
    const Provenance provenance{parse_enum<Origin>(keys.text("origin"), "origin"),
                                number_at(keys, "spread"), parse_count(keys.text("samples"), 0)};
    results.push_back({{Seconds{number_at(keys, "seconds")}, provenance}, keys.text("failure")});
  }
  return results;
}

}  // namespace hetcast
