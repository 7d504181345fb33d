#pragma once

#include <vector>

#include "match3/toml_file/toml_file.hpp"

namespace match3 {

/// The mistakes found in one file, so that reading can go on past each.
class Problems {
public:
    /// Runs `read`, and keeps what it throws. Returns whether it threw nothing.
    template <class Read>
    bool attempt(Read read) {
        try {
            read();
            return true;
        } catch (const FileProblem& problem) {
            add(problem);
            return false;
        }
    }

    /// Calls `read` with the key's value, if the table has it.
    template <class Read>
    void read_key(const toml::table& table, std::string_view key, Read read) {
        if (const toml::node* node = table.get(key)) attempt([&] { read(*node); });
    }

    template <class Number>
    void read_number(const toml::table& table, std::string_view key, std::int64_t least, std::int64_t most,
                     Number& value) {
        read_key(table, key,
                 [&](auto& node) { value = static_cast<Number>(toml_file::as_integer(node, key, least, most)); });
    }

    void allow_keys(const toml::table& table, std::initializer_list<std::string_view> known);
    void add(const toml::source_region& where, const std::string& message, const std::vector<Position>& cells = {});
    void add(const FileProblem& problem);

    [[nodiscard]] bool empty() const { return found_.empty(); }
    /// No more are kept.
    [[nodiscard]] bool full() const;
    /// The first found, which may be the cause of others on earlier lines.
    [[nodiscard]] const FileProblem& first() const { return found_.front(); }
    [[nodiscard]] std::vector<FileProblem> by_line() const;

private:
    std::vector<FileProblem> found_;
};

}  // namespace match3
