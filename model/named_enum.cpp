#include "model/named_enum.hpp"

#include <string>
#include <vector>

#include "model/error.hpp"
#include "model/text.hpp"

namespace hetcast {

std::size_t choose(std::string_view word, std::span<const std::string_view> names,
                   std::string_view what) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (same_ignoring_case(word, names[i])) return i;
  }
  const std::vector<std::string> known(names.begin(), names.end());
  refuse("unknown {} \"{}\"; choose from {}", what, word, join(known, ", "));
}

}  // namespace hetcast
