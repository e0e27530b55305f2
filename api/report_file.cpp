#include <fstream>

#include "api/hetcast.hpp"
#include "formats/files.hpp"

namespace hetcast {

void check_report_file(const std::filesystem::path& file) {
  if (file.empty()) refuse("the report's file has no name; give one, such as report.html");
  if (std::error_code unreadable; std::filesystem::file_size(file, unreadable) > 0 && !unreadable) {
    std::string start(page_start.size(), '\0');
    std::ifstream(file).read(start.data(), std::ssize(start));
    if (start != page_start)
      refuse("\"{}\" is not a report of hetcast's, and is left as it is; choose another file",
             file.string());
  }
  check_writable(file);
}

void write_report(const std::filesystem::path& file, const Page& page) {
  check_report_file(file);
  replace_file(file, to_html(page));
}

}  // namespace hetcast
