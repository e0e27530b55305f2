// Times messages under the site's launcher. Usage: hetcast-mpi (calibrate|device|validate) ROUNDS
// Or times a whole program: hetcast-mpi (npb-ep|npb-cg|jacobi3d) THREADS

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>

#include "calibrate/network/answer.hpp"
#include "calibrate/network/pair.hpp"
#include "calibrate/network/programs.hpp"
#include "model/statistics.hpp"

namespace hetcast {
namespace {

constexpr std::size_t largest_message = std::size_t{64} << 20;
constexpr std::size_t crowd_message = std::size_t{16} << 20;

struct Series {
  std::string_view pattern;
  std::size_t bytes;
  int repeats = 0;
  std::vector<double> times;
};

std::vector<Series> plan(std::string_view task, bool one_sided) {
  std::vector<Series> series;
  std::vector<std::string_view> patterns{"ping-pong"};
  if (task != "device")
    patterns.insert(patterns.end(),
                    {"exchange", "allreduce", task == "validate" ? "periodic" : "stream"});
  if (one_sided) patterns.insert(patterns.end(), {"put", "get", "accumulate"});
  // Validation's sizes lie between those of calibration.
  const bool validates = task == "validate";
  for (const std::string_view pattern : patterns) {
    for (int step = 0; step <= (validates ? 11 : 46); ++step) {
      const auto bytes = 8 * static_cast<std::size_t>(std::round(
                                 validates ? std::pow(4.2, step) : std::exp2(step / 2.0)));
      const bool fits =
          bytes <= (pattern == "stream" ? largest_message / 256
                                        : largest_message / (pattern == "periodic" ? 2 : 1));
      if (fits && (series.empty() || series.back().bytes != bytes))
        series.push_back({pattern, bytes});
    }
  }
  if (task == "calibrate") series.push_back({"overhead", 8});
  return series;
}

/// Through the driver, so that this program needs no CUDA to build. Null without a GPU.
void* gpu_buffer(int local_rank) {
  void* const driver = ::dlopen("libcuda.so.1", RTLD_NOW);
  const auto call = [&]<class... Arguments>(const char* name, Arguments... arguments) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): dlsym gives no other type
    const auto function = reinterpret_cast<int (*)(Arguments...)>(
        driver != nullptr ? ::dlsym(driver, name) : nullptr);
    return function != nullptr && function(arguments...) == 0;
  };
  int count = 0;
  int device = 0;
  void* context = nullptr;
  void* buffer = nullptr;
  const bool works = call("cuInit", 0U) && call("cuDeviceGetCount", &count) && count > 0 &&
                     call("cuDeviceGet", &device, local_rank % count) &&
                     call("cuDevicePrimaryCtxRetain", &context, device) &&
                     call("cuCtxSetCurrent", context) &&
                     call("cuMemAlloc_v2", &buffer, largest_message);
  return works ? buffer : nullptr;
}

class MpiSurvey {
 public:
  MpiSurvey(std::string task, int rounds) : task_(std::move(task)), rounds_(rounds) {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    int size = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    using Name = std::array<char, MPI_MAX_PROCESSOR_NAME>;
    Name name{};
    int length = 0;
    MPI_Get_processor_name(name.data(), &length);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets any
    if (const char* given = std::getenv("HETCAST_NODE"))
      name[std::string_view(given).copy(name.data(), name.size() - 1)] = '\0';
    std::vector<Name> all(static_cast<std::size_t>(size));
    MPI_Allgather(name.data(), name.size(), MPI_CHAR, all.data(), name.size(), MPI_CHAR,
                  MPI_COMM_WORLD);
    for (int rank = 0; rank < size; ++rank) {
      const std::string theirs = all[static_cast<std::size_t>(rank)].data();
      const auto node =
          static_cast<std::size_t>(std::ranges::find(names_, theirs) - names_.begin());
      if (node == names_.size()) {
        names_.push_back(theirs);
        nodes_.emplace_back();
      }
      if (rank == rank_) std::tie(node_, local_) = std::pair{node, nodes_[node].size()};
      nodes_[node].push_back(rank);
    }
  }

  void run() {
    say("all", "nodes", 0, static_cast<double>(nodes_.size()));
    say("all", "ranks", 0, static_cast<double>(nodes_[0].size()));
    if (run_program(task_, rounds_, local_)) return say("all", "end", 0, 0);
    if (nodes_[0].size() > 1)
      with_pair(nodes_[0][1], [&](MPI_Comm pair) { survey_pair("shared", pair); });
    if (nodes_.size() > 1)
      with_pair(nodes_[1][0], [&](MPI_Comm pair) { survey_pair("network", pair); });
    if (task_ == "calibrate") {
      if (nodes_[0].size() > 2) crowd("shared", node_, local_ ^ 1U);
      if (nodes_.size() > 1 && nodes_[0].size() > 1) crowd("network", node_ ^ 1U, local_);
      survey_nodes();
    }
    say("all", "end", 0, 0);
  }

