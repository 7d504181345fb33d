// The real node, routes and store under the real client library, on a simulated clock and network.
// MATCH3_SIM_SEEDS sets how many seeds run, and MATCH3_SIM_SEED runs just one.

#include <gtest/gtest.h>

#include <deque>

#include "match3/replay/replay.hpp"
#include "server/audit/audit.hpp"
#include "tests/sim/feed_reader.hpp"
#include "tests/sim/simulated_network.hpp"
#include "tools/player/player.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr int players_per_run = 4;
constexpr int games_per_player = 3;
constexpr Time storm_length = 4min;

/// What a player saw of one game, and its replay.
struct Sighting {
    /// For each board's number, its checksum and the score.
    std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> boards;
    std::string commitment;
    std::string secret;
    std::uint32_t verdict = 0;
    std::string replay;
};

class SimulatedPlayer final : public tools::Player {
public:
    SimulatedPlayer(SimulatedNetwork& network, tools::Tally& tally, const std::string& level,
                    const tools::Studio* studio)
        : Player(network, tally, level.empty() ? Mode::campaign : Mode::solo, level, studio), network_(network) {}

    [[nodiscard]] bool done() const {
        return failed() || (games.size() == games_per_player && !games.back().replay.empty() && !has_requests_open());
    }

    /// Now and then the app is frozen for long enough that the server drops its link and unloads its game.
    void live() {
        if (network_.stormy && network_.chance(3000)) frozen_until_ = network_.now_ms() + 170'000;
        if (network_.now_ms() >= frozen_until_) tick();
    }

    std::vector<Sighting> games;

private:
    void on_turn() override {
        look();
        if (network_.now_ms() < std::max(thinking_until_, frozen_until_)) return;
        thinking_until_ = network_.now_ms() + network_.between(0ms, network_.chance(8) ? 9s : 500ms).count() / 1000;
        if (network_.chance(60)) return resign();
        // Whether or not it has one.
        if (network_.chance(6))
            return boost(static_cast<std::uint32_t>(network_.between(1us, 6us).count()), *game()->hint);
        play(network_.chance(10) ? match3_swap{0, 0, 0, 1} : *game()->hint);
    }

    void on_answer() override { look(); }

    void on_offer() override {
        look();
        if (!network_.chance(4)) Player::on_offer();  // otherwise it lets the offer run out
    }

