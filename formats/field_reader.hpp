#pragma once

#include "formats/fields.hpp"
#include "formats/node.hpp"

namespace hetcast {

/// Reads the keys that a map has, and leaves other fields as they were, so documents can overlay.
class FieldReader : public Fields {
 public:
  /// A figure that states no origin gets that of the nearest enclosing `origin` key, or `origin`.
  FieldReader(Keys& keys, Origin origin);

  void text(std::string_view key, std::string& value) override;
  void flag(std::string_view key, bool& value) override;
  void count(std::string_view key, int& value, int least, int most) override;
  void figure(std::string_view key, Figure& value, Measure measure) override;
  void series(std::string_view key, Series& value, Dimension x, Measure y) override;
  void section(std::string_view key, const Body& body) override;
  void sequence(std::string_view key, std::size_t size, const Resize& resize,
                const Item& item) override;

 private:
  void within(const Node& map, const Body& body);
  /// The bare value of `node`, which may be a map that has it under `key` beside its provenance.
  const Node* unwrap(const Node& node, std::string_view key, Provenance& provenance) const;

  Keys* keys_;
  Origin origin_;
};

/// The `origin` among `keys`, or else `inherited`.
[[nodiscard]] Origin read_origin(Keys& keys, Origin inherited);

/// Reads `object` from `keys`, and refuses any key left over.
template <class T>
void read_fields(Keys& keys, T& object, Origin origin) {
  FieldReader reader(keys, origin);
  describe(reader, object);
  keys.finish();
}

}  // namespace hetcast
