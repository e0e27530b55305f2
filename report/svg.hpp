#pragma once

#include <array>
#include <string>
#include <string_view>

namespace hetcast {

/// `text` as it must stand in HTML or XML to stay text.
[[nodiscard]] std::string escaped(std::string_view text);

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
inline constexpr std::array palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                    "#e69f00", "#56b4e9", "#000000", "#999933"};

/// Collects the elements of a picture. All text that it is given is escaped.
class Svg {
 public:
  static constexpr double width = 560;
  /// Of an average letter.
  static constexpr double letter = 7.6;

  /// `attributes` are trusted. A `hint` shows on hovering.
  void shape(std::string_view tag, const std::string& attributes, std::string_view hint = {});
  void line(double x1, double y1, double x2, double y2, std::string_view colour);
  /// `anchor` is start, middle or end. Text past `most` letters shows on hovering.
  void text(double x, double y, std::string_view words, std::string_view anchor = "start",
            std::size_t most = 70);
  [[nodiscard]] std::string finish(std::string_view title, double height,
                                   double full_width = width) const;

 private:
  std::string body_;
};

}  // namespace hetcast
