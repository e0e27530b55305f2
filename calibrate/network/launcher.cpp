#include "calibrate/network/launcher.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <boost/program_options/parsers.hpp>
#include <csignal>

#include "calibrate/boost_process.hpp"
#include "calibrate/helper_process.hpp"
#include "calibrate/sampler.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

int patience_in_seconds() {
  const char* given =
      std::getenv("HETCAST_LAUNCHER_WAIT");  // NOLINT(concurrency-mt-unsafe): none is set
  return given != nullptr
             ? located("HETCAST_LAUNCHER_WAIT", [&] { return parse_count(given, 1, 1'000'000); })
             : 30;
}

/// A launcher needs a moment to stop its ranks.
void stop_launcher(boost::process::child& child) {
  const pid_t group = child.id();
  ::kill(-group, SIGTERM);
  for (int turn = 0; turn < 20 && child.running(); ++turn) ::usleep(100'000);
  ::kill(-group, SIGKILL);
}

/// Returns false if the launcher fell silent before it ended.
bool read_answer(int pipe, int patience, MpiAnswerReader& reader) {
  std::string pending;
  std::array<char, 4096> block{};
  auto heard = std::chrono::steady_clock::now();
  for (pollfd waiting{pipe, POLLIN, 0};
       std::chrono::steady_clock::now() - heard < std::chrono::seconds(patience);) {
    if (::poll(&waiting, 1, 200) <= 0) continue;
    const ssize_t count = ::read(pipe, block.data(), block.size());
    if (count <= 0) return true;
    pending.append(block.data(), static_cast<std::size_t>(count));
    for (std::size_t end = 0; (end = pending.find('\n')) != std::string::npos;
         pending.erase(0, end + 1)) {
      const std::string_view line(pending.data(), end);
      if (reader.read(line)) {
        heard = std::chrono::steady_clock::now();
      } else {
        fmt::print(stderr, "{}\n", line);
      }
    }
  }
  return false;
}

}  // namespace

MpiAnswer launch(const std::string& launcher, const std::string& task, int rounds,
                 const Helper& helper) {
  namespace process = boost::process;
  if (launcher.ends_with('\\')) refuse("--launcher ends in a backslash; remove it");
  std::vector<std::string> words = boost::program_options::split_unix(launcher);
  if (words.empty()) refuse("--launcher is empty; give one such as \"mpirun -n 2\"");
  const std::string program =
      words[0].contains('/') ? words[0] : process::search_path(words[0]).string();
  if (::access(program.c_str(), X_OK) != 0)
    fail("the launcher \"{}\" was not found; load your MPI's module, or give its path", words[0]);
  words.erase(words.begin());
  words.insert(words.end(), {installed_path(helper), task, std::to_string(rounds)});
  const int patience = patience_in_seconds();
  process::pipe output;
  // In a group of its own it can be stopped with all that it started; it also ends with hetcast.
  process::child child(
      process::exe = program, process::args = words, process::std_out > output,
      process::std_in < process::null, process::extend::on_exec_setup = [](auto& /*executor*/) {
        ::setpgid(0, 0);
        ::prctl(PR_SET_PDEATHSIG, SIGTERM);
      });
  MpiAnswerReader reader{progress_on_stderr("timing messages")};
  const bool ended = read_answer(output.native_source(), patience, reader);
  for (int turn = 0; ended && turn < 50 * patience && child.running(); ++turn) ::usleep(20'000);
  if (child.running()) {
    stop_launcher(child);
    fail(
        "the launcher \"{}\" hung: nothing came for {} s, so it was stopped; run inside an "
        "allocation, or set HETCAST_LAUNCHER_WAIT to more seconds",
        launcher, patience);
  }
  if (child.exit_code() != 0)
    fail("the launcher \"{}\" failed with status {}; see its message above{}", launcher,
         child.exit_code(),
         &helper == &mpi_on_gpus ? ", and note that several ranks need a CUDA-aware MPI" : "");
  if (reader.lost_a_line)
    fail(
        "the launcher \"{}\" dropped or changed lines of hetcast-mpi's output; remove its options "
        "that label or filter output",
        launcher);
  MpiAnswer answer = std::move(reader.answer);
  if (!answer["all"].contains("end"))
    fail(
        "the launcher \"{}\" ended without running hetcast-mpi to its end; check that it takes a "
        "program as its last words",
        launcher);
  if (!answer.contains("shared") && !answer.contains("network") && !answer.contains(task))
    refuse(
        "the launcher \"{}\" started no two ranks together; ask it for two or more, and build "
        "hetcast with the same MPI",
        launcher);
  return answer;
}

}  // namespace hetcast
