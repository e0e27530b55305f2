#include "calibrate/cpu/team.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <ctime>

namespace hetcast {
namespace {

Seconds thread_cpu_time() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return Seconds{static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec)};
}

struct Interval {
  Seconds start;
  Seconds end;
  Seconds on_cpu;
};

template <class Work>
Interval watch(const Work& work) {
  const Seconds cpu_before = thread_cpu_time();
  const Seconds start = monotonic_time();
  work();
  const Seconds end = monotonic_time();
  return {start, end, thread_cpu_time() - cpu_before};
}

/// Time on the CPU is the best stand-in for a sample during which a thread was kept waiting.
Timing judge(std::span<const Interval> threads) {
  const Seconds wall = std::ranges::max(threads, {}, &Interval::end).end -
                       std::ranges::min(threads, {}, &Interval::start).start;
  const Seconds on_cpu = std::ranges::max(threads, {}, &Interval::on_cpu).on_cpu;
  const bool disturbed = wall - on_cpu > 0.1 * wall + 20 * microsecond;
  return {disturbed ? on_cpu : wall, disturbed};
}

}  // namespace

void Team::run(const Work& work) const {
  std::atomic<int> pinned = 0;
  omp_set_num_threads(size());
#pragma omp parallel
  {
    thread_local long long current = -1;
    const auto thread = static_cast<std::size_t>(omp_get_thread_num());
    if (current == slots_[thread].cpu || host_->pin(slots_[thread].cpu)) {
      current = slots_[thread].cpu;
      ++pinned;
    }
    work(thread);
  }
  if (pinned != size())
    fail(
        "only {} of {} threads could be started and pinned; check that the job's CPUs did not "
        "change",
        pinned.load(), size());
}

Timing Team::time(const Work& warm_up, const Work& work, bool independent) const {
  std::vector<Interval> threads(slots_.size());
  std::atomic<int> ready = 0;
  run([&](std::size_t thread) {
    warm_up(thread);
    // OpenMP's barrier may put a thread to sleep, and it would then start late.
    ++ready;
    while (ready < omp_get_num_threads()) {
    }
    threads[thread] = watch([&] { work(thread); });
  });
  Timing timing = judge(threads);
  // A thread is at its fastest just when its SMT sibling is held up.
  if (independent && !has_siblings_) {
    for (const Interval& thread : threads) timing.threads.push_back(thread.end - thread.start);
  }
  return timing;
}

Timing Team::time_from_outside(const std::function<void()>& work) const {
  run([](std::size_t /*thread*/) {});
  const Interval interval = watch(work);
  const Seconds wall = interval.end - interval.start;
  // This thread may sleep while it waits for the others, so its own time says little of the total.
  return {wall, size() == 1 && judge({&interval, 1}).disturbed};
}

}  // namespace hetcast
