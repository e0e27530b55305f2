#pragma once

#include <mpi.h>

#include <string_view>
#include <vector>

namespace hetcast {

/// Two ranks, and the message patterns between them. Both call each function.
class RankPair {
 public:
  /// Buffers are on the host, unless two on a GPU are given.
  RankPair(MPI_Comm pair, std::size_t largest, void* gpu_source = nullptr,
           void* gpu_target = nullptr);
  RankPair(const RankPair&) = delete;
  RankPair& operator=(const RankPair&) = delete;
  ~RankPair();

  [[nodiscard]] bool has_window() const { return window_ != MPI_WIN_NULL; }
  /// Seconds for one of `repeats` turns, as the first rank times them.
  double time(std::string_view pattern, std::size_t bytes, int repeats);
  /// Whether one turn leaves the right values at both ends of the buffer.
  bool is_right(std::string_view pattern, std::size_t bytes);

 private:
  void ping_pong(int count);
  /// `messages` each way, or only from the first rank. Returns the time inside the sends.
  double post(int count, int messages, bool both_ways);
  void one_sided(std::string_view pattern, int count);

  MPI_Comm pair_;
  int rank_ = 0;
  std::vector<double> own_source_;
  std::vector<double> own_target_;
  double* source_;
  double* target_;
  double* exposed_ = nullptr;
  /// Of the second rank's buffer in its window.
  MPI_Aint displacement_ = 0;
  MPI_Win window_ = MPI_WIN_NULL;
};

}  // namespace hetcast
