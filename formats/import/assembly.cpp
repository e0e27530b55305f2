#include "formats/import/assembly.hpp"

#include <algorithm>
#include <cctype>

#include "formats/catalogue.hpp"
#include "formats/gpu_file.hpp"
#include "formats/machine_keys.hpp"
#include "model/machine/cpu_assumptions.hpp"
#include "model/node/links.hpp"
#include "model/node/wiring.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr Provenance unknown_part{Origin::assumed, 0.5};

/// One link's nominal rate in one direction.
Parameter<ByteRate> one_peer_link(const Gpu& gpu) {
  double gigabytes = gpu.architecture.starts_with("pascal") ? 20 : 25;
  if (gpu.architecture == "blackwell" || gpu.architecture.starts_with("cdna"))
    gigabytes = gpu.architecture == "cdna3" ? 64 : 50;
  return {gigabytes * gigabyte_per_second,
          from(gpu.clock.origin == Origin::assumed ? Origin::assumed : Origin::datasheet)};
}

/// A mezzanine GPU always has its NVLinks, even where a file leaves them out.
void assume_nvlinks(NodeType& node, Assumptions& assumed) {
  const std::size_t gpus = node.gpus.size();
  if (gpus < 2 || !node.gpus[0].name.contains("sxm") || !node.gpus[0].peer_bandwidth.known())
    return;
  const double ways = gpus > 4 ? 1 : static_cast<double>(gpus - 1);
  const Parameter<ByteRate> rate{node.gpus[0].peer_bandwidth.value() / ways, from(Origin::assumed)};
  if (gpus > 4) node.switches.emplace_back("nvswitch");
  for (std::size_t a = 0; a < gpus; ++a) {
    if (gpus > 4) node.links.push_back(peer_link("nvswitch", gpu_name(a), rate));
    for (std::size_t b = 0; b < a && gpus <= 4; ++b)
      node.links.push_back(peer_link(gpu_name(b), gpu_name(a), rate));
  }
  assumed.push_back(fmt::format("NVLink joins the GPUs {} (add the output of nvidia-smi topo -m)",
                                gpus > 4 ? "through a switch" : "in all pairs"));
}

std::vector<std::string> name_parts(std::string_view name) {
  std::string text = lower_case(name);
  std::ranges::replace_if(
      text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, ' ')) {
    if (!part.empty())
      parts.emplace_back(part.starts_with("sxm") || part.starts_with("hbm3") ? "sxm" : part);
  }
  return parts;
}

/// "DDR5-4800", "4800 MT/s" or "4800".
double transfers_in(const std::string& type) {
  const std::string text = type.substr(type.rfind('-') + 1);
  const double rate = plain_number(trim(text.substr(0, text.find_first_of("Mm")))).value_or(0);
  if (rate < 100) refuse("\"{}\" is no type of memory; write one such as DDR5-4800", type);
  return rate * 1e6;
}

class Datasheet {
 public:
  Datasheet(const std::map<std::string, std::string>& lines, Assumptions& assumed)
      : lines_(lines), assumed_(assumed) {}

  template <class Parse>
  [[nodiscard]] double read(const std::string& key, double fallback, const Parse& parse) const {
    return lines_.contains(key)
               ? located("--set " + key, [&] { return static_cast<double>(parse(lines_.at(key))); })
               : fallback;
  }
  [[nodiscard]] int count(const std::string& key, int fallback, int least = 1) const {
    return static_cast<int>(read(
        key, fallback, [&](const std::string& text) { return parse_count(text, least, 4096); }));
  }
  template <class Q>
  void figure(const std::string& key, Q found, Parameter<Q>& figure) const {
    const double value = read(key, found.si(), [](const std::string& text) {
      return parse_measure(text, {dimension_of<Q>});
    });
    if (value > 0) figure = {Q{value}, from(Origin::datasheet)};
    if (figure.origin == Origin::assumed)
      assumed_.push_back(fmt::format("{} is {} (--set {}=...)", key, to_text(figure.value()), key));
  }

 private:
  const std::map<std::string, std::string>& lines_;
  Assumptions& assumed_;
};

}  // namespace

