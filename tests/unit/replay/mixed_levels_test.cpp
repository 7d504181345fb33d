// What holds in every game, on seeded random levels that mix all mechanics.

#include "tests/unit/replay/mixed_levels.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "match3/replay/record.hpp"
#include "match3/v1/play.pb.h"
#include "match3/v1/replay.pb.h"
#include "match3/wire/reader.hpp"
#include "match3/wire/writer.hpp"
#include "tests/unit/replay/draft.hpp"

namespace match3 {
namespace {

// A level whose bytes were changed may have no limit.
constexpr std::uint32_t max_moves = 200;

unsigned level_count(unsigned quick) {
    return std::getenv("MATCH3_ALL_JOBS") != nullptr ? 20 * quick : quick;
}

template <class Item>
bool among(const std::vector<Item>& items, const Item& item) {
    return std::find(items.begin(), items.end(), item) != items.end();
}

/// A mirror that asks for the cause of each block that comes, goes or moves.
class Accountant {
public:
    Accountant(const Level& level, const Grid& grid) : level_(level), grid_(grid) {}

    [[nodiscard]] const Grid& grid() const { return grid_; }

    void follow(const Diff& diff) {
        if (diff.swap) {
            ASSERT_TRUE(apply(grid_, *diff.swap));
        }
        for (const Wave& wave : diff.waves) follow(wave);
        for (std::size_t i = 0; i < diff.finale.size(); ++i)
            i == 0 ? replace_plain(diff.finale[i]) : follow(diff.finale[i]);
        if (diff.aftermath) replace_plain(*diff.aftermath);
        if (diff.shuffle) replace_plain(*diff.shuffle);
    }

private:
    [[nodiscard]] const Profile& profile_at(Position at) const { return level_.profile(grid_[at].block); }
    [[nodiscard]] bool is_empty(Position at) const {
        return grid_[at].block == no_block && grid_[at].floor != Floor::hole;
    }
    [[nodiscard]] bool is_free(Position at) const {
        return grid_[at].block != no_block && grid_[at].cover == Cover::none;
    }

    void replace_plain(const Wave& wave) {
        for (const auto& [at, cell] : wave.changed)
            EXPECT_TRUE(cell.block == grid_[at].block || (is_free(at) && profile_at(at).plain));
        ASSERT_TRUE(apply(grid_, wave));
    }

    void follow(const Wave& wave) {
        for (const auto& [from, to] : wave.emitted) ASSERT_TRUE(is_free(from) && profile_at(from).is_generator());
        for (const Position at : wave.cleared) {
            ASSERT_TRUE(is_free(at));
            const Profile& profile = profile_at(at);
            EXPECT_FALSE(profile.indestructible || profile.endless || (profile.layers != 0 && grid_[at].counter != 1));
            EXPECT_TRUE(profile.behavior != Behavior::ingredient || is_exit(grid_[at].floor));
        }
        ASSERT_TRUE(apply(grid_, Wave{wave.cleared}));
        for (const auto& [at, cell] : wave.changed) EXPECT_EQ(cell.block, grid_[at].block);
        ASSERT_TRUE(apply(grid_, Wave{.changed = wave.changed}));
        for (const Placement& made : wave.made) {
            const bool emitted = std::any_of(wave.emitted.begin(), wave.emitted.end(),
                                             [&](Movement each) { return each.to == made.at; });
            EXPECT_TRUE(emitted ? is_empty(made.at) || profile_at(made.at).plain : among(wave.cleared, made.at));
            grid_[made.at] = made.cell;
        }
        follow_fall(wave);
    }

    void follow_fall(const Wave& wave) {
        const Grid before = grid_;
        for (const auto& [from, to] : wave.moved) {
            ASSERT_TRUE(is_free(from) && profile_at(from).falls);
            expect_a_way(wave, from, to);
            grid_[from].block = no_block;
        }
        for (const auto& [from, to] : wave.moved) {
            EXPECT_TRUE(is_empty(to));
            grid_[to].block = before[from].block;
        }
        for (std::size_t i = 0; i < wave.entered.size(); ++i) {
            const Position at = wave.entered[i].at;
            EXPECT_TRUE(is_empty(at));
            grid_[at] = wave.entered[i].cell;
            if (wave.sources.empty()) continue;
            EXPECT_TRUE(level_.chute_at(wave.sources.at(i)).fed);
            expect_a_way(wave, wave.sources[i], at);
        }
        grid_ = before;
        ASSERT_TRUE(apply(grid_, Wave{.moved = wave.moved, .entered = wave.entered}));
    }

    /// Between its slides and portals, a block goes straight ahead and crosses no wall.
    void expect_a_way(const Wave& wave, Position at, Position rest) const {
        const Direction ahead = level_.spec().terrain.direction;
        const auto go_straight = [&](Position to) {
            while (at != to && grid_.contains(at) && !level_.walls().on_side(ahead).has(at)) at = step(at, ahead);
            EXPECT_EQ(at, to);
        };
        for (const auto& [rests_at, turn] : wave.slides) {
            if (rests_at != rest) continue;
            go_straight(turn.from);
            const bool diagonal = std::abs(turn.from.x - turn.to.x) == 1 && std::abs(turn.from.y - turn.to.y) == 1;
            EXPECT_TRUE(diagonal || among(level_.spec().terrain.portals, {turn.from, turn.to}));
            at = turn.to;
        }
        go_straight(rest);
    }

