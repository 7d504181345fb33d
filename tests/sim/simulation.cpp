#include "tests/sim/simulation.hpp"

#include <deque>

#include "match3/replay/replay.hpp"
#include "server/audit/audit.hpp"
#include "server/store/players.hpp"
#include "server/store/tokens.hpp"
#include "tests/sim/feed_reader.hpp"
#include "tests/sim/simulated_player.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr Time storm_length = 3min;
constexpr int games_per_player = 2;

std::vector<LevelFile> levels() {
    static const std::vector<LevelFile> all = [] {
        std::vector<LevelFile> files{
            find_level("modern"),
            parse_level("moves = 10\ngoal = { score = 500 }", "first.toml"),
            parse_level("moves = 12\ngoal = { collect = { G = 15 } }", "second.toml"),
            parse_level("seconds = 12\ngoal = { score = 400 }", "timed.toml"),
            parse_level("moves = 40\nwidth = 5\nheight = 5", "cramped.toml"),
            parse_level("moves = 4\nboosters = { hammer = 1 }\ngoal = { collect = { R = 25 } }", "short.toml"),
            parse_level("moves = 3\nseconds = 20\ngoal = { score = 2000 }", "short-and-timed.toml"),
        };
        files[1].in_campaign = files[2].in_campaign = true;
        return files;
    }();
    return all;
}

std::string add_guest(Machine& machine) {
    const PlayerId id = machine.random<16>();
    players::add(machine.database, {id, machine.utc_ms()});
    tokens::add(machine.database, id, token_hash(to_hex(id)), machine.utc_ms(), 0);
    return to_hex(id);
}

std::vector<SimulatedPlayer::Part> cast(std::uint64_t seed, const tools::Studio& studio,
                                        const std::string& friends_token) {
    std::vector<SimulatedPlayer::Part> parts;
    if (seed % 2 == 0) {
        const Mode pair = seed / 2 % 2 == 0 ? Mode::duel : Mode::race;
        const std::array third{Mode::timed, Mode::daily, Mode::race, Mode::duel};
        for (const Mode mode : {pair, pair, third[seed / 4 % third.size()]}) {
            parts.push_back({mode, "", games_per_player, nullptr, friends_token});
        }
        return parts;
    }
    const std::array<std::string, 5> choices{"", "timed", "short", "cramped", "short-and-timed"};
    for (std::size_t i = 0; i < 2; ++i) {
        const std::string& level = choices[(seed + i) % choices.size()];
        parts.push_back(
            {level.empty() ? Mode::campaign : Mode::solo, level, games_per_player, i % 2 == 0 ? &studio : nullptr});
    }
    return parts;
}

void count_input(const Game& game, const Input& input, Findings& findings) {
    const auto is = [&](Action action) { return input.what == Input::What(action); };
    findings.count_if(is(Action::outage) && game.mode() == Mode::duel, "outages in a duel");
    findings.count_if(is(Action::outage) && game.mode() == Mode::race, "outages in a race");
    findings.count_if(is(Action::outage) && game.seats() == 1 && !game.offer(), "outages under a time limit");
    findings.count_if(is(Action::outage) && game.offer(), "outages during an offer");
    findings.count_if(is(Action::resign) && game.offer(), "offers declined");
    findings.count_if(is(Action::time_passed) && game.offer(), "offers run out");
    findings.count_if(input.is_play() && input.lag > 0ms, "moves with lag credit");
}

/// Every board that was seen must be one that the signed history passes through. Returns the game's continues.
std::int64_t check_replay(const Sighting& seen, FeedReader& feed, Findings& findings) {
    const auto verified = verify_replay(seen.replay);
    if (!findings.expect(static_cast<bool>(verified), verified ? "" : "a replay fails: " + verified.error())) return 0;
    const Ending& ending = verified->ending;
    findings.expect(
        view(verified->opening.commitment) == seen.commitment && view(verified->opening.secret) == seen.secret,
        "a replay has another commitment or secret than its player saw");
    findings.expect(static_cast<std::uint32_t>(ending.seats.at(seen.seat).verdict) == seen.verdict,
                    "a replay has another verdict than its player saw");
    findings.count_if(ending.reason == EndReason::out_of_time, "endings on time");
    findings.count_if(ending.reason == EndReason::resigned, "endings by resigning");
    findings.count_if(ending.reason == EndReason::abandoned, "endings by grace");
    findings.count_if(ending.reason == EndReason::missed_turns, "endings by missed turns");

    const Record record = *decode_record(open_replay(seen.replay)->record);
    Game game = start_game(record.opening, record.nonces, *decode_level(record.level));
    decltype(seen.boards) history;
    const auto note_board = [&] {
        history[game.number(seen.seat)] = {checksum(game.board(seen.seat).grid()), game.standing(seen.seat).score};
    };
    note_board();
    std::uint32_t offers = 0;
    for (const Input& input : record.inputs) {
        count_input(game, input, findings);
        MATCH3_CHECK(game.play(input));
        offers = game.offer().value_or(offers);
        note_board();
    }
    for (const auto& [number, board] : seen.boards) {
        findings.expect(history[number] == board, "a board that was seen is not in the replay");
    }
    findings.expect(seen.boards.rbegin()->first == game.number(seen.seat), "a player never saw the last board");

    const FeedReader::Told& told = feed.games[to_hex(record.opening.game)];
    findings.expect(
        told.endings == 1 && told.scores.at(seen.seat) == game.standing(seen.seat).score && told.offers == offers,
        "the feed did not tell of a game exactly once, as it was");
    return game.continues();
}

