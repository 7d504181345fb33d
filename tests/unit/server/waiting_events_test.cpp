// Among several nodes, events and notices are written without a lock, and put in order afterwards.

#include "server/store/feed.hpp"
#include "server/store/notices.hpp"
#include "tests/unit/server/cluster_fixture.hpp"
#include "tests/unit/server/feed_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class WaitingEvents : public FeedFixture<ClusterFixture> {
protected:
    std::int64_t waiting() { return machine.database.number("SELECT count(*) FROM waiting_events"); }

    /// The numbers of the notices that are new.
    std::vector<std::int64_t> hear(notices::Bookmark& bookmark) {
        const notices::News news = notices::read(machine.database, bookmark);
        bookmark = news.bookmark;
        std::vector<std::int64_t> numbers;
        numbers.reserve(news.notices.size());
        for (const Notice& notice : news.notices) numbers.push_back(notice.number);
        return numbers;
    }

    /// As if its number had been given out some time before its commit.
    void commit_notice(std::int64_t number) {
        machine.database.run("INSERT INTO notices (number, kind, subject) VALUES ($1, $2, $3)",
                             {number, NoticeKind::renamed, PlayerId{}});
    }
};

TEST_F(WaitingEvents, AResultThatWasShownIsInTheFeedOfEveryNode) {
    std::string cursor = end_of_feed();
    at(1);
    finish_a_game();
    ASSERT_EQ(waiting(), 1);
    at(2);
    EXPECT_THAT(read(cursor), ElementsAre("finished life 1"));
}

TEST_F(WaitingEvents, TheFeedNeverClaimsToBeAtItsEndWhileTheyCannotBePlaced) {
    finish_a_game();
    machine.database.fault = FaultyDatabase::Fault::commit_fails;
    EXPECT_EQ(admin("GET", "events").status, 503);
}

TEST_F(WaitingEvents, ArePlacedUnaskedEvenIfTheLeaderDoesNotDoIt) {
    at(1);
    finish_a_game();
    wait(300ms);
    EXPECT_EQ(waiting(), 0);
    frozen.insert(0);
    wait(500ms);
    finish_a_game();
    ASSERT_EQ(waiting(), 1);
    wait(3300ms);
    EXPECT_EQ(waiting(), 0);
}

TEST_F(WaitingEvents, AStaffActionComesAfterThemAndKeepsItsGame) {
    Phone& phone = join(order("last"));
    play_hint(phone);
    ASSERT_EQ(waiting(), 1);
    admin("POST", "actions",
          R"({"by": "Mia", "reason": "a report", "kind": "ACTION_KIND_VOID", "gameId": ")" + phone.game_id + "\"}");
    EXPECT_EQ(machine.database.number("SELECT last_event FROM games"), 2);
    std::string cursor;
    EXPECT_THAT(read(cursor), ElementsAre("finished life 1", "logged"));
}

TEST_F(WaitingEvents, EachNoticeIsHeardOnceInWhateverOrderTheyAreCommitted) {
    commit_notice(1);
    notices::Bookmark bookmark = notices::read(machine.database, {}).bookmark;
    commit_notice(5);
    EXPECT_THAT(hear(bookmark), ElementsAre(5));
    commit_notice(4);
    EXPECT_THAT(hear(bookmark), ElementsAre(4));
    commit_notice(3);
    feed::place_waiting(machine.database);
    commit_notice(2);
    EXPECT_THAT(hear(bookmark), ElementsAre(2, 3));
    feed::place_waiting(machine.database);
    EXPECT_THAT(hear(bookmark), IsEmpty());
    EXPECT_THAT(bookmark.early, IsEmpty());
}

}  // namespace
}  // namespace match3::server
