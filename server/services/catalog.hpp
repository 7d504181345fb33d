#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "match3/level_file/level_file.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

/// A level with the bytes that stand for it in the database and in replays.
struct StoredLevel {
    std::shared_ptr<const Level> level;
    std::string bytes;
    Hash hash{};
};

/// The levels on offer. Copies share contents that never change, so work on another thread takes a copy, and a reload
/// does not disturb it.
class Catalog {
public:
    struct Entry {
        std::string id;
        Look look;
        std::shared_ptr<const StoredLevel> stored;
        /// Stands for the rules, the look and whether it is in the campaign.
        std::string revision;
    };
    using Entries = std::map<std::string, Entry, std::less<>>;

    explicit Catalog(const std::vector<LevelFile>& files);

    [[nodiscard]] const Entries& all() const { return contents_->entries; }
    [[nodiscard]] const Entry* find(std::string_view id) const;

    /// In the order of play.
    [[nodiscard]] const std::vector<const Entry*>& campaign() const { return contents_->campaign; }
    /// The first level is unlocked, and so is one that has been won or follows one that has.
    [[nodiscard]] bool is_unlocked(std::size_t place, const Progress& progress) const;

private:
    struct Contents {
        Entries entries;
        std::vector<const Entry*> campaign;
    };

    std::shared_ptr<const Contents> contents_;
};

}  // namespace match3::server
