// Races, duels and timed games in the simulation, from the queue to the ratings. It takes the same variables.

#include <gtest/gtest.h>

#include <deque>

#include "match3/replay/replay.hpp"
#include "server/audit/audit.hpp"
#include "tests/sim/simulated_network.hpp"
#include "tools/player/player.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr int games_per_player = 2;
constexpr Time storm_length = 3min;

/// What a player saw of one game, and its replay.
struct Sighting {
    /// For each board's number, its checksum and the player's score.
    std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> boards;
    Seat seat = 0;
    std::uint32_t verdict = 0;
    std::string replay;
};

class Contender final : public tools::Player {
public:
    Contender(SimulatedNetwork& network, tools::Tally& tally, Mode mode)
        : Player(network, tally, mode, ""), network_(network) {}

    [[nodiscard]] bool done() const {
        return failed() || (games.size() == games_per_player && !games.back().replay.empty() && !has_requests_open());
    }

    void live() {
        if (network_.stormy && network_.chance(1500)) frozen_until_ = network_.now_ms() + 40'000;
        if (network_.now_ms() >= frozen_until_) tick();
    }

    std::vector<Sighting> games;

private:
    void on_turn() override {
        look();
        EXPECT_EQ(game()->hint, nullptr);
        if (network_.now_ms() < std::max(thinking_until_, frozen_until_)) return;
        thinking_until_ = network_.now_ms() + network_.between(0ms, network_.chance(8) ? 9s : 500ms).count() / 1000;
        if (network_.chance(80)) return resign();
        play(legal_swap().value());
    }

    void on_answer() override { look(); }

    void on_game_over() override {
        look();
        seen_.seat = static_cast<Seat>(game()->seat);
        seen_.verdict = game()->verdict;
        games.push_back(std::exchange(seen_, {}));
        fetch({"GET", std::string("/api/v1/games/") + game()->id + "/replay", token()},
              [this](const std::string& replay) {
                  games.back().replay = replay;
                  if (games.size() < games_per_player) ask_for_game();
              });
    }

    void look() {
        const auto board = std::pair(game()->checksum, game()->score);
        EXPECT_EQ(seen_.boards.emplace(game()->number, board).first->second, board) << "one number, two boards";
    }

    SimulatedNetwork& network_;
    Sighting seen_;
    std::int64_t thinking_until_ = 0;
    std::int64_t frozen_until_ = 0;
};

using Coverage = std::map<std::string, std::int64_t>;

/// Every board that the player saw must be one that the signed history passes through.
void expect_replay_agrees(const Sighting& seen, Coverage& coverage) {
    const auto verified = verify_replay(seen.replay);
    ASSERT_TRUE(verified) << verified.error();
    EXPECT_EQ(static_cast<std::uint32_t>(verified->ending.seats.at(seen.seat).verdict), seen.verdict);
    coverage["endings by grace"] += verified->ending.reason == EndReason::abandoned ? 1 : 0;
    coverage["endings by missed turns"] += verified->ending.reason == EndReason::missed_turns ? 1 : 0;

    const Record record = *decode_record(open_replay(seen.replay)->record);
    Game game = start_game(record.opening, record.nonces, *decode_level(record.level));
    decltype(seen.boards) history;
    const auto note_board = [&] {
        history[game.number(seen.seat)] = {checksum(game.board(seen.seat).grid()), game.standing(seen.seat).score};
    };
    note_board();
    for (const Input& input : record.inputs) {
        const bool outage = input.what == Input::What(Action::outage);
        coverage["outages in a duel"] += outage && game.mode() == Mode::duel ? 1 : 0;
        coverage["outages in a race"] += outage && game.mode() == Mode::race ? 1 : 0;
        coverage["moves with lag credit"] += input.is_play() && input.lag > 0ms ? 1 : 0;
        ASSERT_TRUE(game.play(input));
        note_board();
    }
    for (const auto& [number, board] : seen.boards) EXPECT_EQ(history[number], board) << "board " << number;
    EXPECT_EQ(seen.boards.rbegin()->first, game.number(seen.seat));
}

