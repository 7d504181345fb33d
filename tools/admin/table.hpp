#pragma once

// Printing the server's answers for a person.

#include <fmt/core.h>
#include <google/protobuf/generated_enum_reflection.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tools/report.hpp"

namespace match3::tools {

using Row = std::vector<std::string>;

/// A table is the one way out, so that no text from the server can steer the terminal.
inline void print_table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:<{}}  ", printable(row[i]), widths[i]);
        fmt::print("{}\n", line.erase(line.find_last_not_of(' ') + 1));
    }
}

/// Names and values, but for those with no value.
inline void print_facts(std::vector<Row> facts) {
    std::erase_if(facts, [](const Row& fact) { return fact[1].empty(); });
    print_table(facts);
}

/// In UTC and to the second; empty for a time that is absent.
inline std::string moment(google::protobuf::Timestamp time) {
    time.clear_nanos();
    return time.seconds() == 0 ? "" : google::protobuf::util::TimeUtil::ToString(time);
}

/// END_REASON_OUT_OF_MOVES gives "out_of_moves".
template <class Enum>
std::string word(Enum value) {
    const auto& names = *google::protobuf::GetEnumDescriptor<Enum>();
    const auto* known = names.FindValueByNumber(value);
    if (known == nullptr) return std::to_string(static_cast<int>(value));
    std::string text = known->name().substr(names.value(0)->name().rfind('_') + 1);
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

inline void print_next(const char* flag, const std::string& cursor) {
    if (!cursor.empty()) print_table({{fmt::format("Read on with {} {}", flag, cursor)}});
}

}  // namespace match3::tools
