#pragma once

#include "formats/fields.hpp"
#include "formats/node.hpp"

namespace hetcast {

/// What `visit` describes, as a map. Unknown figures and empty sections are left out.
[[nodiscard]] Node write_described(const std::function<void(Fields&)>& visit);

template <class T>
[[nodiscard]] Node write_fields(T object) {
  return write_described([&](Fields& fields) { describe(fields, object); });
}

}  // namespace hetcast
