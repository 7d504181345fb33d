#include "server/log/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <algorithm>
#include <future>

#include "server/log/text.hpp"

namespace match3::server::log {
namespace {

using namespace std::chrono_literals;

// About 1.6 MB, and several seconds of a busy server's lines.
constexpr std::size_t max_lines_waiting = 4'096;
constexpr auto max_wait_for_last_lines = 1s;

struct Output {
    Format format = Format::text;
    std::shared_ptr<spdlog::details::thread_pool> thread;
    std::shared_ptr<spdlog::logger> logger;
} output;

spdlog::level::level_enum spdlog_level(Level level) {
    return static_cast<spdlog::level::level_enum>(spdlog::level::debug + static_cast<int>(level));
}

void append_quoted(std::string& line, std::string_view text) {
    line += '"';
    for (const unsigned char c : valid_utf8(text)) {
        if (c == '"' || c == '\\') line += '\\';
        if (c < ' ' || c == 0x7f) {
            line += fmt::format("\\u{:04x}", c);
        } else {
            line += static_cast<char>(c);
        }
    }
    line += '"';
}

bool is_one_word(std::string_view text) {
    const auto plain = [](char c) { return c > ' ' && c <= '~' && c != '"' && c != '=' && c != '\\'; };
    return !text.empty() && std::all_of(text.begin(), text.end(), plain);
}

}  // namespace

std::string render(Format format, std::string_view message, Fields fields) {
    const bool json = format == Format::json;
    std::string line(json ? R"("message":)" : message);
    if (json) append_quoted(line, message);
    for (const auto& [name, value] : fields) {
        line.append(json ? ",\"" : " ").append(name).append(json ? "\":" : "=");
        const auto* text = std::get_if<std::string_view>(&value);
        if (text == nullptr) {
            line += std::to_string(std::get<std::int64_t>(value));
        } else if (!json && is_one_word(*text)) {
            line += *text;
        } else {
            append_quoted(line, *text);
        }
    }
    return line;
}

void start(Level least, Format format) {
    output.format = format;
    output.thread = std::make_shared<spdlog::details::thread_pool>(
        max_lines_waiting, 1, [] { pthread_setname_np(pthread_self(), "match3-log"); });
    output.logger =
        std::make_shared<spdlog::async_logger>("match3", std::make_shared<spdlog::sinks::stderr_color_sink_st>(),
                                               output.thread, spdlog::async_overflow_policy::overrun_oldest);
    output.logger->set_pattern(format == Format::json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                                                      : "%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v",
                               spdlog::pattern_time_type::utc);
    output.logger->set_level(spdlog_level(least));
}

bool finish() {
    // The logger goes only once the thread that writes its lines has been joined.
    std::packaged_task<void()> join([thread = std::move(output.thread), logger = std::move(output.logger)]() mutable {
        thread.reset();
        logger.reset();
    });
    const std::future<void> joined = join.get_future();
    std::thread(std::move(join)).detach();
    return joined.wait_for(max_wait_for_last_lines) == std::future_status::ready;
}

void write(Level level, std::string_view message, Fields fields) {
    if (!output.logger || !output.logger->should_log(spdlog_level(level))) return;
    output.logger->log(spdlog_level(level), spdlog::string_view_t(render(output.format, message, fields)));
}

std::uint64_t lines_dropped() {
    return output.thread ? output.thread->overrun_counter() : 0;
}

}  // namespace match3::server::log
