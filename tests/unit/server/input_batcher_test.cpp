#include "server/app/input_batcher.hpp"

#include <gtest/gtest.h>

namespace match3::server {
namespace {

using namespace std::chrono_literals;

TEST(InputBatcher, LastsFromACommitOfManyIdlePlayersUntilTheNextRead) {
    InputBatcher rest(5ms);
    rest.commit_started(1s, 25, 5000);
    rest.commit_started(1s + 2ms, 25, 5000);
    EXPECT_EQ(rest.end(), 1s + 5ms);
    rest.input_read(false);
    EXPECT_EQ(rest.end(), never);
}

TEST(InputBatcher, IsNotTakenForFewMovesBusyPlayersOrWhileInputWaits) {
    InputBatcher rest(5ms);
    rest.commit_started(1s, 2, 5000);
    rest.commit_started(1s, 100, 200);
    rest.input_read(true);
    rest.commit_started(1s, 512, 50'000);
    EXPECT_EQ(rest.end(), never);
}

}  // namespace

}  // namespace match3::server
