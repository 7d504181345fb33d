#include "server/db/database.hpp"

#include <algorithm>

namespace match3::server {

int Row::place_of(std::string_view name) const {
    const auto found = std::find(names_.begin(), names_.end(), name);
    if (found == names_.end()) throw StorageError("a query gives no column named " + std::string(name));
    return static_cast<int>(found - names_.begin());
}

std::int64_t Database::number(const char* sql, Arguments arguments) {
    return one(sql, arguments, [](const Row& row) { return row.integer(0); }).value_or(0);
}

std::string Database::bytes(const char* sql, Arguments arguments) {
    return one(sql, arguments, [](const Row& row) { return std::string(row.bytes(0)); }).value_or("");
}

std::vector<std::int64_t> Database::numbers(const char* sql, Arguments arguments) {
    return all(sql, arguments, [](const Row& row) { return row.integer(0); });
}

std::vector<Bytes<16>> Database::ids(const char* sql, Arguments arguments) {
    return all(sql, arguments, [](const Row& row) { return row.as<Bytes<16>>("id"); });
}

int Database::count_rows(const char* sql, Arguments arguments) {
    int count = 0;
    run(sql, arguments, [&](const Row&) { ++count; });
    return count;
}

}  // namespace match3::server
