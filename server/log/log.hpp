#pragma once

// The operator's log. A line is a fixed sentence and named values, so that it can be searched and nobody's text can
// forge one. Nothing is written before `start`.

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

namespace match3::server::log {

enum class Level : std::uint8_t { debug, info, warn, error };
enum class Format : std::uint8_t { text, json };

struct Field {
    std::string_view name;
    std::variant<std::string_view, std::int64_t> value;
};
using Fields = std::initializer_list<Field>;

/// Starts the thread that writes to standard error. Call it once, before any other thread logs.
void start(Level least, Format format);

/// Waits a moment for the last lines, and returns false if standard error would not take them. The process must then
/// end without running destructors.
[[nodiscard]] bool finish();

/// Never waits for the output: if that falls behind, the oldest lines are dropped.
void write(Level level, std::string_view message, Fields fields);
[[nodiscard]] std::uint64_t lines_dropped();

inline void debug(std::string_view message, Fields fields = {}) {
    write(Level::debug, message, fields);
}
inline void info(std::string_view message, Fields fields = {}) {
    write(Level::info, message, fields);
}
inline void warn(std::string_view message, Fields fields = {}) {
    write(Level::warn, message, fields);
}
inline void error(std::string_view message, Fields fields = {}) {
    write(Level::error, message, fields);
}

/// A line without its time and level.
[[nodiscard]] std::string render(Format format, std::string_view message, Fields fields);

}  // namespace match3::server::log
