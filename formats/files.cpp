#include "formats/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "model/error.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

fs::path destination(const fs::path& path) {
  std::error_code error;
  fs::path resolved = fs::weakly_canonical(fs::absolute(path), error);
  if (error)
    fail("cannot write \"{}\": {}; choose another file with -o", path.string(), error.message());
  return resolved;
}

}  // namespace

std::string read_text(const fs::path& path, Bytes limit) {
  std::ifstream file(path, std::ios::binary);
  if (!file) refuse("cannot open \"{}\": {}; check the path", path.string(), last_error());
  const auto check_size = [&](std::uintmax_t size) {
    if (Bytes{static_cast<double>(size)} > limit) {
      refuse("\"{}\" is larger than the limit of {} for its kind; split it", path.string(),
             to_text(limit));
    }
  };
  // A pipe has no size until it ends. Space that is only reserved costs no memory.
  const std::uintmax_t expected = fs::is_regular_file(path) ? fs::file_size(path) : 0;
  check_size(expected);
  std::string text;
  text.reserve(expected > 0 ? expected : static_cast<std::size_t>(limit.si()));
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    check_size(text.size() + static_cast<std::size_t>(file.gcount()));
    text.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) refuse("cannot read \"{}\": {}; name a file", path.string(), last_error());
  if (text.contains('\0'))
    refuse("\"{}\" is not UTF-8 text (it may be UTF-16 or binary); save it as UTF-8",
           path.string());
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  for (std::size_t at = 0; (at = text.find('\r', at)) != std::string::npos; ++at) {
    if (text[at + 1] != '\n' && text[at + 1] != '\r') text[at] = '\n';
  }
  return text;
}

void check_writable(const fs::path& path) {
  const fs::path folder = destination(path).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error || ::access(folder.c_str(), W_OK) != 0) {
    fail("cannot write in \"{}\": {}; choose another file with -o", folder.string(),
         error ? error.message() : last_error());
  }
}

void replace_file(const fs::path& path, std::string_view text) {
  const fs::path target = destination(path);
  const fs::path draft = fmt::format("{}.{}.part", target.string(), ::getpid());
  const int file =
      ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (file < 0)
    fail("cannot write \"{}\": {}; choose another file with -o", path.string(), last_error());
  std::error_code ignored;
  if (fs::exists(target, ignored))
    fs::permissions(draft, fs::status(target).permissions(), ignored);
  for (ssize_t written = 0;
       !text.empty() && (written = ::write(file, text.data(), text.size())) > 0;) {
    text.remove_prefix(static_cast<std::size_t>(written));
  }
  const bool stored = text.empty() && ::fsync(file) == 0;
  if (::close(file) != 0 || !stored || ::rename(draft.c_str(), target.c_str()) != 0) {
    const std::string cause = last_error();
    fs::remove(draft, ignored);
    fail("cannot write \"{}\": {}; any earlier file is unchanged", path.string(), cause);
  }
}

}  // namespace hetcast
