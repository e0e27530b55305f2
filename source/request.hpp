#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/node.hpp"

namespace hetcast {

/// Code to analyse, and what the user knows of it. Each fact is "key=value".
struct SourceOptions {
  std::vector<std::string> files;
  std::string function;
  /// For the compiler. Without any, they come from a compile_commands.json.
  std::vector<std::string> flags;
  std::string compile_commands;
  /// By "file:line": a loop's mean trips, and the chance that a condition holds.
  std::vector<std::string> trips;
  std::vector<std::string> branches;
  /// By name: the time of a call without a body, and the elements that a lookup scatters over.
  std::vector<std::string> calls;
  std::vector<std::string> windows;
  /// Of a CUDA kernel, as "64,64".
  std::string grid;
  std::string block;
};

struct SourceRequest {
  SourceOptions code;
  /// Sets of "name=value" with the same names. Each is answered under "variants", and those that
  /// change no macro from the same compilation.
  std::vector<std::vector<std::string>> variants;
  /// Also analyse smaller and larger sizes.
  bool ladder = false;
};

void write_request(SourceRequest request, Node& message);
[[nodiscard]] SourceRequest read_request(const Node& message);

/// Whether a compiler flag only changes the code. Others could write files or load plug-ins.
[[nodiscard]] bool shapes_code(std::string_view flag);

/// The entries of a list that may be absent or empty.
[[nodiscard]] std::vector<std::string> texts_of(const Node* list);
[[nodiscard]] Node list_of_texts(const std::vector<std::string>& texts);

/// Splits each "key=value". `option` names them in a refusal.
[[nodiscard]] std::map<std::string, std::string> split_facts(const std::vector<std::string>& facts,
                                                             std::string_view option);

}  // namespace hetcast