void simulate(std::uint64_t seed, SimulatedNetwork::Troubles& troubles, Coverage& coverage) {
    SCOPED_TRACE("MATCH3_SIM_SEED=" + std::to_string(seed));
    static const std::vector<LevelFile> levels{find_level("modern")};
    Machine machine(levels, seed);
    machine.limits.modes = {.timed_seconds = 15,
                            .race_seconds = 20,
                            .duel_rounds = 3,
                            .duel_turn_seconds = 6,
                            .grace_seconds = 8,
                            .ready_seconds = 3};
    SimulatedNetwork network(machine, troubles);
    tools::Tally tally;
    std::deque<Contender> players;
    for (const Mode mode : {Mode::duel, Mode::duel, Mode::race, Mode::race, static_cast<Mode>(3 + seed % 4)}) {
        players.emplace_back(network, tally, mode).start();
    }
    while (!std::all_of(players.begin(), players.end(), [](const auto& player) { return player.done(); })) {
        network.stormy = machine.elapsed < storm_length;
        ASSERT_LT(machine.elapsed, storm_length + 10min) << "some game never ends";
        network.run_for(100ms);
        for (Contender& player : players) player.live();
    }
    ASSERT_EQ(tally.failures, 0) << tally.first_failure;
    EXPECT_EQ(tally.lost_moves, 0);
    EXPECT_EQ(tally.doubled_moves, 0);
    EXPECT_EQ(tally.desyncs, 0);
    for (const Contender& player : players) {
        for (const Sighting& game : player.games) expect_replay_agrees(game, coverage);
    }
    network.stormy = false;
    network.run_for(40s);

    const auto number = [&](const char* sql) { return machine.database.number(sql); };
    // However often a request was repeated, it made one game; and however a commit failed, a result counted once.
    EXPECT_EQ(number("SELECT count(*) FROM seats s JOIN players p ON p.id = s.player WHERE NOT p.bot AND verdict != 0"),
              std::ssize(players) * games_per_player);
    const std::int64_t rated = number("SELECT count(*) FROM seats WHERE rating IS NOT NULL AND verdict != 0");
    EXPECT_EQ(number("SELECT coalesce(sum(games), 0) FROM ratings"), rated);
    EXPECT_EQ(number("SELECT count(*) FROM games WHERE has_deadline = 1 OR ended_ms IS NULL"), 0);
    EXPECT_EQ(number("SELECT count(*) FROM log"), 0);
    audit(machine.database, {}, {[](const AuditProblem& problem) { ADD_FAILURE() << problem.reason; }});
    coverage["moves"] += tally.moves;
    coverage["rated seats"] += rated;
    coverage["void games"] += tally.void_games;
    coverage["bots' seats"] += number("SELECT count(*) FROM seats s JOIN players p ON p.id = s.player WHERE p.bot");
}

TEST(Simulation, RivalsSeeOneGameAndItCountsOnceWhateverFails) {
    SimulatedNetwork::Troubles troubles;
    Coverage coverage;
    if (const std::uint64_t seed = setting("MATCH3_SIM_SEED", 0)) return simulate(seed, troubles, coverage);
    const std::uint64_t seeds = setting("MATCH3_SIM_SEEDS", 100);
    for (std::uint64_t seed = 1; seed <= seeds && !HasFailure(); ++seed) simulate(seed, troubles, coverage);
    if (HasFailure()) return;

    coverage["crashes"] = troubles.crashes + troubles.crashes_in_commit;
    coverage["failed commits"] = troubles.failed_commits + troubles.lost_answers;
    for (const auto& [what, count] : coverage) {
        std::cout << count << " " << what << "\n";
        EXPECT_GT(count, 0) << "the simulation never tried this: " << what;
    }
}

}  // namespace
}  // namespace match3::server
