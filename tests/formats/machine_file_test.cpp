#include "formats/machine_file.hpp"

#include "formats/field_writer.hpp"
#include "formats/files.hpp"
#include "formats/machine_keys.hpp"
#include "formats/machine_update.hpp"
#include "formats/yaml.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

std::string edited(const std::string& from, const std::string& to) {
  std::string text = round_machine;
  return text.replace(text.find(from), from.size(), to);
}

std::string refusal_of(const std::string& yaml) {
  return refusal([&] { machine_from(yaml); });
}

TEST_CASE("a bad machine file is refused with its line, the value and a remedy") {
  CHECK(refusal_of(edited("clock:", "clok:")) ==
        R"(machine.yaml:8: unknown key "clok"; did you mean "clock"?)");
  CHECK(has(refusal_of(edited("1 GHz", "1")), R"(machine.yaml:8: clock: "1" has no unit)"));
  CHECK(has(refusal_of(edited("16 GiB", "-16 GiB")), R"("-16 GiB" is out of range)"));
  CHECK(has(refusal_of(edited("format: 1", "format: 2")), "a later hetcast"));
  CHECK(has(refusal_of(edited("cores: 4", "cores: 4\n          cores: 8")), "repeats"));
  CHECK(has(refusal_of("format: 1\nworkload: w\n"), "describes a workload"));
}

TEST_CASE("aliases and nesting are bounded") {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  CHECK(has(refusal_of(bomb), "aliases are expanded"));
  CHECK(has(refusal_of(std::string(100, '[') + std::string(100, ']')), "64 deep"));
  CHECK(has(refusal_of("&a [*a]"), "an alias refers"));
}

TEST_CASE("a written CPU reads back the same, origins and all") {
  const Cpu cpu = machine_from(round_machine).nodes[0].cpu;
  const std::string text = write_yaml(write_fields(cpu));
  const Cpu again = read_cpu(parse_yaml(text, "cpu"));
  CHECK(write_yaml(write_fields(again)) == text);
  CHECK(again.classes[0].clock.origin == Origin::datasheet);
  CHECK(again.classes[0].branch_miss.origin == Origin::assumed);
  CHECK(again.memory.bandwidth[Mix::load].at(3).si() == 16e9);
}

TEST_CASE("a setting scales the figures that follow from it") {
  Machine machine =
      machine_from(std::string(round_machine) + "    gpus: [{model: v100-pcie, count: 2}]\n");
  const NodeType& node = machine.nodes[0];
  apply_setting(machine, "cpu.memory.bandwidth=32GB/s");
  CHECK(node.cpu.memory.bandwidth[Mix::store].at(1).si() == near(8e9));
  apply_setting(machine, "cpu.clock=3GHz");
  CHECK(node.cpu.peak(Precision::f64, 1).si() == near(48e9));
  CHECK(node.cpu.classes[0].branch_miss.si == near(17e-9 / 3));
  apply_setting(machine, "gpu.sm.count=40");
  apply_setting(machine, "gpu.1.memory.bandwidth=2TB/s");
  CHECK(node.gpus[1].peak[Precision::f64].si == near(3.5e12));
  CHECK(node.gpus[0].memory.bandwidth.si == 900e9);
  CHECK(node.gpus[1].memory.bandwidth.si == 2e12);
  CHECK(has(refusal([&] { apply_setting(machine, "cpu.cores=64"); }), "cannot be set alone"));
}

TEST_CASE("updating a machine file") {
  const ScratchFolder folder;
  const auto file = folder.path() / "m.yaml";
  Cpu cpu = machine_from(round_machine).nodes[0].cpu;
  cpu.classes[0].clock.si = 5e9;
  const auto update = [&](bool busy) {
    return update_machine_file(
        file, {"h", "today", "", busy},
        [&](Node& node, Node& /*document*/, const auto& /*network*/) { replace_cpu(node, cpu); });
  };

  SUBCASE("keeps edits and comments") {
    folder.write("m.yaml", std::string(round_machine) +
                               "    # on order\n    gpus: [h100-sxm]\nnetwork: ib-hdr  # rack 4\n");
    const Machine machine = update(false);
    CHECK(machine.nodes[0].cpu.classes[0].clock.si == 5e9);
    CHECK(machine.nodes[0].gpus.size() == 1);
    const std::string text = read_text(file, mebibyte);
    CHECK(has(text, "# on order\n    gpus: [h100-sxm]\n"));
    CHECK(has(text, "# rack 4\nnetwork: ib-hdr\n"));
  }
  SUBCASE("leaves a file of another kind") {
    folder.write("m.yaml", "my notes");
    CHECK(has(refusal([&] { update(false); }), "left as it is"));
    CHECK(read_text(file, mebibyte) == "my notes");
  }
  SUBCASE("keeps a quiet calibration over a busy one") {
    update(false);
    const std::string before = read_text(file, mebibyte);
    CHECK_THROWS_AS(update(true), EnvironmentError);
    CHECK(read_text(file, mebibyte) == before);
  }
  SUBCASE("writes a file that cannot be cut unnoticed") {
    update(false);
    const std::string text = read_text(file, mebibyte);
    for (std::size_t end = 0; end + 2 < text.size(); end += 811)
      CHECK(refusal_of(text.substr(0, text.find('\n', end))) != "not refused");
  }
}

}  // namespace
}  // namespace hetcast::test
