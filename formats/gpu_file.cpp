#include "formats/gpu_file.hpp"

#include <algorithm>
#include <utility>

#include "formats/catalogue.hpp"
#include "formats/field_reader.hpp"
#include "formats/yaml.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

void overlay(Gpu& gpu, Shelf shelf, const std::string& name, Origin origin) {
  const auto document = find_in_catalogue(shelf, name);
  if (!document) return;
  Keys keys(*document);
  check_format(keys);
  // These documents count no SMs, and the reader asks for a count that is missing.
  const int count = std::exchange(gpu.sm.count, 1);
  read_fields(keys, gpu, origin);
  gpu.sm.count = count;
}

/// The chips of one architecture that have few f64 units differ in much else too.
std::string architecture_of(const Node& section) {
  const Node* given = section.find("architecture");
  if (given == nullptr) return "generic";
  static_cast<void>(built_in(*given, Shelf::architectures, "architecture"));
  const std::string name = lower_case(given->text());
  Gpu stated;
  Keys keys(section);
  FieldReader reader(keys, Origin::datasheet);
  reader("peak", stated.peak);
  const bool graphics = stated.peak[Precision::f64].si < stated.peak[Precision::f32].si / 8;
  return graphics &&
                 std::ranges::contains(catalogue_names(Shelf::architectures), name + "-graphics")
             ? name + "-graphics"
             : name;
}

void check_complete(const Gpu& gpu, const Node& section) {
  const auto need = [&](bool present, std::string_view example) {
    if (!present)
      refuse("{}: the GPU lacks a figure; add one such as \"{}\"", section.place(), example);
  };
  need(gpu.sm.count > 0, "sm: {count: 132}");
  need(gpu.clock.known(), "clock: 1980 MHz");
  need(gpu.peak[Precision::f64].known() && gpu.peak[Precision::f32].known(),
       "peak: {f64: 33.5 TFlop/s, f32: 66.9 TFlop/s}");
  need(gpu.memory.size.known() && gpu.memory.bandwidth.known(),
       "memory: {size: 80 GiB, bandwidth: 3352 GB/s}");
  need(gpu.l2.size.known(), "l2: {size: 50 MiB}");
}

Gpu read_over_defaults(const Node& section, Keys& keys, Origin origin, const std::string& name,
                       Constants constants) {
  const Node* model = keys.optional("model");
  Gpu gpu = model != nullptr ? read_gpu(built_in(*model, Shelf::gpus, "GPU"), constants)
                             : architecture_defaults(architecture_of(section), constants);
  const std::string architecture = gpu.architecture;
  if (constants == Constants::fitted && model == nullptr)
    overlay(gpu, Shelf::fitted, name, Origin::fitted);
  read_fields(keys, gpu, origin);
  gpu.architecture = architecture;
  check_complete(gpu, section);
  return gpu;
}

}  // namespace

Gpu architecture_defaults(const std::string& architecture, Constants constants) {
  Gpu gpu;
  gpu.architecture = architecture;
  overlay(gpu, Shelf::architectures, "generic", Origin::assumed);
  if (architecture != "generic") overlay(gpu, Shelf::architectures, architecture, Origin::assumed);
  if (constants == Constants::fitted) overlay(gpu, Shelf::fitted, architecture, Origin::fitted);
  return gpu;
}

Gpu read_gpu_section(const Node& section, Keys& keys, Origin origin) {
  return read_over_defaults(section, keys, origin, "", Constants::fitted);
}

Gpu read_gpu(const Node& document, Constants constants) {
  Keys keys(document);
  const std::string name = open_document(keys, document, "gpu").text();
  Gpu gpu = read_over_defaults(document, keys, Origin::datasheet, name, constants);
  gpu.name = name;
  return gpu;
}

}  // namespace hetcast
