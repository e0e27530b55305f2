#include "formats/field_writer.hpp"

#include <utility>

#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

/// Finer than any measurement here repeats.
constexpr int digits = 5;

Node with_provenance(std::string_view key, Node value, const Provenance& provenance) {
  Node map = Node::map(true);
  map.set(key, std::move(value));
  map.set("origin", Node::of(std::string(name_of(provenance.origin))));
  map.set("spread", Node::of(fmt::format("{:.1f}%", 100 * std::min(1.0, provenance.spread))));
  if (provenance.samples > 0) map.set("samples", Node::of(std::to_string(provenance.samples)));
  return map;
}

class FieldWriter : public Fields {
 public:
  Node collect(const Body& body) {
    Node outer = std::exchange(map_, Node::map());
    body();
    return std::exchange(map_, std::move(outer));
  }

  void text(std::string_view key, std::string& value) override {
    if (!value.empty()) map_.set(key, Node::of(value));
  }
  void flag(std::string_view key, bool& value) override {
    if (value) map_.set(key, Node::of("true"));
  }
  void count(std::string_view key, int& value, int /*least*/, int /*most*/) override {
    map_.set(key, Node::of(std::to_string(value)));
  }
  void figure(std::string_view key, Figure& value, Measure measure) override {
    if (value.known())
      map_.set(key,
               with_provenance(
                   "value", Node::of(format_quantity(value.si, measure.dimension, digits)), value));
  }
  void series(std::string_view key, Series& value, Dimension x, Measure y) override {
    if (!value.known()) return;
    Node points = Node::map(true);
    for (const Point& point : value.points)
      points.set(format_quantity(point.x, x, digits),
                 Node::of(format_quantity(point.y, y.dimension, digits)));
    map_.set(key, with_provenance("points", std::move(points), value));
  }
  void section(std::string_view key, const Body& body) override {
    if (Node inner = collect(body); !inner.children.empty()) map_.set(key, std::move(inner));
  }
  void sequence(std::string_view key, std::size_t size, const Resize& /*resize*/,
                const Item& item) override {
    Node items{.kind = Node::Kind::list};
    for (std::size_t i = 0; i < size; ++i) items.children.push_back(collect([&] { item(i); }));
    if (size > 0) map_.set(key, std::move(items));
  }

 private:
  Node map_;
};

}  // namespace

Node write_described(const std::function<void(Fields&)>& visit) {
  FieldWriter writer;
  return writer.collect([&] { visit(writer); });
}

}  // namespace hetcast
