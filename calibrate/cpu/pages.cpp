#include "calibrate/cpu/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <string>

#include "model/error.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

/// The figure after `label` in a /proc file that counts in KiB.
Bytes kibibytes_after(const char* path, std::string_view label) {
  std::ifstream file(path);
  double value = 0;
  for (std::string word; file >> word && word != label;) {
  }
  file >> value;
  return value * kibibyte;
}

}  // namespace

Pages::Pages(Bytes size, bool huge) : size_(static_cast<std::size_t>(size.si())) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  std::size_t mapped = size_ + huge_page;
  start_ = ::mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start_ == MAP_FAILED)
    fail("cannot allocate {}; raise the memory limit (ulimit -v)", to_text(size));
  mapping_.reset(start_, [mapped](void* start) { ::munmap(start, mapped); });
  std::align(huge_page, size_, start_, mapped);
  if (huge) ::madvise(start_, size_, MADV_HUGEPAGE);
}

Bytes page_size() { return Bytes{static_cast<double>(::sysconf(_SC_PAGESIZE))}; }

Bytes huge_page_bytes() { return kibibytes_after("/proc/self/smaps_rollup", "AnonHugePages:"); }

Bytes available_memory() { return kibibytes_after("/proc/meminfo", "MemAvailable:"); }

}  // namespace hetcast
