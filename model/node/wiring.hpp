#pragma once

#include "model/machine/machine.hpp"

namespace hetcast {

/// Links for a node that states none. Each GPU gets its own link to the socket that served it best,
/// or else to the first. Where all GPUs together got less than their sum, those of a socket share
/// an uplink.
void wire(NodeType& node);

/// Puts `gpu` in every slot of `node`, whose links slow to what it can use; or `count` of them on
/// PCIe, if it has none.
void install_gpu(NodeType& node, const Gpu& gpu, int count);

/// An assumed link between each two sockets, unless the node has any.
void link_sockets(NodeType& node);

}  // namespace hetcast
