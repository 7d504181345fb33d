#pragma once

// What commands print: for a person, or as JSON.

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace match3::tools {

/// Named figures, as an aligned table or as one JSON object.
class Report {
public:
    void add(std::string_view key, std::string_view label, std::int64_t value);
    void add(std::string_view key, std::string_view label, double value, int decimals);
    /// For the JSON object alone; `value` is JSON already.
    void add_json(std::string_view key, std::string value);

    [[nodiscard]] std::string json() const;
    void print(bool as_json) const;

private:
    struct Field {
        std::string_view key;
        std::string_view label;
        std::string value;
    };

    std::vector<Field> fields_;
};

/// Drawn on standard error, and only if that is a terminal and the work takes long enough to wonder.
class ProgressBar {
public:
    explicit ProgressBar(std::string_view label);
    ~ProgressBar();

    void show(double done, double total);

private:
    std::string_view label_;
    std::chrono::steady_clock::time_point next_draw_;
    bool drawn_ = false;
};

/// Without control characters or broken UTF-8, so that a file's name cannot spoil a terminal or JSON.
[[nodiscard]] std::string printable(std::string_view text);

/// Printable text as a JSON string.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace match3::tools
