#include "calibrate/network/pair.hpp"

#include <algorithm>
#include <array>
#include <memory>

namespace hetcast {
namespace {

constexpr int stream_length = 8;
constexpr std::size_t page_bytes = 4096;

/// Some CPUs copy ten times slower between buffers whose places in their pages differ a little.
double* page_aligned(void* start) {
  std::size_t room = page_bytes + 1;
  return static_cast<double*>(std::align(page_bytes, 1, start, room));
}

bool is_one_sided(std::string_view pattern) {
  return pattern == "put" || pattern == "get" || pattern == "accumulate";
}

}  // namespace

RankPair::RankPair(MPI_Comm pair, std::size_t largest, void* gpu_source, void* gpu_target)
    : pair_(pair),
      source_(static_cast<double*>(gpu_source)),
      target_(static_cast<double*>(gpu_target)) {
  MPI_Comm_rank(pair, &rank_);
  if (source_ != nullptr) return;
  own_source_.assign((largest + page_bytes) / sizeof(double), rank_ + 1);
  own_target_.assign(own_source_.size(), 0);
  source_ = page_aligned(own_source_.data());
  target_ = page_aligned(own_target_.data());
  // Some transports have no one-sided operations.
  MPI_Comm_set_errhandler(pair, MPI_ERRORS_RETURN);
  if (MPI_Win_allocate(static_cast<MPI_Aint>(largest + page_bytes), sizeof(double), MPI_INFO_NULL,
                       pair, static_cast<void*>(&exposed_), &window_) != MPI_SUCCESS)
    window_ = MPI_WIN_NULL;
  MPI_Comm_set_errhandler(pair, MPI_ERRORS_ARE_FATAL);
  if (!has_window()) return;
  std::fill_n(exposed_, own_source_.size(), 0.0);
  const MPI_Aint skipped = page_aligned(exposed_) - exposed_;
  exposed_ += skipped;
  displacement_ = skipped;
  MPI_Bcast(&displacement_, 1, MPI_AINT, 1, pair);
  MPI_Win_lock_all(0, window_);
}

RankPair::~RankPair() {
  if (!has_window()) return;
  MPI_Win_unlock_all(window_);
  MPI_Win_free(&window_);
}

void RankPair::ping_pong(int count) {
  if (rank_ == 0) MPI_Send(source_, count, MPI_DOUBLE, 1, 0, pair_);
  MPI_Recv(target_, count, MPI_DOUBLE, 1 - rank_, 0, pair_, MPI_STATUS_IGNORE);
  if (rank_ == 1) MPI_Send(source_, count, MPI_DOUBLE, 0, 0, pair_);
}

double RankPair::post(int count, int messages, bool both_ways) {
  std::array<MPI_Request, std::size_t{2} * stream_length> requests{};
  MPI_Request* next = requests.data();
  for (std::ptrdiff_t i = 0; i < messages && (both_ways || rank_ == 1); ++i)
    MPI_Irecv(target_ + i * count, count, MPI_DOUBLE, 1 - rank_, 0, pair_, next++);
  const double start = both_ways ? 0 : MPI_Wtime();
  for (std::ptrdiff_t i = 0; i < messages && (both_ways || rank_ == 0); ++i)
    MPI_Isend(source_ + i * count, count, MPI_DOUBLE, 1 - rank_, 0, pair_, next++);
  const double sending = both_ways ? 0 : MPI_Wtime() - start;
  MPI_Waitall(static_cast<int>(next - requests.data()), requests.data(), MPI_STATUSES_IGNORE);
  return sending;
}

void RankPair::one_sided(std::string_view pattern, int count) {
  if (rank_ != 0) return;
  if (pattern == "put")
    MPI_Put(source_, count, MPI_DOUBLE, 1, displacement_, count, MPI_DOUBLE, window_);
  if (pattern == "get")
    MPI_Get(target_, count, MPI_DOUBLE, 1, displacement_, count, MPI_DOUBLE, window_);
  if (pattern == "accumulate")
    MPI_Accumulate(source_, count, MPI_DOUBLE, 1, displacement_, count, MPI_DOUBLE, MPI_SUM,
                   window_);
  MPI_Win_flush(1, window_);
}

double RankPair::time(std::string_view pattern, std::size_t bytes, int repeats) {
  const auto count = static_cast<int>(bytes / sizeof(double));
  const auto timed = [&](double turns, const auto& turn) {
    MPI_Barrier(pair_);
    const double start = MPI_Wtime();
    for (int i = 0; i < repeats; ++i) turn();
    const double seconds = (MPI_Wtime() - start) / repeats / turns;
    MPI_Barrier(pair_);
    return seconds;
  };
  if (pattern == "ping-pong") return timed(2, [&] { ping_pong(count); });
  if (pattern == "exchange") return timed(1, [&] { post(count, 1, true); });
  if (pattern == "periodic") return timed(1, [&] { post(count, 2, true); });
  if (pattern == "allreduce")
    return timed(1, [&] { MPI_Allreduce(source_, target_, count, MPI_DOUBLE, MPI_SUM, pair_); });
  if (is_one_sided(pattern)) return timed(1, [&] { one_sided(pattern, count); });
  double sending = 0;
  const double gap = timed(stream_length, [&] { sending += post(count, stream_length, false); });
  return pattern == "overhead" ? sending / repeats / stream_length : gap;
}

bool RankPair::is_right(std::string_view pattern, std::size_t bytes) {
  const std::size_t count = bytes / sizeof(double);
  std::fill_n(target_, count, 0.0);
  if (has_window()) {
    std::fill_n(exposed_, count, 5.0);
    MPI_Win_sync(window_);
  }
  time(pattern, bytes, 1);
  if (has_window()) MPI_Win_sync(window_);
  const auto holds = [&](const double* buffer, double value) {
    return buffer[0] == value && buffer[count - 1] == value;
  };
  int right = holds(target_, pattern == "allreduce" ? 3 : 2 - rank_) ? 1 : 0;
  if (pattern == "get") right = rank_ == 1 || holds(target_, 5) ? 1 : 0;
  if (pattern == "put" || pattern == "accumulate")
    right = rank_ == 0 || holds(exposed_, pattern == "put" ? 1 : 6) ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &right, 1, MPI_INT, MPI_MIN, pair_);
  return right == 1;
}

}  // namespace hetcast