    const Level& level_;
    Grid grid_;
};

/// Through the wire's layout, and through libprotobuf as its `Message`.
template <class Message, class Value>
void expect_round_trip(const Value& value, int width) {
    std::vector<char> buffer;
    wire::Writer out(buffer, width);
    wire::describe(out, value);
    Value read;
    wire::Reader in(out.bytes(), width);
    wire::describe(in, read);
    EXPECT_TRUE(read == value);
    Message message;
    ASSERT_TRUE(message.ParseFromString(std::string(out.bytes())));
    message.DiscardUnknownFields();
    EXPECT_EQ(message.SerializeAsString(), out.bytes());
}

void play_to_the_end(const std::shared_ptr<const Level>& level, MixedLevels& mixed, bool with_wire) {
    Game game(level, Mode::solo, {static_cast<std::uint8_t>(mixed.below(256))});
    Game undrawn = game;
    Accountant mirror(*level, game.board(0).grid());
    Diff diff;
    while (!game.ending() && game.standing(0).moves < max_moves && !testing::Test::HasFailure()) {
        const Input input = mixed.input(game);
        if (!game.play(input, &diff)) continue;
        ASSERT_TRUE(undrawn.play(input));
        mirror.follow(diff);
        ASSERT_EQ(rows(*level, mirror.grid()), rows(*level, game.board(0).grid()));
        ASSERT_TRUE(mirror.grid() == undrawn.board(0).grid() && game.standing(0) == undrawn.standing(0));
        EXPECT_LE(diff.waves.size(), max_waves_per_move);
        EXPECT_LE(diff.finale.size(), 1 + max_finale_waves);
        if (with_wire && !diff.waves.empty()) expect_round_trip<v1::Wave>(diff.waves[0], mirror.grid().width());
    }
}

TEST(MixedLevels, EveryPlayEndsAndItsDiffAccountsForEveryBlock) {
    for (unsigned seed = 0; seed < level_count(120) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        MixedLevels mixed(seed);
        play_to_the_end(mixed.level(), mixed, seed % 8 == 0);
    }
}

TEST(MixedLevels, ComeBackFromTheirBytesAndTheirReplaysVerify) {
    for (unsigned seed = 0; seed < level_count(40); ++seed) {
        SCOPED_TRACE(seed);
        MixedLevels mixed(seed);
        const auto level = mixed.level();
        const std::string bytes = encode_level(level->spec());
        const auto decoded = decode_level(bytes);
        ASSERT_TRUE(decoded) << decoded.error();
        EXPECT_TRUE((*decoded)->spec() == level->spec());
        v1::Level message;
        ASSERT_TRUE(message.ParseFromString(bytes));
        message.DiscardUnknownFields();
        EXPECT_EQ(message.SerializeAsString(), bytes);
        expect_round_trip<v1::Terrain>(level->spec().terrain, level->spec().board.width());

        const Draft draft({"mixed", level}, {}, [&](const Game& game) { return mixed.input(game); });
        EXPECT_EQ(fault_in(draft.file()), "none");
        EXPECT_TRUE(decode_record(draft.record_bytes())->inputs == draft.record.inputs);
    }
}

TEST(MixedLevels, WithBytesChangedAreRefusedOrPlaySoundly) {
    int refused = 0;
    int played = 0;
    for (unsigned seed = 0; seed < level_count(30) && !HasFailure(); ++seed) {
        MixedLevels mixed(seed);
        const std::string bytes = encode_level(mixed.level()->spec());
        for (int change = 0; change < 40; ++change) {
            SCOPED_TRACE(testing::Message() << seed << ", change " << change);
            std::string changed = bytes;
            // The terrain and the deal's lists are at the end.
            const int reach = std::min(static_cast<int>(bytes.size()), change % 2 == 0 ? 160 : 100'000);
            char& byte = changed[changed.size() - 1 - mixed.below(reach)];
            byte = static_cast<char>(mixed.below(2) == 0 ? byte ^ 1 << mixed.below(8) : mixed.below(128));
            const auto level = decode_level(changed);
            if (!level) ++refused;
            if (level && played++ % 4 == 0) play_to_the_end(*level, mixed, false);
        }
    }
    EXPECT_GT(refused, 100);
    EXPECT_GT(played, 100);
}

TEST(MixedLevels, AreRefusedUnderVersion1) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        LevelSpec spec = MixedLevels(seed).level()->spec();
        spec.rules = first_rules_version;
        EXPECT_TRUE(decode_level(encode_level(spec)).error().ends_with("needs rules version 2"));
    }
}

}  // namespace
}  // namespace match3
