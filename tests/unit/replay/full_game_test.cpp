// Replays of games with blockers, goals, boosters and continues.

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "match3/v1/replay.pb.h"
#include "tests/reference/inputs.hpp"
#include "tests/unit/replay/draft.hpp"

namespace match3 {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* full_level = R"(
colors = 5
gravity = "slide"
moves = 2
seconds = 600
goal = { score = 70, collect = { R = 900, X = 1 }, ingredients = 2, jelly = true }
stars = [100, 200, 300]
move_bonus = 50
boosters = { hammer = 1, shuffle = 2 }
spawn = { R = 200, "$" = { weight = 20, most = 2 } }
board = """
? $    ?   ?    ?  ?
? [G]~ ?   R!99 ?  ?
? ?    ?~~ ?    ?  ?
? ?    ?   ?    ?  ?
% ?=   ?   ?    X2 K
"""
blocks.K = { rules = [], multiplier = 2, extra_moves = 3, extra_seconds = 4, attack = 5 }
)";

Boosters one_of_each() {
    Boosters boosters;
    for (const Booster booster : first_boosters) boosters[booster] = 1;
    return boosters;
}

// The places of the inputs in `helped_game`.
enum Place { specials, hammer, free_swap, shuffle, extra_moves, first_continue = 12, declined = 15 };

/// Uses each booster and its seven moves, is granted two more, and declines the next continue.
Draft helped_game() {
    const std::vector<Boost> boosts{Boost(Booster::starting_specials), Boost(Booster::hammer, {{4, 4}}),
                                    Boost(Booster::free_swap, {{1, 0}, {2, 0}}), Boost(Booster::shuffle),
                                    Boost(Booster::extra_moves)};
    LevelFile file = parse_level(full_level, "full.toml");
    LevelSpec spec = file.level->spec();
    // So that the number of moves does not depend on what is hit.
    spec.profiles.back().extra_moves = 0;
    file.level = *Level::make(spec);
    return {file, {{one_of_each()}, 30}, [&](const Game& game) {
                Input input = first_legal_swap(game);
                if (game.number(0) < boosts.size()) input.what = boosts[game.number(0)];
                if (game.offer()) input.what = game.offer() == 1U ? Input::What(Continue{2}) : Action::resign;
                return input;
            }};
}

/// Reads the bytes with libprotobuf, which must know every field and write the same bytes again.
template <class Message>
Message parsed(const std::string& bytes) {
    Message message;
    EXPECT_TRUE(message.ParseFromString(bytes));
    message.DiscardUnknownFields();
    EXPECT_EQ(message.SerializeAsString(), bytes);
    return message;
}

template <class Message>
void expect_fields(const Message& message, const std::string& text) {
    Message expected;
    ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &expected)) << text;
    EXPECT_EQ(message.ShortDebugString(), expected.ShortDebugString());
}

using Lie = std::pair<void (*)(Record&), const char*>;

void expect_caught(const Draft& honest, std::initializer_list<Lie> lies) {
    ASSERT_EQ(fault_in(honest.file()), "none");
    for (const auto& [tell, fault] : lies) {
        Draft draft = honest;
        tell(draft.record);
        EXPECT_THAT(fault_in(draft.file()), HasSubstr(fault));
    }
}

TEST(FullReplay, ALevelIsWrittenAsTheSchemaSays) {
    const auto level = parsed<v1::Level>(encode_level(parse_level(full_level, "full.toml").level->spec()));
    const auto place_of = [&](const std::string& token) {
        const auto& profiles = level.profiles();
        const auto found = std::find_if(profiles.begin(), profiles.end(), [&](auto& p) { return p.token() == token; });
        return static_cast<std::uint32_t>(found - profiles.begin() + 1);
    };
    const auto profile = [&](const std::string& token) {
        return level.profiles().at(static_cast<int>(place_of(token)) - 1);
    };

    EXPECT_EQ(level.gravity(), v1::GRAVITY_SLIDE);
    expect_fields(level.allowance(), "moves: 2 seconds: 600 boosters { hammer: 1 shuffle: 2 }");
    expect_fields(level.goal(),
                  "score: 70 stars: [100, 200, 300] move_bonus: 50 targets: [{ count: 900 color: COLOR_RED },"
                  "{ count: 1 block: " +
                      std::to_string(place_of("X")) +
                      " },"
                      "{ count: 2 behavior: BEHAVIOR_INGREDIENT }, { count: 3 jelly: true }]");
    expect_fields(level.spawns().at(0), "piece: 1 weight: 200");
    expect_fields(level.spawns().at(5), "weight: 20 most: 2 piece: " + std::to_string(place_of("$")));
    expect_fields(profile("K"), "token: 'K' points: 10 multiplier: 2 extra_moves: 3 extra_seconds: 4 attack: 5");
    expect_fields(profile("%"), "token: '%' points: 10 layers: 1 behavior: BEHAVIOR_GROWTH");
    EXPECT_EQ(profile("R!").behavior(), v1::BEHAVIOR_COUNTDOWN);

    EXPECT_EQ(level.cells(7), place_of("G") | 1 << 18 | 1 << 24);
    EXPECT_EQ(level.cells(9), place_of("R!") | 99 << 8);
    EXPECT_EQ(level.cells(14), 2U << 18);
    EXPECT_EQ(level.cells(25), 1U << 17);
}

