#pragma once

namespace hetcast::program {

/// Waits for the GPU, and fails if the loop did. Unlike runtime.hpp, this needs no model header.
void finish_loop(const char* name);

}  // namespace hetcast::program
