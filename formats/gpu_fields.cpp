#include "formats/fields.hpp"

namespace hetcast {
namespace {

void describe_hardware(Fields& f, Gpu& gpu) {
  const auto cache = [&](std::string_view key, GpuCache& level) {
    f.section(key, [&] {
      f("size", level.size);
      f("usable", level.usable);
      f("bytes_per_cycle", level.bytes_per_cycle);
    });
  };
  f("clock", gpu.clock);
  f.section("sm", [&] {
    f.count("count", gpu.sm.count, 1, 65536);
    f.count("threads", gpu.sm.threads, 32, 16384);
    f.count("blocks", gpu.sm.blocks, 1, 1024);
    f.count("warp", gpu.sm.warp, 1, 1024);
    f.count("registers", gpu.sm.registers, 1024, 1 << 24);
    f("shared_memory", gpu.sm.shared_memory);
    f("shared_bytes_per_cycle", gpu.sm.shared_bytes_per_cycle);
    f("line_cycles", gpu.sm.line_cycles);
    f("sfu_per_cycle", gpu.sm.sfu_per_cycle);
    f("efficiency", gpu.sm.efficiency);
  });
  f("peak", gpu.peak);
  f("tensor", gpu.tensor);
  f("latency_cycles", gpu.latency_cycles);
  cache("l1", gpu.l1);
  cache("l2", gpu.l2);
  cache("l3", gpu.l3);
  f.section("memory", [&] {
    f("size", gpu.memory.size);
    f("bandwidth", gpu.memory.bandwidth);
    f("after_ecc", gpu.memory.after_ecc);
    f("sector", gpu.memory.sector);
    f("efficiency", gpu.memory.efficiency);
    f("read_efficiency", gpu.memory.read_efficiency);
    f("strided_efficiency", gpu.memory.strided_efficiency);
    f("gather_efficiency", gpu.memory.gather_efficiency);
  });
  f("spread_atomics", gpu.spread_atomics);
  f("contended_atomics", gpu.contended_atomics);
  f("launch", gpu.launch, Range::non_negative);
  f("synchronize", gpu.synchronize, Range::non_negative);
  f.section("power", [&] {
    f("limit", gpu.power.limit);
    f("vector_energy", gpu.power.vector_energy);
    f("tensor_energy", gpu.power.tensor_energy);
    f("sustained", gpu.power.sustained);
  });
  f.count("pcie_generation", gpu.pcie_generation, 1, 6);
  f.count("pcie_lanes", gpu.pcie_lanes, 1, 32);
  f("peer_bandwidth", gpu.peer_bandwidth);
  f.count("copy_engines", gpu.copy_engines, 1, 64);
  f.flag("stages_peer_copies", gpu.stages_peer_copies);
  f.flag("switch_reduction", gpu.switch_reduction);
}

void describe_products(Fields& f, Gpu& gpu) {
  const auto unit = [&](std::string_view key, GemmUnit& costs) {
    f.section(key, [&] {
      f("efficiency", costs.efficiency);
      f("tile_cost", costs.tile_cost);
      f("startup", costs.startup);
    });
  };
  f.section("gemm", [&] {
    unit("vector", gpu.gemm.vector);
    unit("tensor", gpu.gemm.tensor);
    f("batched_tile", gpu.gemm.batched_tile);
    f("wave_rounding", gpu.gemm.wave_rounding);
    f("streaming", gpu.gemm.streaming);
    f("unaligned", gpu.gemm.unaligned);
  });
  f.section("conv", [&] {
    f("implicit", gpu.conv.implicit);
    f("fused_winograd", gpu.conv.fused_winograd);
    f("winograd", gpu.conv.winograd);
    f("transforms", gpu.conv.transforms);
    f("setup", gpu.conv.setup);
  });
}

void describe_streaming_libraries(Fields& f, Gpu& gpu) {
  const auto row_norm = [&](std::string_view key, RowNormLibrary& costs) {
    f.section(key, [&] {
      f("streaming", costs.streaming);
      f("rows_per_sm", costs.rows_per_sm);
      f("row_cycles", costs.row_cycles);
    });
  };
  f.section("fft", [&] {
    f("compute", gpu.fft.compute);
    f("streaming", gpu.fft.streaming);
    f("strided", gpu.fft.strided);
    f("crowding", gpu.fft.crowding);
    f("mixed_radix", gpu.fft.mixed_radix);
  });
  f.section("spmv", [&] {
    f("streaming", gpu.spmv.streaming);
    f("row_bytes", gpu.spmv.row_bytes);
    f("gather_bytes", gpu.spmv.gather_bytes);
    f("long_row", gpu.spmv.long_row);
    f("wide_rows", gpu.spmv.wide_rows);
  });
  row_norm("softmax", gpu.softmax);
  row_norm("layernorm", gpu.layernorm);
}

}  // namespace

void describe(Fields& fields, Gpu& gpu) {
  fields.text("name", gpu.name);
  fields.text("product", gpu.product);
  fields.text("architecture", gpu.architecture);
  fields.text("family", gpu.family);
  fields.text("uuid", gpu.uuid);
  fields.text("pci_address", gpu.pci_address);
  fields.text("conditions", gpu.conditions);
  describe_hardware(fields, gpu);
  describe_products(fields, gpu);
  describe_streaming_libraries(fields, gpu);
  fields.section("sweeps", [&] {
    fields("bandwidth", gpu.sweeps.bandwidth);
    fields("latency", gpu.sweeps.latency);
    fields("memory_by_occupancy", gpu.sweeps.memory_by_occupancy);
    fields("l2_by_occupancy", gpu.sweeps.l2_by_occupancy);
    fields("l1_by_occupancy", gpu.sweeps.l1_by_occupancy);
    fields("shared_by_occupancy", gpu.sweeps.shared_by_occupancy);
  });
}

}  // namespace hetcast
