#include "model/cluster/patterns.hpp"

#include <array>

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

Channel channel(Seconds latency, Seconds overhead, ByteRate bandwidth) {
  const Provenance known = from(Origin::datasheet);
  return {{{Bytes{}, known},
           {latency, known},
           {overhead, known},
           {overhead, known},
           {bandwidth, known}}};
}

double allreduce(int nodes, Bytes bytes, const Channel& network) {
  return collective_time({.nodes = nodes, .network = &network}, Collective::allreduce, bytes,
                         {1.0 * nodes})
      .time.si();
}

TEST_CASE("one message takes o + L + o and its bytes") {
  const Channel network = channel(2 * microsecond, microsecond, ByteRate{1e9});
  CHECK(shift_time({.nodes = 2, .network = &network}, Bytes{1000}, 1).time.si() == near(5e-6));
}

TEST_CASE("a ring all-reduce takes 2 (p - 1) steps of a p-th") {
  const Channel network = channel(10 * nanosecond, {}, ByteRate{50e9});
  const Fabric fabric{.nodes = 8, .network = &network};
  // Recursive halving moves the same bytes in 6 steps, not 14, and is chosen.
  CHECK(allreduce(8, Bytes{100e6}, network) == near(14 * 250e-6 + 6 * 10e-9, 1e-9));
  CHECK(14 * fabric.time({.bytes = Bytes{100e6 / 8}, .leaving = 1}).time.si() ==
        near(3.50014e-3, 1e-9));
}

TEST_CASE("a large all-reduce follows the link rate, and a small one the logarithm of the ranks") {
  const Channel fast = channel(microsecond, {}, ByteRate{20e9});
  CHECK(allreduce(8, Bytes{64e6}, channel(microsecond, {}, ByteRate{20e6})) /
            allreduce(8, Bytes{64e6}, fast) ==
        near(1000, 0.01));
  CHECK(allreduce(1024, Bytes{8}, fast) == near(10e-6, 0.001));
  double before = 0;
  for (const int nodes : {8, 9, 10, 11, 1000}) {
    CHECK(allreduce(nodes, Bytes{1e6}, fast) >= before);
    before = allreduce(nodes, Bytes{1e6}, fast);
  }
}

TEST_CASE("a halo stays in the node along one axis, and shares the NIC along the other") {
  const Channel memory = channel({}, {}, ByteRate{10e9});
  const Channel network = channel({}, {}, ByteRate{1e9});
  const std::array axes{HaloAxis{4, Bytes{1e6}}, HaloAxis{4, Bytes{1e6}}};
  // Two faces through memory, then two faces from each of four ranks through one NIC.
  CHECK(halo_time({4, 4, 1, &memory, &network}, axes, false).time.si() ==
        near(2e6 / 10e9 + 8e6 / 1e9));
}

}  // namespace
}  // namespace hetcast::test
