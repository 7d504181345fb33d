#include "codec/text_forms.hpp"

#include <algorithm>
#include <chrono>

namespace match3::sdk {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Writes `width` bits for each digit.
std::string digits_of(std::string_view bytes, std::string_view digits, int width) {
    std::string text;
    unsigned bits = 0;
    int count = 0;
    for (const char byte : bytes) {
        bits = bits << 8 | static_cast<std::uint8_t>(byte);
        for (count += 8; count >= width; count -= width) text += digits[(bits >> (count - width)) % digits.size()];
    }
    if (count > 0) text += digits[(bits << (width - count)) % digits.size()];
    return text;
}

std::optional<std::string> read_digits(std::string_view text, std::string_view digits, int width) {
    std::string bytes;
    unsigned bits = 0;
    int count = 0;
    for (const char digit : text) {
        const std::size_t value = digits.find(digit);
        if (value == std::string_view::npos) return std::nullopt;
        bits = bits << width | static_cast<unsigned>(value);
        count += width;
        if (count < 8) continue;
        count -= 8;
        bytes += static_cast<char>(bits >> count);
    }
    if (count >= width) return std::nullopt;
    return bytes;
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// A 0 in the pattern stands for any digit.
bool fits(std::string_view text, std::string_view pattern) {
    return std::ranges::equal(text, pattern, [](char is, char due) { return due == '0' ? is_digit(is) : is == due; });
}

int number_in(std::string_view digits) {
    int number = 0;
    for (const char digit : digits) number = number * 10 + (digit - '0');
    return number;
}

std::string padded(std::int64_t number, std::size_t width) {
    const std::string digits = std::to_string(number);
    return std::string(width - std::min(width, digits.size()), '0').append(digits);
}

}  // namespace

std::string hex_of(std::string_view bytes) {
    return digits_of(bytes, hex_digits, 4);
}

std::optional<std::string> read_hex(std::string_view text) {
    return read_digits(text, hex_digits, 4);
}

std::string base64_of(std::string_view bytes) {
    std::string text = digits_of(bytes, base64_digits, 6);
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::optional<std::string> read_base64(std::string_view text) {
    return read_digits(text.substr(0, text.find_last_not_of('=') + 1), base64_digits, 6);
}

std::string time_text_of(std::int64_t ms) {
    using namespace std::chrono;
    const sys_time<milliseconds> time{milliseconds(std::clamp(ms, earliest_ms, latest_ms))};
    const year_month_day date(floor<days>(time));
    const hh_mm_ss clock(time - floor<days>(time));
    std::string text = padded(static_cast<int>(date.year()), 4);
    text.append("-").append(padded(static_cast<unsigned>(date.month()), 2));
    text.append("-").append(padded(static_cast<unsigned>(date.day()), 2));
    text.append("T").append(padded(clock.hours().count(), 2));
    text.append(":").append(padded(clock.minutes().count(), 2));
    text.append(":").append(padded(clock.seconds().count(), 2));
    if (clock.subseconds().count() != 0) text.append(".").append(padded(clock.subseconds().count(), 3));
    return text.append("Z");
}

std::optional<std::int64_t> read_time_text(std::string_view text) {
    using namespace std::chrono;
    constexpr std::string_view whole = "0000-00-00T00:00:00";
    if (!fits(text.substr(0, whole.size()), whole) || !text.ends_with('Z')) return std::nullopt;
    const auto part = [&](std::size_t at, std::size_t size) { return number_in(text.substr(at, size)); };
    const year_month_day date = year(part(0, 4)) / part(5, 2) / part(8, 2);
    if (!date.ok() || part(11, 2) > 23 || part(14, 2) > 59 || part(17, 2) > 59) return std::nullopt;

    std::string fraction(text.substr(whole.size(), text.size() - whole.size() - 1));
    if (!fraction.empty() &&
        (fraction.size() < 2 || !fits(fraction, std::string(".").append(fraction.size() - 1, '0'))))
        return std::nullopt;
    fraction.resize(4, '0');
    const milliseconds in_day = hours(part(11, 2)) + minutes(part(14, 2)) + seconds(part(17, 2)) +
                                milliseconds(number_in(std::string_view(fraction).substr(1)));
    return (sys_days(date).time_since_epoch() + in_day).count();
}

std::string escaped_for_url(std::string_view text) {
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    std::string escaped;
    for (const char& letter : text) {
        if (plain.find(letter) != std::string_view::npos) {
            escaped += letter;
        } else {
            escaped.append("%").append(hex_of({&letter, 1}));
        }
    }
    return escaped;
}

bool is_one_word(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= '!' && letter <= '~'; });
}

}  // namespace match3::sdk
