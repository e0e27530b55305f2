#pragma once

#include <functional>

namespace hetcast {

/// A login node is shared, so they are few.
inline constexpr std::size_t most_threads = 8;

/// Calls `work` once for each item. The caller is thread 0; once that has run for some
/// milliseconds, others join it if `may_share` agrees.
void share_among_threads(std::size_t items, const std::function<bool()>& may_share,
                         const std::function<void(std::size_t thread, std::size_t item)>& work);

}  // namespace hetcast
