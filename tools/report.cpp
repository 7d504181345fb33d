#include "tools/report.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <utility>

namespace match3::tools {
namespace {

using namespace std::chrono_literals;

constexpr auto before_first_draw = 500ms;
constexpr auto between_draws = 100ms;
constexpr int bar_width = 30;

}  // namespace

void Report::add(std::string_view key, std::string_view label, std::int64_t value) {
    fields_.push_back({key, label, std::to_string(value)});
}

// Boost.JSON would write 1.436 as 1.4359999999999999E0.
void Report::add(std::string_view key, std::string_view label, double value, int decimals) {
    fields_.push_back({key, label, fmt::format("{:.{}f}", value, decimals)});
}

void Report::add_json(std::string_view key, std::string value) {
    fields_.push_back({key, {}, std::move(value)});
}

std::string Report::json() const {
    std::string text;
    const char* separator = "{";
    for (const Field& field : fields_) {
        text += fmt::format("{}\"{}\":{}", std::exchange(separator, ","), field.key, field.value);
    }
    return text + "}";
}

void Report::print(bool as_json) const {
    if (as_json) return fmt::print("{}\n", json());
    for (const Field& field : fields_) {
        if (!field.label.empty()) fmt::print("{:<28}{:>12}\n", field.label, field.value);
    }
}

ProgressBar::ProgressBar(std::string_view label)
    : label_(label),
      next_draw_(isatty(STDERR_FILENO) != 0 ? std::chrono::steady_clock::now() + before_first_draw
                                            : std::chrono::steady_clock::time_point::max()) {}

ProgressBar::~ProgressBar() {
    if (drawn_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(double done, double total) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_draw_) return;
    next_draw_ = now + between_draws;
    drawn_ = true;
    const double share = total > 0 ? std::clamp(done / total, 0.0, 1.0) : 0;
    fmt::print(stderr, "\r{} [{:<{}}] {:3.0f}%", label_, std::string(static_cast<std::size_t>(share * bar_width), '#'),
               bar_width, share * 100);
}

std::string printable(std::string_view text) {
    std::string shown = boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size());
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return shown;
}

std::string json_string(std::string_view text) {
    return boost::json::serialize(boost::json::string_view(printable(text)));
}

}  // namespace match3::tools
