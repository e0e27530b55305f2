#include "calibrate/helper_process.hpp"

#include <dlfcn.h>
#include <link.h>
#include <omp.h>
#include <poll.h>
#include <sched.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <iterator>

#include "calibrate/boost_process.hpp"
#include "calibrate/helper_protocol.hpp"
#include "formats/json_document.hpp"

namespace hetcast {
namespace {

namespace process = boost::process;

/// Under OMP_PROC_BIND, the OpenMP runtime that muParser loads pins this process to one place as it
/// starts, and a child would take that for the whole node. The places still hold the first mask.
void undo_openmp_binding() {
  std::vector<int> cpus;
  for (int place = 0; place < omp_get_num_places(); ++place) {
    const std::size_t known = cpus.size();
    cpus.resize(known + static_cast<std::size_t>(omp_get_place_num_procs(place)));
    omp_get_place_proc_ids(place, cpus.data() + known);
  }
  if (cpus.empty()) return;
  std::vector<cpu_set_t> mask(static_cast<std::size_t>(std::ranges::max(cpus) / CPU_SETSIZE + 1));
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  for (const int cpu : cpus) CPU_SET_S(static_cast<std::size_t>(cpu), bytes, mask.data());
  ::sched_setaffinity(0, bytes, mask.data());
}

/// The helpers choose and pin their threads themselves.
process::environment without_thread_settings() {
  process::environment environment = boost::this_process::environment();
  for (const char* name :
       {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY", "OMP_NUM_THREADS",
        "OMP_THREAD_LIMIT", "OMP_DYNAMIC", "OPENBLAS_NUM_THREADS"}) {
    environment.erase(name);
  }
  return environment;
}

[[noreturn]] void fail_on_status(const Helper& helper, int status) {
  // The loader's status for a library that it cannot find.
  if (WIFEXITED(status) && WEXITSTATUS(status) == 127)
    fail("{} cannot start; install {}", helper.program, helper.needs);
  if (!WIFSIGNALED(status))
    fail("{} ended with status {}; see its message above", helper.program, WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGILL)
    fail("{} was compiled for another CPU; run scripts/build on this node", helper.program);
  fail("{} was stopped by signal {}; if memory ran out, raise the job's limit", helper.program,
       WTERMSIG(status));
}

}  // namespace

std::filesystem::path helper_folder() {
  // This code is in bin/hetcast or in lib/libhetcast.so. The loader gives a program no name.
  static const std::filesystem::path folder = [] {
    Dl_info symbol{};
    void* module = nullptr;
    ::dladdr1(&folder, &symbol, &module, RTLD_DL_LINKMAP);
    const std::string_view name = static_cast<const link_map*>(module)->l_name;
    return std::filesystem::canonical(name.empty() ? "/proc/self/exe" : name)
               .parent_path()
               .parent_path() /
           "libexec" / "hetcast";
  }();
  return folder;
}

bool is_installed(const Helper& helper) {
  return std::filesystem::exists(helper_folder() / helper.program);
}

std::string installed_path(const Helper& helper) {
  std::string path = helper_folder() / helper.program;
  if (!is_installed(helper))
    fail("{} is missing; install {} and run scripts/build again", path, helper.needs);
  return path;
}

Node ask(const Helper& helper, const Node& request, std::optional<Seconds> deadline) {
  const std::string path = installed_path(helper);
  undo_openmp_binding();
  try {
    process::ipstream output;
    process::child child(process::exe = path, process::args = std::vector{to_json(request)},
                         process::std_out > output, without_thread_settings());
    // A helper prints nothing before its answer.
    pollfd answering{output.pipe().native_source(), POLLIN, 0};
    if (deadline && ::poll(&answering, 1, static_cast<int>(*deadline / millisecond)) == 0) {
      child.terminate();
      fail("{} hung, and was stopped after {:.0f} s", helper.program, deadline->si());
    }
    const std::string answer(std::istreambuf_iterator<char>(output), {});
    child.wait();
    if (child.native_exit_code() != 0) fail_on_status(helper, child.native_exit_code());
    return open_message(answer, std::string(helper.program));
  } catch (const process::process_error& error) {
    fail("cannot run {}: {}; rebuild or reinstall hetcast", path, error.what());
  }
}

}  // namespace hetcast
