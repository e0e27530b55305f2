#include "api/threads.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <vector>

namespace hetcast {

void share_among_threads(std::size_t items, const std::function<bool()>& may_share,
                         const std::function<void(std::size_t thread, std::size_t item)>& work) {
  const std::size_t batch = std::clamp(items / 256, 1UZ, 64UZ);
  std::atomic<std::size_t> next = 0;
  const auto work_some = [&](std::size_t thread) {
    const std::size_t first = next.fetch_add(batch);
    for (std::size_t item = first; item < std::min(items, first + batch); ++item)
      work(thread, item);
    return first + batch < items;
  };
  const auto work_on = [&](std::size_t thread) {
    for (bool more = true; more;) more = work_some(thread);
  };
  const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
  while (std::chrono::steady_clock::now() < until) {
    if (!work_some(0)) return;
  }
  const std::size_t threads =
      may_share() ? std::min<std::size_t>(most_threads, std::thread::hardware_concurrency()) : 1;
  std::vector<std::future<void>> others;
  for (std::size_t thread = 1; thread < threads; ++thread)
    others.push_back(std::async(std::launch::async, work_on, thread));
  work_on(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace hetcast