void check_database(FaultyDatabase& database, std::int64_t players, Findings& findings) {
    const auto number = [&](const char* sql) { return database.number(sql); };
    findings.expect(number("SELECT count(*) FROM players WHERE NOT bot") == players + 1,
                    "a repeated request made a second account");
    findings.expect(
        number("SELECT count(*) FROM seats s JOIN players p ON p.id = s.player WHERE NOT p.bot AND verdict != 0") ==
            players * games_per_player,
        "a repeated request made a second game");
    const std::int64_t rated = number("SELECT count(*) FROM seats WHERE rating IS NOT NULL AND verdict != 0");
    findings.expect(number("SELECT coalesce(sum(games), 0) FROM ratings") == rated,
                    "a result did not count exactly once");
    findings.expect(number("SELECT count(*) FROM games WHERE has_deadline = 1 OR ended_ms IS NULL") == 0,
                    "a game was left unfinished");
    findings.expect(number("SELECT count(*) FROM log") == 0, "the log was not emptied");
    audit(database, {}, {[&](const AuditProblem& problem) { findings.expect(false, "the audit: " + problem.reason); }});
    findings.count("rated seats", rated);
    findings.count("bots' seats", number("SELECT count(*) FROM seats s JOIN players p ON p.id = s.player WHERE p.bot"));
}

}  // namespace

void simulate(std::uint64_t seed, Findings& findings) {
    Machine machine(levels(), seed);
    const int nodes = seed % 3 == 0 ? 3 : 1;
    // Of each eleven pairs of seeds, one: the disk takes several times as long as memory.
    if (seed / 2 % 11 == 1 && nodes == 1) machine.use_disk();
    machine.limits.modes = {.timed_seconds = 15,
                            .race_seconds = 20,
                            .duel_rounds = 3,
                            .duel_turn_seconds = 6,
                            .grace_seconds = 8,
                            .ready_seconds = 3};
    SimulatedNetwork network(machine, nodes, findings);
    tools::Tally tally;
    const tools::Studio studio{network, Machine::admin_token, 1, 2, 15};
    std::deque<SimulatedPlayer> players;
    for (const auto& part : cast(seed, studio, add_guest(machine)))
        players.emplace_back(network, tally, findings, part).start();
    FeedReader feed(network, findings);

    while (!std::all_of(players.begin(), players.end(), [](const auto& player) { return player.done(); })) {
        network.stormy = machine.elapsed < storm_length;
        findings.expect(machine.elapsed < storm_length + 20min, "a game never ends");
        if (!findings.fault.empty()) return;
        network.run_for(100ms);
        for (SimulatedPlayer& player : players) player.live();
        if (network.chance(100)) feed.poll();
    }
    findings.expect(tally.lost_moves == 0, "an acknowledged move was lost");
    findings.expect(tally.doubled_moves == 0, "a move was played twice");
    findings.expect(tally.desyncs == 0, "a mirror differed from the server's board");
    findings.expect(tally.failures == 0, "a player had to stop: " + tally.first_failure);
    network.stormy = false;
    network.run_for(45s);
    for (feed.at_end = false; !feed.at_end && findings.fault.empty(); network.run_for(1s)) feed.poll();
    if (!findings.fault.empty()) return;

    std::int64_t continues = 0;
    for (const SimulatedPlayer& player : players) {
        for (const auto& [id, seen] : player.games) continues += check_replay(seen, feed, findings);
    }
    findings.expect(continues == tally.continues, "a backend was not told of exactly the continues that were granted");
    check_database(machine.database, std::ssize(players), findings);
    findings.count("moves", tally.moves);
    findings.count("boosters", tally.boosters);
    findings.count("continues", continues);
    findings.count("void games", tally.void_games);
}

}  // namespace match3::server
