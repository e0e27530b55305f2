"""What must hold for every built-in workload on every built-in server."""

import math

import pytest

import hetcast

WORKLOADS = [entry["name"] for entry in hetcast.catalogue("workloads")]
SERVERS = [
    *("alps", "dgx-1v", "dgx-2", "dgx-a100", "dgx-h100", "frontier", "gh200-node", "pcie-balance"),
    *("pcie-cascade", "pcie-common", "selene", "summit", "tianhe-1a", "titan", "xeon-phi-node"),
]
# Each key of --set, with its unit and the key that holds its present value.
RATES = {
    "gpu.clock": ("Hz", "gpu.clock"),
    "gpu.memory.bandwidth": ("B/s", "gpu.memory.bandwidth"),
    "cpu.clock": ("Hz", "cpu.clock"),
    "cpu.memory.bandwidth": ("B/s", "cpu.memory.bandwidth.load"),
    "network.bandwidth": ("B/s", "network.bandwidth"),
}
TARGETS = [{"nodes": 1}, {"nodes": 4}, {"nodes": 2, "on": "cpu"}]
MACHINES = {name: hetcast.Machine(name) for name in SERVERS}


def answers(workload):
    """Each way to run it that is not refused."""
    found = 0
    for server in SERVERS:
        for target in TARGETS:
            try:
                yield server, target, hetcast.predict(workload, server, **target)
                found += 1
            except hetcast.InputError:
                continue
    assert found >= 3


@pytest.mark.parametrize("workload", WORKLOADS)
def test_times_are_finite_within_the_peaks_and_no_longer_on_better_hardware(workload):
    for server, target, answer in answers(workload):
        low, high = answer.interval
        assert 0 < low <= answer.seconds <= high < math.inf
        node, used = MACHINES[server].data, answer.data["target"]
        gpu = node["gpu_devices"][0]
        precision = answer.data["parameters"].get("precision", "f64")
        peak = node[f"peak_{precision}"]["all_threads"]
        peak += used["gpus"] * max(gpu["peak"][precision], gpu["tensor"][precision] or 0)
        # Winograd's convolutions need as little as a quarter of the flops that are counted.
        saving = 4 if workload in ("conv2d", "resnet50", "vgg16") else 1
        assert answer.flops / answer.seconds <= saving * peak * target["nodes"], (server, target)
        bandwidth = node["load_bandwidth"]["memory"]["all_threads"] * 1.5
        bandwidth += used["gpus"] * gpu["memory_bandwidth"]
        assert answer.data["memory_bytes"] / answer.seconds <= bandwidth * target["nodes"]

        faster = {
            key: [
                f"{MACHINES[server][now] * (1.5 if key == other else 1)} {unit}" for other in RATES
            ]
            for key, (unit, now) in RATES.items()
            if now in MACHINES[server].parameters or key.startswith("gpu")
        }
        times = hetcast.predict(workload, server, **target, **faster).seconds
        assert times.max() <= 1.001 * answer.seconds, (server, target, times / answer.seconds)
