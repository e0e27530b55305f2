#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "formats/node.hpp"
#include "model/units.hpp"

namespace hetcast {

/// A program in libexec/hetcast, and what it takes to build it.
struct Helper {
  std::string_view program;
  std::string_view needs;
};

inline constexpr Helper cpu_probe{"hetcast-cpu-probe", "libhwy-dev and libhwloc-dev"};
inline constexpr Helper cpu_loops{"hetcast-cpu-loops", "libhwloc-dev"};
inline constexpr Helper cpu_blas{"hetcast-cpu-blas", "libopenblas-openmp-dev"};

inline constexpr Helper gpu_probe{"hetcast-gpu-probe", "the CUDA Toolkit, with nvcc on PATH"};
inline constexpr Helper gpu_kernels{"hetcast-gpu-kernels",
                                    "the CUDA Toolkit with cuBLAS, cuFFT and cuSPARSE"};

inline constexpr Helper source_reader{"hetcast-source",
                                      "llvm-19-dev, clang-19, flang-19 and libisl-dev"};

inline constexpr Helper mpi_probe{"hetcast-mpi", "libopenmpi-dev, or your site's MPI"};
inline constexpr Helper mpi_on_gpus{"hetcast-mpi-gpu", "MPI and the CUDA Toolkit"};

/// libexec/hetcast, beside the folder of this program.
[[nodiscard]] std::filesystem::path helper_folder();

[[nodiscard]] bool is_installed(const Helper& helper);

/// Fails, with what to install, if it is missing.
[[nodiscard]] std::string installed_path(const Helper& helper);

/// Runs `helper` to its end, or stops it and fails at the `deadline`. Its progress goes to this
/// process's stderr.
[[nodiscard]] Node ask(const Helper& helper, const Node& request,
                       std::optional<Seconds> deadline = {});

}  // namespace hetcast
