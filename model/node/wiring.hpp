#pragma once

#include "model/machine/machine.hpp"

namespace hetcast {

/// Links for a node that states none. Each GPU gets its own link to the socket that served it best,
/// or else to the first. Where all GPUs together got less than their sum, those of a socket share
/// an uplink. Two GPUs whose copies differ from that route's get a link of their own.
void wire(NodeType& node);

/// Gives each GPU's PCIe link the rates that were timed on it, unless it has measured ones.
void apply_transfers(NodeType& node);

}  // namespace hetcast
