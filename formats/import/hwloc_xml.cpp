// The XML of hwloc 1, 2 and 3. hwloc's own library reads no version later than itself.

#include <algorithm>
#include <cmath>
#include <sstream>

#include "formats/import/pci_tree.hpp"
#include "model/node/links.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

std::string_view type_of(pugi::xml_node object) { return object.attribute("type").value(); }

bool is_package(pugi::xml_node object) {
  return type_of(object) == "Package" || type_of(object) == "Socket";
}

int count_of(pugi::xml_node object, const char* type) {
  return static_cast<int>(
      object.select_nodes(fmt::format(".//object[@type='{}']", type).c_str()).size());
}

std::string info_below(pugi::xml_node object, const char* name) {
  return std::string(trim(object.select_node(fmt::format(".//info[@name='{}']", name).c_str())
                              .node()
                              .attribute("value")
                              .value()));
}

/// hwloc gives only the rate, which several generations reach; the widest link is likeliest.
FoundLink uplink_of(pugi::xml_node object, const std::string& parent) {
  const double rate = object.attribute("pci_link_speed").as_double() * 1e9;
  for (const int lanes : {16, 8, 4, 2, 1}) {
    for (int generation = 1; generation <= 6; ++generation) {
      if (std::abs(rate / pcie_line_rate(generation, lanes).si() - 1) < 0.01)
        return {.from = parent, .generation = generation, .lanes = lanes};
    }
  }
  return {parent};
}

std::vector<std::string> words_of(pugi::xml_node matrix, const char* name) {
  std::vector<std::string> words;
  for (const pugi::xml_node part : matrix.children(name)) {
    std::istringstream text(part.child_value());
    for (std::string word; text >> word;) words.push_back(word.substr(word.find(':') + 1));
  }
  return words;
}

class HwlocReader {
 public:
  HwlocReader(pugi::xml_node root, Findings& findings) : findings_(findings) {
    for (const pugi::xpath_node& object : root.select_nodes(".//object")) {
      if (is_package(object.node())) packages_.push_back(object.node());
    }
    wiring_.sockets = std::max(1, static_cast<int>(packages_.size()));
    read_cpu(root);
    for (const pugi::xml_node object : root.children("object")) visit(object, "cpu0", 0);
    const std::vector<std::string> names = tree_.finish(findings, wiring_);
    for (const auto& [index, gpu] : gpu_indices_) ends_[index] = names[gpu];
    for (const pugi::xml_node matrix : root.children()) {
      const std::string_view name = matrix.attribute("name").value();
      if (name == "NVLinkBandwidth" || name == "XGMIBandwidth") read_peers(matrix);
    }
    findings.wiring = std::move(wiring_);
  }

 private:
  void read_cpu(pugi::xml_node root) {
    FoundCpu& cpu = wiring_.cpu;
    cpu = {info_below(root, "CPUModel"), count_of(root, "Core")};
    cpu.threads_per_core = cpu.cores > 0 ? std::max(1, count_of(root, "PU") / cpu.cores) : 0;
    for (const pugi::xpath_node& domain : root.select_nodes(".//object[@type='NUMANode']")) {
      // A GPU's memory is a domain without cores.
      if (std::string_view(domain.node().attribute("cpuset").value()) != "0x0" &&
          std::string_view(domain.node().attribute("subtype").value()) != "GPUMemory")
        cpu.memory += Bytes{domain.node().attribute("local_memory").as_double()};
    }
    for (pugi::xml_node above = root.select_node(".//object[@type='Core']").node(); !above.empty();
         above = above.parent()) {
      if (above.attribute("cache_size").as_double() > 0 &&
          above.attribute("cache_type").as_int() != 2 && cpu.caches.size() < 3)
        cpu.caches.emplace_back(Bytes{above.attribute("cache_size").as_double()},
                                count_of(above, "Core"));
    }
  }

