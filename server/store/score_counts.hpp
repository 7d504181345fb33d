#pragma once

// How many entries of a leaderboard have each score, and each range of 256, 256² and 256³ scores. A rank is then a
// sum of at most 4 × 255 rows, however many players there are, where counting entries would read them all.

#include <cstdint>
#include <optional>

#include "server/db/database.hpp"

namespace match3::server {

class ScoreCounts {
public:
    ScoreCounts(Database& database, std::int64_t board) : database_(database), board_(board) {}

    /// One entry's score has changed. Nothing stands for an entry that is not counted.
    void move(std::optional<std::int64_t> from, std::optional<std::int64_t> to);
    [[nodiscard]] std::int64_t above(std::int64_t score);
    [[nodiscard]] std::int64_t total();

private:
    void add(int shift, std::int64_t bucket, int change);
    std::int64_t sum(int shift, std::int64_t first, std::int64_t last);

    Database& database_;
    std::int64_t board_;
};

}  // namespace match3::server