void apply_wiring(NodeType& node, const FoundWiring& wiring, int generation, Assumptions& assumed) {
  node.nics = wiring.nics;
  node.switches = wiring.switches;
  node.links.clear();
  const int of_the_gpu = node.gpus.empty() ? 4 : node.gpus[0].pcie_generation;
  const int usual = generation > 0 ? generation : of_the_gpu;
  bool guessed = false;
  for (FoundLink found : wiring.links) {
    // Some files show each NUMA domain as a socket.
    if (is_socket(found.from))
      found.from =
          fmt::format("cpu{}", std::stoi(found.from.substr(3)) * node.cpu.sockets / wiring.sockets);
    if (found.kind == LinkKind::pcie) {
      Link& link = node.links.emplace_back(pcie_link(
          found.from, found.to, found.generation > 0 ? found.generation : usual, found.lanes));
      if (found.generation > 0 || generation > 0) continue;
      link.bandwidth = {link.bandwidth.value(),
                        node.gpus.empty() || node.gpus[0].clock.origin == Origin::assumed
                            ? unknown_part
                            : from(Origin::assumed)};
      guessed = true;
      continue;
    }
    const Parameter<ByteRate> each = one_peer_link(node.gpus.at(0));
    node.links.push_back(peer_link(found.from, found.to,
                                   found.count > 0
                                       ? Parameter(found.count * each.value(), each)
                                       : Parameter(found.nominal, from(Origin::datasheet))));
    node.links.back().kind = found.kind;
  }
  if (guessed)
    assumed.push_back(
        fmt::format("links that state no rate are PCIe {} x16 (--set pcie.generation=...)", usual));
  if (!wiring.shows_nvlinks) assume_nvlinks(node, assumed);
  link_sockets(node);
  if (node.cpu.sockets == 1) return;
  // Xeons of PCIe 3 and before pass no peer copies between sockets.
  const bool old = std::ranges::all_of(node.links, [](const Link& link) {
    return link.kind != LinkKind::pcie || link.bandwidth.value() < 16 * gigabyte_per_second;
  });
  if (old && node.peer_access == PeerAccess::all) node.peer_access = PeerAccess::socket;
  assumed.push_back(
      fmt::format("the link between sockets (--set socket.bandwidth=...), and that peer copies "
                  "across it are {}",
                  old ? "staged" : "direct"));
}

bool select_gpus(FoundWiring& wiring, const std::vector<std::string>& addresses) {
  // Tools differ in letter case, and in the zeros before the domain.
  const auto plain = [](const std::string& address) {
    return lower_case(address.substr(std::min(address.size(), address.find_first_not_of("0:"))));
  };
  std::map<std::string, std::string> names;
  for (const std::string& address : addresses) {
    const auto found = std::ranges::find(wiring.addresses, plain(address), plain);
    if (found == wiring.addresses.end() ||
        !names
             .emplace(gpu_name(static_cast<std::size_t>(found - wiring.addresses.begin())),
                      gpu_name(names.size()))
             .second)
      return false;
  }
  const auto is_hidden = [&](const std::string& end) {
    return is_gpu(end) && !names.contains(end);
  };
  std::erase_if(wiring.links,
                [&](const FoundLink& link) { return is_hidden(link.from) || is_hidden(link.to); });
  for (FoundLink& link : wiring.links) {
    for (std::string* end : {&link.from, &link.to}) *end = is_gpu(*end) ? names[*end] : *end;
  }
  wiring.addresses = addresses;
  return true;
}

