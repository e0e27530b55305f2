// What NCCL_TOPO_DUMP_FILE writes and NCCL_TOPO_FILE reads, for NCCL and RCCL.

#include <algorithm>
#include <cmath>

#include "formats/import/pci_tree.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

class NcclXmlReader {
 public:
  NcclXmlReader(pugi::xml_node root, Findings& findings) {
    wiring_.sockets = 0;
    for (const pugi::xml_node cpu : root.children("cpu"))
      visit(cpu, fmt::format("cpu{}", wiring_.sockets++));
    const std::vector<std::string> names = tree_.finish(findings, wiring_);
    for (std::size_t gpu = 0; gpu < gpus_.size(); ++gpu) {
      wiring_.shows_nvlinks = wiring_.shows_nvlinks || !gpus_[gpu].child("gpu").empty();
      for (const pugi::xpath_node& link : gpus_[gpu].select_nodes("gpu/nvlink | gpu/xgmi"))
        add_peer(link.node(), gpu, names);
    }
    findings.wiring = std::move(wiring_);
  }

 private:
  void visit(pugi::xml_node element, const std::string& parent) {
    for (const pugi::xml_node nic : element.children("nic")) add_nic(nic, {parent});
    for (const pugi::xml_node pci : element.children("pci")) {
      // 2.5, 5, 8, 16, 32 and 64 GT/s.
      const double transfers = pci.attribute("link_speed").as_double();
      const int lanes = pci.attribute("link_width").as_int();
      const FoundLink uplink{.from = parent,
                             .generation = transfers >= 2 && transfers <= 64
                                               ? static_cast<int>(std::lround(std::log2(transfers)))
                                               : 0,
                             .lanes = lanes >= 1 && lanes <= 32 ? lanes : 16};
      const std::string_view kind = pci.attribute("class").value();
      const pugi::xml_node gpu = pci.child("gpu");
      if (!gpu.empty() || kind.starts_with("0x03") || kind.starts_with("0x12")) {
        tree_.add_gpu(uplink, fmt::format("{:09}", gpu.attribute("dev").as_uint()),
                      lower_case(pci.attribute("busid").value()));
        gpus_.push_back(pci);
      } else if (!pci.child("nic").empty() || kind.starts_with("0x02")) {
        add_nic(pci.child("nic"), uplink);
      } else {
        visit(pci, tree_.add_switch(uplink));
      }
    }
  }

  void add_nic(pugi::xml_node nic, const FoundLink& uplink) {
    tree_.add_nic(uplink);
    wiring_.nic_rate = std::max(
        wiring_.nic_rate, ByteRate{nic.child("net").attribute("speed").as_double() * 1e6 / 8});
  }

  void add_peer(pugi::xml_node link, std::size_t gpu, const std::vector<std::string>& names) {
    const std::string_view target_class = link.attribute("tclass").value();
    FoundLink found{
        .to = names[gpu], .kind = LinkKind::nvlink, .count = link.attribute("count").as_double()};
    if (target_class == "0x068000") found.from = "nvswitch";
    if (target_class == "0x068001") {
      found.kind = LinkKind::coherent;
      found.from =
          fmt::format("cpu{}", link.select_nodes("ancestor::cpu/preceding-sibling::cpu").size());
    }
    for (std::size_t other = 0; other < gpu; ++other) {
      if (same_ignoring_case(gpus_[other].attribute("busid").value(),
                             link.attribute("target").value()))
        found.from = names[other];
    }
    if (!found.from.empty() && found.count > 0) add_peer_link(wiring_, found);
  }

  FoundWiring wiring_{.detail = 2};
  PciTree tree_;
  std::vector<pugi::xml_node> gpus_;
};

}  // namespace

bool read_nccl_topology(std::string_view text, Findings& findings) {
  pugi::xml_document document;
  if (!parse_element(text, "system", findings, document) ||
      document.first_child().child("cpu").empty())
    return false;
  const NcclXmlReader reader(document.first_child(), findings);
  return true;
}

}  // namespace hetcast
