// What earlier releases left must keep working. Never change their folders to make this pass.

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <sstream>

#include "server/audit/audit.hpp"
#include "tests/release/release_fixture.hpp"

namespace match3::server {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

/// The path of the first thing that `was` has and `is` does not. A later release may add fields.
std::optional<std::string> first_loss(const json::value& was, const json::value& is) {
    if (was.is_object() && is.is_object()) {
        for (const auto& [key, value] : was.get_object()) {
            const json::value* now = is.get_object().if_contains(key);
            const auto loss = now != nullptr ? first_loss(value, *now) : " has gone";
            if (loss) return "/" + std::string(key) + *loss;
        }
        return std::nullopt;
    }
    if (was.is_array() && is.is_array() && was.get_array().size() == is.get_array().size()) {
        for (std::size_t i = 0; i < was.get_array().size(); ++i) {
            if (const auto loss = first_loss(was.at(i), is.at(i))) return "/" + std::to_string(i) + *loss;
        }
        return std::nullopt;
    }
    return was == is ? std::nullopt : std::optional(" was " + json::serialize(was) + " and is " + json::serialize(is));
}

TEST(ReleaseComparison, AllowsOnlyAddedFields) {
    const json::value was = json::parse(R"({"a": [{"b": 1}]})");
    EXPECT_EQ(first_loss(was, json::parse(R"({"a": [{"b": 1, "c": 2}], "d": 3})")), std::nullopt);
    EXPECT_EQ(first_loss(was, json::parse(R"({"a": [{"b": 2}]})")), "/a/0/b was 1 and is 2");
    EXPECT_EQ(first_loss(was, json::parse(R"({"a": [{}]})")), "/a/0/b has gone");
    EXPECT_NE(first_loss(was, json::parse(R"({"a": [{"b": 1}, {"b": 1}]})")), std::nullopt);
}

class Release : public ReleaseFixture, public testing::WithParamInterface<const char*> {
protected:
    const fs::path folder = fs::path(MATCH3_RELEASES) / GetParam();
};

TEST_P(Release, ItsReplaysVerifyAndAreServedUnchanged) {
    serve(folder);
    std::set<Mode> modes_seen;
    for (const fs::path& file : files_in(folder / "replays")) {
        const auto verified = verify_replay(contents_of(file));
        ASSERT_TRUE(verified) << file << ": " << verified.error();
        modes_seen.insert(verified->opening.mode);
        EXPECT_EQ(admin("GET", "games/" + to_hex(verified->opening.game) + "/replay").body, contents_of(file));
    }
    EXPECT_EQ(modes_seen.size(), 6U);
}

TEST_P(Release, ItsConversationGoesOnFromItsDatabaseToTheEndOfEveryGame) {
    serve(folder);
    EXPECT_EQ(machine.database.number("SELECT count(DISTINCT mode) FROM games WHERE ended_ms IS NULL"), 6);
    std::istringstream lines(contents_of(folder / "conversation.jsonl"));
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        const json::object step = json::parse(line).as_object();
        ASSERT_EQ(first_loss(step.at("gives"), take_step(step)), std::nullopt) << "in line " << number;
    }
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games WHERE ended_ms IS NULL OR fault IS NOT NULL"), 0);
    const AuditTotals totals =
        audit(machine.database, {}, {[](const AuditProblem& problem) { ADD_FAILURE() << problem.reason; }});
    EXPECT_EQ(totals.games, machine.database.number("SELECT count(*) FROM games WHERE end_reason IS NOT NULL"));
}

INSTANTIATE_TEST_SUITE_P(Kept, Release, testing::Values("0.1"));

}  // namespace

}  // namespace match3::server
