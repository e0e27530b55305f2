#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace hetcast {

/// The structure of a Matrix Market file, under the names of spmv's parameters: rows, cols, nnz,
/// row_max, row_stddev, band, reach and complex. It is read in one pass, with memory at most linear
/// in its rows; one half of a symmetric matrix stands for both.
[[nodiscard]] std::map<std::string, double> read_matrix_structure(
    const std::filesystem::path& file);

}  // namespace hetcast