  /// Below a host bridge come a root port, and then each switch's upstream and downstream port.
  void visit(pugi::xml_node object, std::string parent, int bridges) {
    if (type_of(object) == "PCIDev") return add_device(object, parent);
    if (type_of(object) == "Bridge") {
      const bool of_the_host =
          std::string_view(object.attribute("bridge_type").value()).starts_with('0');
      bridges = of_the_host ? 0 : bridges + 1;
      if (bridges > 0 && bridges % 2 == 0) parent = tree_.add_switch(uplink_of(object, parent));
    } else if (const pugi::xml_node package =
                   is_package(object) ? object : object.find_node(is_package);
               !package.empty()) {
      parent = fmt::format("cpu{}", std::ranges::find(packages_, package) - packages_.begin());
      if (package == object) ends_[object.attribute("gp_index").value()] = parent;
    }
    for (const pugi::xml_node child : object.children("object")) visit(child, parent, bridges);
  }

  void add_device(pugi::xml_node object, const std::string& parent) {
    const std::string_view kind = object.attribute("pci_type").value();
    if (kind.starts_with("0200") || kind.starts_with("0207") || kind.starts_with("0208") ||
        kind.starts_with("0c06"))
      tree_.add_nic(uplink_of(object, parent));
    if (kind.starts_with("0680")) ends_[object.attribute("gp_index").value()] = "nvswitch";
    const bool computes = !object
                               .select_node(
                                   "object[starts-with(@name,'cuda') or starts-with(@name,'nvml') "
                                   "or starts-with(@name,'rsmi') or starts-with(@name,'opencl')]")
                               .node()
                               .empty();
    // A board's own VGA chip has the class of a graphics card.
    if (!computes && !kind.starts_with("0302") && !kind.starts_with("0380") &&
        !kind.starts_with("0300 [10de") && !kind.starts_with("1200 [1002"))
      return;
    const std::size_t gpu =
        tree_.add_gpu(uplink_of(object, parent), "", object.attribute("pci_busid").value());
    for (const pugi::xml_node device : object.children("object"))
      gpu_indices_[device.attribute("gp_index").value()] = gpu;
    for (const char* name : {"GPUModel", "PCIDevice"}) {
      if (findings_.gpu_product.empty()) findings_.gpu_product = info_below(object, name);
    }
  }

  void read_peers(pugi::xml_node matrix) {
    const std::vector<std::string> indices = words_of(matrix, "indexes");
    const std::vector<std::string> values = words_of(matrix, "u64values");
    if (values.size() != indices.size() * indices.size())
      refuse("{}: the matrix {} is not square; save lstopo's own output", findings_.file,
             matrix.attribute("name").value());
    wiring_.shows_nvlinks = true;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::string& gpu = ends_[indices[i / indices.size()]];
      const std::string& other = ends_[indices[i % indices.size()]];
      const ByteRate rate{1e6 * std::strtod(values[i].c_str(), nullptr)};
      if (!is_gpu(gpu) || other.empty() || (is_gpu(other) && other >= gpu) || !(rate > ByteRate{}))
        continue;
      add_peer_link(wiring_, {.from = other,
                              .to = gpu,
                              .kind = is_socket(other) ? LinkKind::coherent : LinkKind::nvlink,
                              .nominal = rate});
    }
  }

  Findings& findings_;
  FoundWiring wiring_{.detail = 3};
  PciTree tree_;
  std::vector<pugi::xml_node> packages_;
  /// By gp_index.
  std::map<std::string, std::string> ends_;
  std::map<std::string, std::size_t> gpu_indices_;
};

}  // namespace

bool read_hwloc(std::string_view text, Findings& findings) {
  pugi::xml_document document;
  if (!parse_element(text, "topology", findings, document) ||
      document.first_child().child("object").empty())
    return false;
  const HwlocReader reader(document.first_child(), findings);
  return true;
}

}  // namespace hetcast