Gpu identify_gpu(const std::string& product, bool has_nvlink, Assumptions& assumed) {
  std::vector<std::string> words = name_parts(product);
  const bool says_form =
      std::ranges::contains(words, "sxm") || std::ranges::contains(words, "pcie");
  if (!says_form) words.emplace_back(has_nvlink ? "sxm" : "pcie");
  const auto hits = [&](const std::string& name) {
    // Every part must be there, except the form and the size of the memory, which only rank.
    int score = 0;
    for (const std::string& part : name_parts(name)) {
      const bool there = std::ranges::contains(words, part);
      if (!there && part != "sxm" && part != "pcie" && !part.ends_with("gb")) return 0;
      score += there ? 1 : 0;
    }
    return score;
  };
  const std::string best = std::ranges::max(catalogue_names(Shelf::gpus), {}, hits);
  if (hits(best) > 0 && !std::ranges::contains(words, "laptop")) {
    Gpu gpu = read_gpu(find_document(best, {Shelf::gpus}, "GPU"));
    for (const std::string& word : words) {
      if (const auto size = plain_number(word.substr(0, word.size() - 2));
          word.ends_with("gb") && size > 0)
        gpu.memory.size.si = size.value_or(0) * gibibyte.si();
    }
    assumed.push_back(fmt::format("\"{}\" is the catalogue's {} (--gpu NAME)", product, best));
    return gpu;
  }
  Machine holder;
  holder.nodes.emplace_back().gpus.push_back(
      read_gpu(find_document("a100-pcie-80gb", {Shelf::gpus}, "GPU")));
  for (const MachineKey& key : machine_keys(holder)) {
    if (key.provenance() != nullptr && key.provenance()->origin == Origin::datasheet)
      *key.provenance() = {Origin::assumed, 1};
  }
  Gpu gpu = holder.nodes[0].gpus[0];
  gpu.name = gpu.product = product.empty() ? "unknown GPU" : product;
  gpu.peer_bandwidth = {};
  assumed.push_back(fmt::format("the GPU{} has the figures of an A100 (--gpu NAME)",
                                product.empty() ? "" : " \"" + product + "\""));
  return gpu;
}

void apply_datasheet(Cpu& cpu, const FoundCpu& found,
                     const std::map<std::string, std::string>& lines, Assumptions& assumed) {
  const Datasheet sheet(lines, assumed);
  const CoreClass& before = cpu.classes[0];
  Cpu built{.name = found.name.empty() ? cpu.name : found.name,
            .sockets = sheet.count("cpu.sockets", cpu.sockets)};
  if (lines.contains("cpu.name")) built.name = lines.at("cpu.name");
  CoreClass& kind = built.classes.emplace_back();
  const int stated =
      sheet.count("cpu.cores", built.sockets * sheet.count("cpu.cores_per_socket", 0));
  kind.cores = found.cores > 0 ? found.cores : cpu.cores();
  if (stated > 0) kind.cores = stated;
  if (stated + found.cores == 0 && before.clock.origin == Origin::assumed)
    assumed.push_back(fmt::format("the node has {} cores (--set cpu.cores=...)", kind.cores));
  kind.threads_per_core =
      found.threads_per_core > 0 ? found.threads_per_core : before.threads_per_core;
  kind.units.emplace_back().bits = sheet.count("cpu.vector_bits", before.units.back().bits, 64);
  const auto add_cache = [&](Bytes size, int sharers) {
    kind.caches.emplace_back().size = {size, from(Origin::datasheet)};
    kind.caches.back().shared_by = sharers;
  };
  for (const auto& [size, sharers] : found.caches) add_cache(size, sharers);
  for (const Cache& cache : before.caches) {
    if (found.caches.empty() && cache.size.origin != Origin::assumed)
      add_cache(cache.size.value(), cache.shared_by);
  }
  kind.clock = before.clock;
  const std::size_t at = found.name.find('@');
  sheet.figure(
      "cpu.clock",
      Hertz{at == std::string::npos ? 0 : 1e9 * std::strtod(found.name.c_str() + at + 1, nullptr)},
      kind.clock);
  built.memory.size = cpu.memory.size;
  sheet.figure("cpu.memory.size", found.memory, built.memory.size);
  auto& load = built.memory.bandwidth[Mix::load] = cpu.memory.bandwidth[Mix::load];
  load.points = {load.points.back()};
  const double channels = sheet.count("cpu.memory.channels", 0);
  const double transfers = sheet.read("cpu.memory.type", 0, transfers_in);
  if ((channels > 0) != (transfers > 0))
    refuse(
        "the memory needs both its channels and its type, as in --set cpu.memory.channels=8 --set "
        "cpu.memory.type=DDR5-4800");
  // A channel moves 8 B at a time, and loads reach about 80% of that.
  if (channels > 0)
    load = {{{Origin::assumed, 0.1}, {{1, 0.8 * 8 * channels * built.sockets * transfers}}}};
  if (load.origin == Origin::assumed && load.spread > 0.1)
    assumed.push_back(
        fmt::format("the memory gives {} (--set cpu.memory.channels=... --set cpu.memory.type=...)",
                    to_text(ByteRate{load.points[0].y})));
  assume_missing(built);
  cpu = std::move(built);
}

}  // namespace hetcast
