#pragma once

// A release's folder holds what its users may have: levels/, match3.db, replays/, and conversation.jsonl, which goes on
// from that database. Each line of that is one step, with what the release answered.

#include <boost/json/value.hpp>
#include <filesystem>

#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {

class ReleaseFixture : public PlayerFixture {
protected:
    ~ReleaseFixture() override;

    /// In place of any others.
    void use_levels(const std::filesystem::path& release);
    /// Starts the server on a copy of the release's database, an hour after that was made.
    void serve(const std::filesystem::path& release);

    /// Takes a step, and returns what came of it:
    ///   {"level": ID}                                 its hash
    ///   {"method", "target", "token", "body"}         the status, and the JSON or the file's SHA-256
    ///   {"phone": NUMBER, "sends": HEX}               nothing; a new number opens a connection
    ///   {"seconds": N}                                for each phone, the messages so far and the last standings
    boost::json::value take_step(const boost::json::object& step);

    std::map<std::int64_t, Phone*> callers;

private:
    boost::json::value collect_messages();

    std::filesystem::path copy_;
};

[[nodiscard]] std::string contents_of(const std::filesystem::path& path);
/// In the order of their names.
[[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

}  // namespace match3::server