TEST(FullReplay, TermsBoostersAndContinuesAreWrittenAsTheSchemaSays) {
    Draft draft = helped_game();
    std::uint32_t count = 0;
    for (const Booster booster : first_boosters) draft.record.opening.terms.boosters[0][booster] = ++count;
    draft.record.ending = {EndReason::counted_down, {{Verdict::won, 7, 8, 2}}};
    const auto record = parsed<v1::Record>(draft.record_bytes());

    expect_fields(record.opening().boosters().at(0),
                  "hammer: 1 free_swap: 2 shuffle: 3 extra_moves: 4 starting_specials: 5");
    EXPECT_EQ(record.opening().continue_seconds(), 30U);
    EXPECT_EQ(record.inputs().at(specials).boost(), v1::BOOSTER_STARTING_SPECIALS);
    EXPECT_EQ(record.inputs().at(hammer).boost(), v1::BOOSTER_HAMMER | 0x44U << 8);
    EXPECT_EQ(record.inputs().at(free_swap).boost(), v1::BOOSTER_FREE_SWAP | 0x0201U << 8);
    EXPECT_EQ(record.inputs().at(shuffle).boost(), v1::BOOSTER_SHUFFLE);
    EXPECT_EQ(record.inputs().at(extra_moves).boost(), v1::BOOSTER_EXTRA_MOVES);
    EXPECT_EQ(record.inputs().at(first_continue).continue_moves(), 2U);
    expect_fields(record.ending(),
                  "reason: END_REASON_COUNTED_DOWN seats { verdict: VERDICT_WON score: 7 moves: 8 stars: 2 }");
}

TEST(FullReplay, AGameWithBoostersAndContinuesVerifies) {
    const Draft draft = helped_game();
    const auto game = verify_replay(draft.file());
    ASSERT_TRUE(game) << game.error();
    EXPECT_EQ(game->opening.terms, (Terms{{one_of_each()}, 30}));
    EXPECT_EQ(game->ending.reason, EndReason::out_of_moves);
    EXPECT_EQ(game->ending.seats[0].moves, 2U + 5 + 2);
    EXPECT_EQ(draft.record.inputs.size(), declined + 1U);
}

TEST(FullReplay, ABoosterMustHaveBeenGranted) {
    expect_caught(
        helped_game(),
        {
            {[](Record& r) { r.opening.terms.boosters.clear(); },
             "the starting_specials after move 0 at 2345 ms is refused by the rules: no_booster"},
            {[](Record& r) { r.opening.terms.boosters[0][Booster::free_swap] = 0; }, "the free_swap after move 0"},
            {[](Record& r) { r.inputs[shuffle].what = Boost(Booster::extra_moves); }, "the extra_moves after move 0"},
            {[](Record& r) {
                 r.inputs[hammer].what = Boost(Booster::hammer, {{15, 15}});
             },
             "out_of_bounds"},
            {[](Record& r) { r.inputs[first_continue].what = Boost(Booster::shuffle); }, "rules: out_of_moves"},
            {[](Record& r) { r.inputs[hammer].what = Boost(Booster{8}); }, "field 5 of an input is out of range"},
            {[](Record& r) { r.inputs[hammer].what = Boost(Booster{0}); }, "field 5 of an input is out of range"},
        });
}

TEST(FullReplay, AContinueMustHaveBeenOffered) {
    expect_caught(helped_game(),
                  {
                      {[](Record& r) { r.opening.terms.continue_seconds = 0; }, "the continue after move 7"},
                      {[](Record& r) { r.opening.terms.continue_seconds = 1; }, "rules: game_over"},
                      {[](Record& r) { r.inputs[first_continue - 1].what = Continue{2}; }, "rules: no_offer"},
                      {[](Record& r) { r.inputs[first_continue + 1].what = Continue{2}; }, "rules: no_offer"},
                      {[](Record& r) { r.inputs[first_continue].what = Continue{0}; }, "rules: no_offer"},
                      {[](Record& r) { r.inputs[first_continue].what = Continue{101}; }, "rules: no_offer"},
                      {[](Record& r) { r.inputs[first_continue].what = Continue{1}; }, "move 9"},
                      {[](Record& r) { r.inputs[first_continue].what = Action::left; }, "rules: out_of_moves"},
                      {[](Record& r) { r.inputs[declined].what = Action::time_passed; }, "rules: too_early"},
                      {[](Record& r) { r.inputs.pop_back(); }, "but its inputs give no ending"},
                      {[](Record& r) { r.ending->reason = EndReason::resigned; }, "but its inputs give out_of_moves"},
                  });
}

