#pragma once

// What the readers of game.toml's tables share.

#include "findings.hpp"
#include "match3/toml_file/toml_file.hpp"

namespace match3 {

/// One of the file's tables. Each key is known by being read, and `finish` names those that were not.
class Section {
public:
    Section(const toml::table& table, Findings& findings) : table_(table), findings_(findings) {}

    /// Calls `read` with the key's value, if there is one.
    template <class Read>
    void read(std::string_view key, Read read) {
        known_.push_back(key);
        if (const toml::node* node = table_.get(key)) findings_.attempt([&] { read(*node); });
    }

    template <class Read>
    void read_each(std::string_view key, Read read_item) {
        read(key, [&](const toml::node& node) {
            for (const toml::node& item : toml_file::as_list(node, key)) findings_.attempt([&] { read_item(item); });
        });
    }

    template <class Read>
    void read_table(std::string_view key, Read read_keys) {
        read(key, [&](const toml::node& node) {
            Section inner(toml_file::as_table(node, key), findings_);
            read_keys(inner);
            inner.finish();
        });
    }

    void require(std::string_view key, const std::string& otherwise) {
        if (!table_.contains(key)) findings_.attempt([&] { toml_file::fail(table_.source(), otherwise); });
    }

    void finish() {
        for (const auto& entry : table_) {
            if (std::ranges::count(known_, entry.first.str()) != 0) continue;
            findings_.attempt(
                [&] { toml_file::fail(entry.first.source(), unknown("key", entry.first.str(), known_)); });
        }
    }

    [[nodiscard]] Findings& findings() const { return findings_; }

private:
    const toml::table& table_;
    Findings& findings_;
    std::vector<std::string_view> known_;
};

/// Without spaces around it.
[[nodiscard]] std::string as_line(const toml::node& node, std::string_view key, std::size_t max_length);
/// The path of one of the files.
[[nodiscard]] std::string as_picture(const toml::node& node, std::string_view key, const GameFiles& files);

}  // namespace match3
