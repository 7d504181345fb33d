#include "server/stats/csv.hpp"

#include <string_view>

namespace match3::server::stats {

std::string csv_line(const std::vector<std::string>& fields) {
    constexpr std::string_view formula_starts = "=+-@\t\r";
    std::string line;
    for (const std::string& field : fields) {
        if (&field != fields.data()) line += ',';
        const bool quoted = field.find_first_of(",\"\r\n") != std::string::npos;
        if (quoted) line += '"';
        const bool is_negative =
            field.starts_with('-') && field.find_first_not_of("0123456789", 1) == std::string::npos;
        if (field.find_first_of(formula_starts) == 0 && !is_negative) line += '\'';
        for (const char c : field) line.append(c == '"' ? 2 : 1, c);
        if (quoted) line += '"';
    }
    return line + '\n';
}

}  // namespace match3::server::stats
