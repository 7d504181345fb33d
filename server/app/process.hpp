#pragma once

// This process, as the operating system sees it.

#include <cstdint>

namespace match3::server {

/// Sets its signals, limits and libraries up. Call it first.
void prepare_process();

/// Lowers the priority of the calling thread.
void give_way_to_play();

[[nodiscard]] std::int64_t max_open_files();
[[nodiscard]] std::int64_t utc_now_ms();
[[nodiscard]] double cpu_seconds_used();
[[nodiscard]] std::uint64_t resident_bytes();

}  // namespace match3::server
