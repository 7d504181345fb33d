#include "server/db/interleaver.hpp"

#include <gtest/gtest.h>

namespace match3::server {
namespace {

/// Each exchange shows in the story as a "|".
class Interleaving : public testing::Test {
protected:
    void tell(std::size_t index) { story += static_cast<char>('a' + index); }

    std::string story;
    bool fails = false;
    Interleaver tasks{[this] {
        story += '|';
        if (fails) throw StorageError("the link is down");
    }};
};

TEST_F(Interleaving, TasksTakeAsManyExchangesAsTheDeepestOfThem) {
    tasks.run(3, [&](std::size_t index) {
        for (std::size_t read = 0; read <= index; ++read) {
            tell(index);
            tasks.await_exchange();
        }
    });
    EXPECT_EQ(story, "abc|bc|c|");
}

TEST_F(Interleaving, ACrowdGoesInGroups) {
    std::size_t ended = 0;
    tasks.run(1'000, [&](std::size_t index) {
        tasks.await_exchange();
        EXPECT_EQ(index, ended++);
    });
    EXPECT_EQ(ended, 1'000U);
    EXPECT_EQ(story, "||||");
}

TEST_F(Interleaving, ThoseThatLockTheSameRowRunInTurn) {
    tasks.run(4, [&](std::size_t index) {
        const bool same = index != 2;
        tasks.hold_what_is_locked("SELECT 1 WHERE id = $1 /*lock FOR NO KEY UPDATE*/", {same ? 7 : 8});
        tasks.hold_what_is_locked("SELECT 1 WHERE id = $1 /*lock FOR KEY SHARE*/", {9});
        tell(index);
        tasks.await_exchange();
    });
    EXPECT_EQ(story, "ac|b|d|");
}

TEST_F(Interleaving, ATasksOwnTasksShareExchangesWithAllAndWhatItHolds) {
    tasks.run(2, [&](std::size_t outer) {
        tasks.hold(std::to_string(outer));
        tasks.run(2, [&](std::size_t inner) {
            tasks.hold(std::to_string(outer));
            tell(2 * outer + inner);
            tasks.await_exchange();
        });
        story += '.';
    });
    EXPECT_EQ(story, "abcd|..");
}

TEST_F(Interleaving, TasksThatWaitForEachOtherAreRolledBack) {
    const auto cross = [&](std::size_t index) {
        tasks.hold(index == 0 ? "one" : "other");
        tasks.await_exchange();
        tasks.hold(index == 0 ? "other" : "one");
    };
    EXPECT_THROW(tasks.run(2, cross), RolledBack);
    tasks.run(2, [&](std::size_t) { tasks.hold("one"); });
}

TEST_F(Interleaving, AFailureEndsEveryTaskWhereItWaits) {
    const auto token = std::make_shared<int>();
    const auto wait = [&](std::size_t index) {
        const std::vector on_the_stack{token};
        if (index == 1) tasks.run(2, [&, on_the_stack](std::size_t) { tasks.await_exchange(); });
        if (index == 2 && !fails) throw StorageError("a row is damaged");
        tasks.await_exchange();
        tell(index);
    };
    for (const bool in_exchange : {false, true}) {
        fails = in_exchange;
        EXPECT_THROW(tasks.run(4, wait), StorageError);
        EXPECT_EQ(token.use_count(), 1);
    }
    EXPECT_EQ(story, "|");
}

}  // namespace
}  // namespace match3::server
