#include "tests/emulator/grid.hpp"

#include <ucontext.h>

#include <chrono>
#include <cstdlib>
#include <vector>

namespace hetcast::emulator {
namespace {

/// A thread that can stop at a barrier.
struct Fiber {
  ucontext_t context{};
  std::vector<char> stack = std::vector<char>(std::size_t{32} << 10);
  bool done = false;
};

ucontext_t scheduler;
std::vector<Fiber> fibers(1024);
Fiber* current = nullptr;
const std::function<void()>* body = nullptr;

void enter() {
  (*body)();
  current->done = true;
}

void select(unsigned thread) { threadIdx = {thread % blockDim.x, thread / blockDim.x, 0}; }

void resume(unsigned thread) {
  select(thread);
  current = &fibers[thread];
  swapcontext(&scheduler, &current->context);
}

void start(unsigned thread) {
  Fiber& fiber = fibers[thread];
  getcontext(&fiber.context);
  fiber.context.uc_stack = {.ss_sp = fiber.stack.data(), .ss_size = fiber.stack.size()};
  fiber.context.uc_link = &scheduler;
  fiber.done = false;
  makecontext(&fiber.context, enter, 0);
  resume(thread);
}

void run_block(unsigned threads) {
  // Either every thread meets a barrier or none does, and without one, plain calls are quicker.
  start(0);
  for (unsigned thread = 1; thread < threads; ++thread) {
    select(thread);
    fibers[0].done ? (*body)() : start(thread);
  }
  while (!fibers[0].done) {
    for (unsigned thread = 0; thread < threads; ++thread) resume(thread);
  }
}

}  // namespace

long long cycles() {
  static const auto first = std::chrono::steady_clock::now();
  return (std::chrono::steady_clock::now() - first) / std::chrono::nanoseconds(1) *
         (kilohertz / 1'000'000);
}

bool has_fault(std::string_view name) {
  static const char* const fault = std::getenv("EMULATED_FAULT");
  return fault != nullptr && name == fault;
}

void run_grid(dim3 blocks, dim3 threads, const std::function<void()>& thread) {
  gridDim = blocks;
  blockDim = threads;
  body = &thread;
  const unsigned lost = has_fault("lost-block") && blocks.x > 1 ? 1 : 0;
  for (unsigned block = lost; block < blocks.x * blocks.y * blocks.z; ++block) {
    blockIdx = {block % blocks.x, block / blocks.x % blocks.y, block / blocks.x / blocks.y};
    run_block(threads.x * threads.y);
  }
}

void wait_for_block() { swapcontext(&current->context, &scheduler); }

}  // namespace hetcast::emulator