 private:
  /// Rank 0 and `partner` work, and the rest sleep.
  template <class Work>
  void with_pair(int partner, const Work& work) const {
    MPI_Comm pair = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank_ == 0 || rank_ == partner ? 0 : MPI_UNDEFINED, rank_,
                   &pair);
    if (pair != MPI_COMM_NULL) {
      work(pair);
      MPI_Comm_free(&pair);
    }
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) ::usleep(1000);
  }

  /// Every round visits all sizes, so that a passing disturbance spoils one sample of each.
  void survey_pair(std::string_view medium, MPI_Comm comm) const {
    const bool on_gpus = task_ == "device";
    void* const source = on_gpus ? gpu_buffer(static_cast<int>(local_)) : nullptr;
    void* const target = on_gpus ? gpu_buffer(static_cast<int>(local_)) : nullptr;
    if (on_gpus && target == nullptr) MPI_Abort(MPI_COMM_WORLD, 1);
    RankPair pair(comm, largest_message, source, target);
    std::vector<Series> all = plan(task_, pair.has_window());
    for (int round = 0; round < rounds_; ++round) {
      for (Series& series : all) {
        // Buffers that outgrow the caches need no warming.
        const double warm =
            series.bytes > crowd_message && round > 0
                ? 1
                : pair.time(series.pattern, series.bytes, series.bytes < crowd_message / 4 ? 3 : 1);
        series.repeats = static_cast<int>(std::clamp(5e-4 / warm, 1.0, 1000.0));
        MPI_Bcast(&series.repeats, 1, MPI_INT, 0, comm);
        series.times.push_back(pair.time(series.pattern, series.bytes, series.repeats));
        if (series.bytes >= crowd_message) say(medium, "progress", 0, (round + 0.5) / rounds_);
      }
    }
    for (const Series& series : all) {
      const bool right = on_gpus || series.pattern == "stream" || series.pattern == "overhead" ||
                         series.bytes > crowd_message * (task_ == "validate" ? 4 : 1) ||
                         pair.is_right(series.pattern, series.bytes);
      say(medium, series.pattern, series.bytes, right ? median(series.times) : -1);
      say(medium, "spread", series.bytes, robust_spread(series.times));
    }
  }

  /// All ranks swap large messages at once.
  void crowd(std::string_view medium, std::size_t node, std::size_t local) const {
    const int partner =
        node < nodes_.size() && local < nodes_[node].size() ? nodes_[node][local] : MPI_PROC_NULL;
    const std::vector<char> source(crowd_message, 1);
    std::vector<char> target(crowd_message);
    std::vector<double> times;
    for (int round = 0; round < rounds_; ++round) {
      MPI_Barrier(MPI_COMM_WORLD);
      const double start = MPI_Wtime();
      MPI_Sendrecv(source.data(), crowd_message, MPI_CHAR, partner, 0, target.data(), crowd_message,
                   MPI_CHAR, partner, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      MPI_Barrier(MPI_COMM_WORLD);
      times.push_back(MPI_Wtime() - start);
      say(medium, "progress", 0, 1);
    }
    const std::size_t senders = medium == "shared" ? nodes_[0].size() / 2 * 2
                                                   : std::min(nodes_[0].size(), nodes_[1].size());
    say(medium, "all-ranks", senders * crowd_message, median(times));
  }

  /// Every rank's arithmetic, its jitter and its memory; and every node's link to the first.
  void survey_nodes() const {
    std::vector<double> quanta;
    for (int turn = 0; turn < 200; ++turn) {
      const double start = MPI_Wtime();
      volatile double value = 1;
      for (int i = 0; i < 300'000; ++i) value = value * 0.999 + 1;
      quanta.push_back(MPI_Wtime() - start);
    }
    std::vector<char> buffer(4 * crowd_message, 1);
    std::vector<double> copies;
    MPI_Barrier(MPI_COMM_WORLD);
    for (int turn = 0; turn < 9; ++turn) {
      const double start = MPI_Wtime();
      std::copy_n(buffer.begin(), 2 * crowd_message, buffer.begin() + 2 * crowd_message);
      copies.push_back(MPI_Wtime() - start);
    }
    const double typical = median(quanta);
    // Delays are one-sided, so the upper tail stands for a standard deviation.
    const std::array own{typical, median(copies),
                         (quantile(quanta, 0.95) / typical - 1) / deviations_for_90_percent *
                             std::sqrt(typical / 1e-3)};
    std::size_t ranks = 0;
    for (const std::vector<int>& node : nodes_) ranks += node.size();
    std::vector<std::array<double, 3>> all(ranks);
    MPI_Gather(own.data(), 3, MPI_DOUBLE, all.data(), 3, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    constexpr std::array figures{"arithmetic", "memory", "jitter"};
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      for (std::size_t figure = 0; figure < figures.size(); ++figure) {
        std::vector<double> values;
        for (const int rank : nodes_[node])
          values.push_back(all[static_cast<std::size_t>(rank)].at(figure));
        say(names_[node], figures.at(figure), 0, median(values));
      }
      if (node > 0) survey_link(node, buffer);
    }
  }

  void survey_link(std::size_t node, std::vector<char>& buffer) const {
    if (rank_ != 0 && rank_ != nodes_[node][0]) return;
    const int other = rank_ == 0 ? nodes_[node][0] : 0;
    std::vector<double> times;
    for (int turn = 0; turn < 5; ++turn) {
      const double start = MPI_Wtime();
      MPI_Sendrecv(buffer.data(), crowd_message / 4, MPI_CHAR, other, 0, &buffer[crowd_message],
                   crowd_message / 4, MPI_CHAR, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      times.push_back(MPI_Wtime() - start);
    }
    say(names_[node], "link", 0, median(times));
  }

  std::string task_;
  int rounds_;
  int rank_ = 0;
  std::vector<std::string> names_;
  /// The ranks of each node, and this rank's place among them.
  std::vector<std::vector<int>> nodes_;
  std::size_t node_ = 0;
  std::size_t local_ = 0;
};

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  if (count != 3) {
    static_cast<void>(std::fputs("this is a part of hetcast; run hetcast itself\n", stderr));
    return 2;
  }
  int threading = 0;
  MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &threading);
  try {
    hetcast::MpiSurvey(arguments[1], std::stoi(arguments[2])).run();
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  return MPI_Finalize();
}
