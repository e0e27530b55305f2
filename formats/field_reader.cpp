#include "formats/field_reader.hpp"

#include <algorithm>
#include <utility>

#include "model/quantity_text.hpp"

namespace hetcast {

Origin read_origin(Keys& keys, Origin inherited) {
  const Node* node = keys.optional("origin");
  if (node == nullptr) return inherited;
  return node->as([](const std::string& text) {
    constexpr auto names = names_of(Origin{});
    return static_cast<Origin>(1 + choose(text, std::span(names).subspan(1), "origin"));
  });
}

FieldReader::FieldReader(Keys& keys, Origin origin)
    : keys_(&keys), origin_(read_origin(keys, origin)) {}

void FieldReader::text(std::string_view key, std::string& value) {
  if (const Node* node = keys_->optional(key)) value = node->text();
}

void FieldReader::flag(std::string_view key, bool& value) {
  if (const Node* node = keys_->optional(key)) value = node->as(parse_flag);
}

void FieldReader::count(std::string_view key, int& value, int least, int most) {
  const Node* node = value < least ? &keys_->required(key) : keys_->optional(key);
  if (node != nullptr)
    value = node->as([&](const std::string& text) { return parse_count(text, least, most); });
}

const Node* FieldReader::unwrap(const Node& node, std::string_view key,
                                Provenance& provenance) const {
  provenance = from(origin_);
  const bool bare_points = key == "points" && !node.children.empty() &&
                           node.children[0].key.find_first_of("0123456789.") == 0;
  if (node.kind != Node::Kind::map || bare_points) return &node;
  Keys keys(node);
  const Node& value = keys.required(key);
  provenance = from(read_origin(keys, origin_));
  if (const Node* spread = keys.optional("spread")) {
    provenance.spread = spread->as([](const std::string& text) {
      return parse_measure(text, {Dimension::number, Range::share});
    });
  }
  if (const Node* samples = keys.optional("samples"))
    provenance.samples = samples->as([](const std::string& text) { return parse_count(text); });
  keys.finish();
  return &value;
}

void FieldReader::figure(std::string_view key, Figure& value, Measure measure) {
  const Node* node = keys_->optional(key);
  if (node != nullptr)
    value.si = unwrap(*node, "value", value)->as([&](const std::string& text) {
      return parse_measure(text, measure);
    });
}

void FieldReader::series(std::string_view key, Series& value, Dimension x, Measure y) {
  const Node* node = keys_->optional(key);
  if (node == nullptr) return;
  const auto parse_y = [&](const std::string& text) { return parse_measure(text, y); };
  const Node& points = *unwrap(*node, "points", value);
  value.points.clear();
  if (points.kind == Node::Kind::scalar) {
    value.points.push_back({1, points.as(parse_y)});
    return;
  }
  for (const Node& point : points.entries()) {
    value.points.push_back(point.as([&](const std::string& text) {
      return Point{parse_measure(point.key, {x}), parse_y(text)};
    }));
  }
  std::ranges::sort(value.points, {}, &Point::x);
  if (value.points.empty() ||
      std::ranges::adjacent_find(value.points, {}, &Point::x) != value.points.end()) {
    refuse("{}: the curve \"{}\" needs at least one point, and no two at the same place",
           points.place(), key);
  }
}

void FieldReader::within(const Node& map, const Body& body) {
  Keys keys(map);
  Keys* const outer_keys = std::exchange(keys_, &keys);
  const Origin outer_origin = std::exchange(origin_, read_origin(keys, origin_));
  body();
  keys.finish();
  keys_ = outer_keys;
  origin_ = outer_origin;
}

void FieldReader::section(std::string_view key, const Body& body) {
  if (const Node* node = keys_->optional(key)) within(*node, body);
}

void FieldReader::sequence(std::string_view key, std::size_t /*size*/, const Resize& resize,
                           const Item& item) {
  const Node* node = keys_->optional(key);
  if (node == nullptr) return;
  const std::vector<const Node*> items = node->items();
  resize(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) within(*items[i], [&] { item(i); });
}

}  // namespace hetcast
