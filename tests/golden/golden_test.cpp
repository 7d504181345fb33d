#include "tests/golden/golden.hpp"

#include <gtest/gtest.h>

#include "match3/replay/replay.hpp"
#include "tests/golden/mechanics_shown.hpp"
#include "tests/golden/rules_reached.hpp"
#include "tests/reference/on_baseline.hpp"

namespace match3::golden {
namespace {

using Rules = std::initializer_list<std::string_view>;

void expect_reached(const reference::Seen& seen, Rules rules) {
    for (const std::string_view rule : rules) EXPECT_TRUE(seen.contains(rule)) << "never reached: " << rule;
}

void expect_every_mechanic(const reference::Seen& seen) {
    const auto reached = [&](Rules rules) { expect_reached(seen, rules); };
    reached({"line made", "blast made", "bomb made", "flyer made", "no room for a special", "bomb fires",
             "bomb takes a further color"});
    reached({"line + line", "line + blast", "blast + blast", "bomb + bomb", "bomb + color", "bomb + line",
             "bomb + blast", "bomb + flyer", "flyer + line", "flyer + blast", "flyer + flyer", "another pair"});
    reached({"flyer lands on a target", "flyer aims below an ingredient", "flyer lands on a color",
             "flyer lands on a special", "flyer lands on layers", "flyer lands on points",
             "flyer lands on bare jelly"});
    reached({"layer lost", "jelly thinned", "layers shield jelly", "bare jelly hit", "lock opened", "special unlocked",
             "growth spreads", "growth held back", "countdown ticks", "locked countdown ticks", "ingredient leaves",
             "wave for an ingredient alone"});
    reached({"slide from one side", "slide from either side", "cell stays empty", "listed piece enters",
             "spawn from one byte", "spawn from two bytes", "spawn at its limit"});
    reached({"color collected", "block collected", "behavior collected", "jelly collected", "move bonus", "one star",
             "two stars", "three stars"});
    reached({"multiplier", "multiplier stops", "block gives moves", "moves stop", "block gives seconds", "seconds stop",
             "score stops", "wave limit", "shuffle moves", "shuffle recolors"});
    reached({"hammer", "free_swap", "shuffle", "extra_moves", "starting_specials", "continue", "continue again",
             "continue under a time limit", "offer declined", "offer expires", "too stuck to offer"});
    reached({"goal_reached", "out_of_moves", "out_of_time", "counted_down", "stuck", "resigned", "abandoned"});
}

TEST(GoldenGames, KeepTheirHashes) {
    for (const GoldenGame& game : golden_games()) {
        EXPECT_EQ(hash_of(game.level, game.seed, game.record), game.hash) << game.name;
    }
}

TEST(GoldenGames, KeepTheirHashesOnBaselineInstructions) {
    const reference::OnBaseline on_baseline;
    for (const GoldenGame& game : golden_games()) {
        EXPECT_EQ(hash_of(game.level, game.seed, game.record), game.hash) << game.name;
    }
    for (std::uint32_t version = first_rules_version; version <= rules_version; ++version) {
        EXPECT_EQ(rules_signature(version), expected_signature(version));
    }
}

TEST(GoldenGames, AreReplaysThatVerify) {
    for (const GoldenGame& game : golden_games()) {
        const auto verified = verify_replay(game.replay);
        EXPECT_TRUE(verified) << game.name << ": " << verified.error();
        EXPECT_EQ(seed_of(game.record.opening.secret, game.record.nonces), game.seed) << game.name;
    }
}

TEST(GoldenGames, ReachEveryMechanic) {
    reference::Seen seen;
    for (const GoldenGame& game : golden_games()) {
        if (game.record.opening.rules != first_rules_version) continue;
        count_rules(game.level->spec(), game.seed, game.record.opening.terms, game.record.inputs, seen);
    }
    expect_every_mechanic(seen);
}

TEST(GoldenGames, ReachEveryMechanicOfVersion2) {
    std::set<std::string> seen;
    for (const GoldenGame& game : golden_games()) {
        if (game.record.opening.rules == second_rules_version) note_mechanics(game.level, game.seed, game.record, seen);
    }
    for (const char* mechanic : {"tap",
                                 "tap special made",
                                 "tap special: none + line",
                                 "tap special: blast + blast",
                                 "tap special: line + bomb",
                                 "tap special: bomb + flyer",
                                 "cover thinned",
                                 "cover gone",
                                 "cover over a blocker",
                                 "floor of a kind wears",
                                 "floor spreads with a match",
                                 "floor spreads after a move",
                                 "treasure found",
                                 "large block hit",
                                 "large block cleared",
                                 "guard of a color passed",
                                 "generator delivers",
                                 "generator emits",
                                 "portal",
                                 "spawner",
                                 "slide 0",
                                 "slide 1",
                                 "slide 3",
                                 "row",
                                 "column",
                                 "grant",
                                 "extra moves for a continue",
                                 "extra moves awaited",
                                 "finale",
                                 "all of it"}) {
        EXPECT_TRUE(seen.contains(mechanic)) << "never reached: " << mechanic;
    }
}

TEST(Rules, ChangeOnlyWithTheirVersion) {
    for (std::uint32_t version = first_rules_version; version <= rules_version; ++version) {
        EXPECT_EQ(rules_signature(version), expected_signature(version))
            << "Stored games of version " << version
            << " would now play differently. Raise rules_version, make the change only for levels of the new version, "
               "and add its signature to tests/golden/golden.cpp.";
    }
}

TEST(Rules, AreAllCoveredByTheirSignature) {
    reference::Seen seen;
    (void)rules_signature(first_rules_version, [&](const auto&... game) { count_rules(game..., seen); });
    expect_every_mechanic(seen);
    expect_reached(seen, {"out_of_bounds", "not_adjacent", "not_swappable", "no_match", "too_early", "no_booster",
                          "no_effect", "play during an offer", "no_offer"});
}

}  // namespace
}  // namespace match3::golden