TEST(FullReplay, TermsMustBeInRange) {
    constexpr const char* fault = "the boosters or the wait for a continue are out of range";
    expect_caught(helped_game(),
                  {
                      {[](Record& r) { r.opening.terms.boosters[0][Booster::hammer] = 100; }, fault},
                      // Added to the level's own hammer, it would wrap around.
                      {[](Record& r) { r.opening.terms.boosters[0][Booster::hammer] = UINT32_MAX; }, fault},
                      {[](Record& r) { r.opening.terms.boosters.emplace_back(); }, fault},
                      {[](Record& r) { r.opening.terms.continue_seconds = 3'601; }, fault},
                  });
}

TEST(FullReplay, StarsAndTheVerdictMustHaveBeenEarned) {
    const Draft won(parse_level("moves = 3\nstars = [10, 20, 1000000]", "stars.toml"));
    expect_caught(won,
                  {
                      {[](Record& r) { r.ending->seats[0].stars = 3; }, "a star count of 3, but its inputs give 2"},
                      {[](Record& r) { r.ending->seats[0].stars = 0; }, "a star count of 0, but its inputs give 2"},
                  });
    expect_caught(
        helped_game(),
        {
            {[](Record& r) { r.ending->seats[0].stars = 1; }, "a star count of 1, but its inputs give 0"},
            {[](Record& r) { r.ending->seats[0].verdict = Verdict::won; }, "the verdict won, but its inputs give lost"},
        });
}

/// Nothing if the rules do not accept the level that the dice make.
std::optional<Draft> random_game(reference::Dice& dice, LevelSpec& spec) {
    const int width = dice.between(4, 7);
    spec = reference::open_level(width, 6, 5, dice.below(16));
    reference::furnish(spec, dice);
    reference::elaborate(spec, dice);
    const auto level = Level::make(spec);
    if (!level) return std::nullopt;
    return Draft({"random", *level}, reference::any_terms(spec, dice), [&](const Game& game) {
        return game.number(0) < 15 ? reference::next_input(game, dice) : Input{0, game.time(), Action::resign};
    });
}

TEST(FullReplay, RandomGamesComeBackAsTheyWereWritten) {
    int games = 0;
    for (int seed = 0; seed < 400; ++seed) {
        SCOPED_TRACE(seed);
        reference::Dice dice(seed);
        LevelSpec spec;
        const auto draft = random_game(dice, spec);
        if (!draft) continue;
        ++games;
        ASSERT_EQ(fault_in(draft->file()), "none");
        ASSERT_EQ((*decode_level(parsed<v1::Level>(draft->level).SerializeAsString()))->spec(), spec);
        const std::string bytes = parsed<v1::Record>(draft->record_bytes()).SerializeAsString();
        ASSERT_EQ(decode_record(bytes)->opening, draft->record.opening);
        ASSERT_EQ(decode_record(bytes)->inputs, draft->record.inputs);
    }
    EXPECT_GT(games, 200);
}

// Anyone can sign any level, with a hash and a commitment to fit, so the rules meet it with another level's inputs.
TEST(FullReplay, AHostileLevelIsRefusedOrPlayedButNeverCrashes) {
    int refused = 0;
    int played = 0;
    for (int seed = 0; seed < 150 * reference::rounds(); ++seed) {
        reference::Dice dice(seed);
        LevelSpec honest;
        auto draft = random_game(dice, honest);
        for (int round = 0; draft && round < 30; ++round) {
            LevelSpec spec = honest;
            for (int strains = dice.below(4); strains > 0; --strains) reference::strain(spec, dice);
            std::string bytes = encode_level(spec);
            for (int flips = dice.below(2) * dice.below(4); flips > 0; --flips) {
                const auto value = static_cast<char>(dice.below(dice.one_in(2) ? 256 : 12));
                bytes[dice.below(bytes.size())] = value;
            }
            draft->replace_level(bytes);
            const std::string fault = fault_in(draft->file());
            const bool is_playable{decode_level(bytes)};
            ASSERT_EQ(fault.starts_with("the level cannot be played: "), !is_playable) << seed << ": " << fault;
            ++(is_playable ? played : refused);
        }
    }
    EXPECT_GT(refused, 500);
    EXPECT_GT(played, 500);
}

}  // namespace
}  // namespace match3