    void on_game_over() override {
        look();
        seen_.commitment.assign(game()->commitment, game()->commitment + MATCH3_SECRET_SIZE);
        seen_.secret.assign(game()->secret, game()->secret + MATCH3_SECRET_SIZE);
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

struct Coverage {
    SimulatedNetwork::Troubles troubles;
    int outages_on_a_clock = 0;
    int outages_in_offers = 0;
    int offers_declined = 0;
    int offers_run_out = 0;
    std::int64_t boosters = 0;
    std::int64_t continues = 0;
    int out_of_time = 0;
    int resigned = 0;
    std::int64_t moves = 0;
};

/// Every board that the player saw must be one that the signed history passes through.
void expect_replay_agrees(const Sighting& seen, FeedReader& feed, Coverage& coverage) {
    const auto verified = verify_replay(seen.replay);
    ASSERT_TRUE(verified) << verified.error();
    EXPECT_EQ(view(verified->opening.commitment), seen.commitment);
    EXPECT_EQ(view(verified->opening.secret), seen.secret);
    EXPECT_EQ(static_cast<std::uint32_t>(verified->ending.seats[0].verdict), seen.verdict);
    coverage.out_of_time += verified->ending.reason == EndReason::out_of_time ? 1 : 0;
    coverage.resigned += verified->ending.reason == EndReason::resigned ? 1 : 0;

    const Record record = *decode_record(open_replay(seen.replay)->record);
    Game game(*decode_level(record.level), record.opening.mode, seed_of(record.opening.secret, record.nonces),
              record.opening.terms);
    decltype(seen.boards) history;
    const auto note_board = [&] { history[game.number(0)] = {checksum(game.board(0).grid()), game.standing(0).score}; };
    note_board();
    std::uint32_t offers = 0;
    for (const Input& input : record.inputs) {
        const auto count = [&](Action action, int& counter) { counter += input.what == Input::What(action) ? 1 : 0; };
        count(Action::outage, game.offer() ? coverage.outages_in_offers : coverage.outages_on_a_clock);
        if (game.offer()) count(Action::resign, coverage.offers_declined);
        if (game.offer()) count(Action::time_passed, coverage.offers_run_out);
        ASSERT_TRUE(game.play(input));
        offers = game.offer().value_or(offers);
        note_board();
    }
    for (const auto& [number, board] : seen.boards) EXPECT_EQ(history[number], board) << "board " << number;
    EXPECT_EQ(seen.boards.rbegin()->first, game.number(0));
    coverage.continues += game.continues();

    const FeedReader::Told& told = feed.games[to_hex(record.opening.game)];
    EXPECT_EQ(told.endings, 1);
    EXPECT_EQ(told.score, game.standing(0).score);
    EXPECT_EQ(told.offers, offers);
}

const std::vector<LevelFile>& levels() {
    static const std::vector<LevelFile> all = [] {
        std::vector<LevelFile> files = load_levels();
        files.push_back(parse_level("seconds = 12\ngoal = { score = 400 }", "timed.toml"));
        files.push_back(parse_level("moves = 40\nwidth = 5\nheight = 5", "cramped.toml"));
        files.push_back(
            parse_level("moves = 4\nboosters = { hammer = 1 }\ngoal = { collect = { R = 25 } }", "short.toml"));
        files.push_back(parse_level("moves = 3\nseconds = 20\ngoal = { score = 2000 }", "short-and-timed.toml"));
        return files;
    }();
    return all;
}

void simulate(std::uint64_t seed, Coverage& coverage) {
    SCOPED_TRACE("MATCH3_SIM_SEED=" + std::to_string(seed));
    Machine machine(levels(), seed);
    SimulatedNetwork network(machine, coverage.troubles);
    tools::Tally tally;
    std::deque<SimulatedPlayer> players;
    const tools::Studio studio{network, Machine::admin_token, 1, 2, 15};
    const std::array<std::string, 5> choices{"", "timed", "short", "cramped", "short-and-timed"};
    for (int i = 0; i < players_per_run; ++i) {
        players.emplace_back(network, tally, choices[(seed + i) % choices.size()], i % 2 == 0 ? &studio : nullptr)
            .start();
    }
    FeedReader feed(network);

    while (!std::all_of(players.begin(), players.end(), [](const auto& player) { return player.done(); })) {
        network.stormy = machine.elapsed < storm_length;
        ASSERT_LT(machine.elapsed, storm_length + 20min) << "some game never ends";
        network.run_for(100ms);
        for (SimulatedPlayer& player : players) player.live();
        if (network.chance(40)) feed.poll();
    }
    ASSERT_EQ(tally.failures, 0) << tally.first_failure;
    EXPECT_EQ(tally.lost_moves, 0);
    EXPECT_EQ(tally.doubled_moves, 0);
    EXPECT_EQ(tally.desyncs, 0);
    network.stormy = false;
    for (int second = 0; second < 40; ++second) {
        feed.poll();
        network.run_for(1s);
    }
    const std::int64_t continues_before = coverage.continues;
    for (const SimulatedPlayer& player : players) {
        for (const Sighting& game : player.games) expect_replay_agrees(game, feed, coverage);
    }
    // A backend charges for exactly the continues that it was told had been granted.
    EXPECT_EQ(coverage.continues - continues_before, tally.continues);
    coverage.moves += tally.moves;
    coverage.boosters += tally.boosters;

    // However often a request was repeated, it made one account or game.
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM players"), players_per_run);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games"), players_per_run * games_per_player);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM replays"), players_per_run * games_per_player);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM log"), 0);
    audit(machine.database, {}, {[](const AuditProblem& problem) { ADD_FAILURE() << problem.reason; }});
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games WHERE has_deadline = 1"), 0);
}

TEST(Simulation, NoMoveIsLostOrDoubledWhateverFails) {
    Coverage coverage;
    if (const std::uint64_t seed = setting("MATCH3_SIM_SEED", 0)) return simulate(seed, coverage);
    const std::uint64_t seeds = setting("MATCH3_SIM_SEEDS", 200);
    for (std::uint64_t seed = 1; seed <= seeds && !HasFailure(); ++seed) simulate(seed, coverage);
    if (HasFailure()) return;

    const auto& troubles = coverage.troubles;
    const std::pair<const char*, std::int64_t> counts[] = {
        {"moves", coverage.moves},
        {"crashes between commits", troubles.crashes},
        {"crashes in a commit", troubles.crashes_in_commit},
        {"clean stops", troubles.clean_stops},
        {"failed commits", troubles.failed_commits},
        {"commits whose answer was lost", troubles.lost_answers},
        {"cut links", troubles.cut_links},
        {"half-open links", troubles.half_open_links},
        {"outages under a time limit", coverage.outages_on_a_clock},
        {"outages during an offer", coverage.outages_in_offers},
        {"boosters", coverage.boosters},
        {"continues", coverage.continues},
        {"offers declined", coverage.offers_declined},
        {"offers run out", coverage.offers_run_out},
        {"games out of time", coverage.out_of_time},
        {"games resigned", coverage.resigned},
    };
    for (const auto& [what, count] : counts) {
        std::cout << count << " " << what << "\n";
        EXPECT_GT(count, 0) << "the simulation never tried this: " << what;
    }
}

}  // namespace
}  // namespace match3::server
