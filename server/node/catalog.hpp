#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "match3/level_file/level_file.hpp"
#include "server/storage/store.hpp"

namespace match3::server {

/// A level with the bytes that stand for it in the database and in replays.
struct StoredLevel {
    std::shared_ptr<const Level> level;
    std::string bytes;
    Hash hash{};
};

/// The levels on offer. It never changes, so any thread may read it.
class Catalog {
public:
    struct Entry {
        std::string id;
        Look look;
        std::shared_ptr<const StoredLevel> stored;
    };

    explicit Catalog(const std::vector<LevelFile>& files);
    Catalog(const Catalog&) = delete;
    Catalog& operator=(const Catalog&) = delete;

    [[nodiscard]] const std::map<std::string, Entry, std::less<>>& all() const { return entries_; }
    [[nodiscard]] const Entry* find(std::string_view id) const;

    /// In the order of play.
    [[nodiscard]] const std::vector<const Entry*>& campaign() const { return campaign_; }
    /// The first level is unlocked, and so is one that has been won or follows one that has.
    [[nodiscard]] bool is_unlocked(std::size_t place, const Progress& progress) const;

private:
    std::map<std::string, Entry, std::less<>> entries_;
    std::vector<const Entry*> campaign_;
};

}  // namespace match3::server
