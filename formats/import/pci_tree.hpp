#pragma once

#include <map>
#include <pugixml.hpp>

#include "formats/import/readers.hpp"

namespace hetcast {

/// Parses the element `root`, wherever it stands in `text`. Returns whether there is one.
bool parse_element(std::string_view text, const std::string& root, const Findings& findings,
                   pugi::xml_document& document);

/// Collects the devices that an XML file hangs below sockets and switches.
class PciTree {
 public:
  /// It joins the wiring only once a device hangs below it.
  std::string add_switch(FoundLink uplink);
  /// Returns its position among the GPUs as they were added. They are named in the order of `rank`.
  std::size_t add_gpu(FoundLink uplink, std::string rank, std::string address);
  void add_nic(FoundLink uplink);

  /// Returns the name of each GPU.
  std::vector<std::string> finish(Findings& findings, FoundWiring& wiring);

 private:
  struct Device {
    FoundLink uplink;
    std::string rank;
    std::string address;
  };

  std::map<std::string, FoundLink> switches_;
  std::vector<Device> gpus_;
  std::vector<FoundLink> nics_;
};

/// Adds to the link between the two ends, if there is one.
void add_peer_link(FoundWiring& wiring, const FoundLink& link);

}  // namespace hetcast
