#include "tests/sim/competition_simulation.hpp"

#include <deque>
#include <set>

#include "match3/game_folder/game_folder.hpp"
#include "server/audit/audit.hpp"
#include "server/domain/competitions.hpp"
#include "server/domain/ledger.hpp"
#include "server/examiner/batch.hpp"
#include "server/store/evidence.hpp"
#include "server/store/tokens.hpp"
#include "tests/sim/simulated_player.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// A machine's calendar begins at 08:00.
constexpr const char* competitions_game = R"(
name = "Storm"
chapters = [{ name = "All", levels = ["first", "second"] }]
items.coins.start = 45

[tournaments.cup]
name = "Cup"
starts = 2027-01-15T08:00:00
until = 2027-01-15T08:01:20
every = "20 seconds"
lasts = "15 seconds"
counts = ["campaign"]
cost = { coins = 10 }
tries = 3
grace_minutes = 1
group_size = 3
skill_bands = []
ties = "split"
prizes = [{ top = 1, gives = { coins = 25 } }, { top = 2, gives = { coins = 5, hammer = 1 } }]

[leagues.ladder]
name = "Ladder"
starts = 2027-01-15T08:00:00
until = 2027-01-15T08:01:20
every = "20 seconds"
counts = ["campaign", "duel"]
tally = "wins"
grace_minutes = 1
group_size = 3
prizes = [{ top = 1, gives = { coins = 7 } }]
tiers = [{ name = "Low" }, { name = "High" }]

[seasons.duel]
name = "Season"
starts = 2027-01-15T08:00:00
until = 2027-01-15T08:01:20
every = "20 seconds"
least_games = 1
prizes = [{ top = 1, gives = { coins = 9 } }, { rating = 1400, gives = { coins = 2 } }]
)";
constexpr Time competitions_last = 80s;
constexpr std::int64_t competitions_grace_ms = 60'000;
constexpr int games_without_end = 1'000;

const GameFolder& game_with_competitions() {
    static const GameFolder game = [] {
        CheckedGame checked = check_game({{"game.toml", competitions_game},
                                          {"levels/first.toml", "moves = 3\ngoal = { score = 150 }"},
                                          {"levels/second.toml", "moves = 4\ngoal = { score = 250 }"},
                                          {"levels/modern.toml", ""}});
        if (checked.refusal) throw FileProblem(*checked.refusal);
        return std::move(checked.game);
    }();
    return game;
}

Machine& prepared_to_compete(Machine& machine) {
    machine.economy = game_with_competitions().economy;
    machine.competitions = game_with_competitions().competitions;
    machine.limits.guest_trial_games = 0;
    machine.limits.modes.duel_rounds = machine.limits.modes.duel_moves = 1;
    return machine;
}

class CompetitionStory {
public:
    CompetitionStory(std::uint64_t seed, Findings& findings)
        : findings_(findings), machine_(game_with_competitions().levels, seed), nodes_(seed % 3 == 0 ? 3 : 1) {}

    void run() {
        for (const Mode mode : {Mode::campaign, Mode::campaign, Mode::campaign, Mode::campaign, Mode::duel, Mode::duel})
            players_.emplace_back(network_, tally_, usual_, SimulatedPlayer::Part{mode, "", games_without_end}).start();
        while (network_.now() < competitions_last) live_a_second(true);
        network_.stormy = false;
        const Time latest = network_.now() + 5min;
        while (db_.any("SELECT 1 FROM competitions WHERE stage < 7") &&
               findings_.expect(network_.now() < latest, "a competition was never paid out"))
            live_a_second(false);
        network_.run_for(10s);
        check_payouts();
        audit(db_, {}, {[&](const AuditProblem& problem) { findings_.expect(false, "the audit: " + problem.reason); }});
        findings_.expect(usual_.fault.empty(), usual_.fault);
        findings_.count("crashes among competitions", usual_.counts["crashes in a commit"]);
        findings_.count("failed commits among competitions", usual_.counts["commits whose answer was lost"]);
    }

private:
    void live_a_second(bool staff_act) {
        for (int tenth = 0; tenth < 10; ++tenth) {
            network_.run_for(100ms);
            for (SimulatedPlayer& player : players_) player.live();
        }
        meet_new_players();
        join_something();
        if (network_.chance(network_.stormy ? 15 : 2)) examine();
        if (staff_act) act_as_staff();
    }

    /// Each gets a second token, to join with. The first is a cheat, whom detection flags for any game.
    void meet_new_players() {
        for (const PlayerId& id : db_.ids("SELECT id FROM players WHERE bot = 0 ORDER BY created_ms, id", {})) {
            if (std::ranges::count(accounts_, id) != 0) continue;
            tokens::add(db_, id, token_hash(to_hex(id)), machine_.utc_ms(), 0);
            accounts_.push_back(id);
        }
    }

    void send(const std::string& method, const std::string& path, const std::string& token, const std::string& body,
              const std::function<void()>& on_success = {}) {
        network_.request({method, path, token, body}, [on_success](int status, const std::string&) {
            if (status == 200 && on_success) on_success();
        });
    }

    void ask_admin(const std::string& method, const std::string& path, const std::string& body,
                   const std::function<void()>& on_success = {}) {
        send(method, "/admin/v1/" + path, Machine::admin_token, body, on_success);
    }

    /// Any row of the query's one column, or nothing.
    std::optional<std::string> pick(const char* sql) {
        const auto rows = db_.all(sql, {}, [](const Row& row) { return std::string(row.bytes(0)); });
        return rows.empty() ? std::nullopt : std::optional(rows[network_.below(rows.size())]);
    }

    std::optional<std::string> pick_open() {
        return pick("SELECT series || '.' || run FROM competitions WHERE stage = 1 ORDER BY number");
    }

    /// Most of these are repeats.
    void join_something() {
        for (const PlayerId& player : accounts_) {
            if (const auto id = pick_open()) send("POST", "/api/v1/competitions/" + *id + "/join", to_hex(player), "");
        }
    }

    void examine() {
        db_.transaction(Access::write, [&] {
            const Stretch stretch = evidence::next_stretch(db_, games_without_end, games_without_end, false);
            evidence::advance(db_, stretch.from, stretch.to);
            for (const FinishedGame& game : stretch.games) {
                if (!db_.any("SELECT 1 FROM seats WHERE game = $1 AND player = $2", {game.game, accounts_.at(0)}))
                    continue;
                raise_flag(db_, accounts_[0], game, {.signal = 1, .utc_ms = machine_.utc_ms(), .sentence = "."});
            }
        });
    }

    void act_as_staff() {
        const auto hex = [](const std::string& bytes) { return to_hex(from_bytes<Bytes<16>>(bytes).value()); };
        const std::string note = R"({"by": "Mia", "reason": "a storm")";
        if (network_.chance(5)) {
            if (const auto game = pick("SELECT id FROM games WHERE competes = 1 OR mode = 6 ORDER BY number"))
                ask_admin("POST", "actions",
                          note + R"(, "kind": "ACTION_KIND_VOID", "gameId": ")" + hex(*game) + "\"}");
        }
        if (network_.chance(15)) {
            if (const auto id = pick("SELECT id FROM actions WHERE kind = 4 AND undoes IS NULL ORDER BY number"))
                ask_admin("POST", "actions/" + hex(*id) + "/undo", note + "}");
        }
        if (const auto id = network_.chance(50) ? pick_open() : std::nullopt)
            ask_admin("POST", "competitions/" + *id + "/cancel", "");
        if (accounts_.size() > 1 && hidden_ms_ == INT64_MAX && network_.chance(80)) {
            ask_admin("POST", "actions",
                      note + R"(, "kind": "ACTION_KIND_HIDE", "playerId": ")" + to_hex(accounts_[1]) + "\"}",
                      [this] { hidden_ms_ = std::min(hidden_ms_, machine_.utc_ms()); });
        }
        const auto held = network_.chance(4) ? pick(
                                                   "SELECT c.series || '.' || c.run FROM competition_entries e JOIN "
                                                   "competitions c ON c.number = e.competition "
                                                   "WHERE e.prize_state >= 2 OR e.changes > 0 ORDER BY e.number")
                                             : std::nullopt;
        if (!held) return;
        const bool release = network_.chance(2);
        if (release) released_.insert(*held);
        ask_admin("PUT", "players/" + to_hex(accounts_[0]) + "/prize",
                  R"({"competition": ")" + *held + R"(", "prizeState": "PRIZE_STATE_)" +
                      (release ? "PAID" : "WITHHELD") + "\"}");
    }

    /// What the audit cannot know, since it is about when things happened.
    void check_payouts() {
        db_.run("SELECT key FROM ledger WHERE player = $1 AND cause >= $2 AND cause <= $3 AND amount > 0",
                {accounts_.at(0), LedgerCause::tournament_prize, LedgerCause::prize_corrected}, [&](const Row& row) {
                    const std::string key = row.text("key");
                    findings_.expect(released_.contains(key.substr(0, key.find('/'))),
                                     "a cheat was paid a prize that staff had not released");
                });
        const auto never_so = [&](std::string_view fault, const char* sql, Database::Arguments arguments) {
            findings_.expect(!db_.any(sql, arguments), fault);
        };
        never_so("a game that ended within the grace did not count",
                 "SELECT 1 FROM tries t JOIN competitions c ON c.number = t.competition "
                 "WHERE t.state = 2 AND c.stage = 7 AND t.ended_ms < c.ends_ms + $1 - 15000",
                 {competitions_grace_ms});
        never_so("a player had more tries than there are",
                 "SELECT 1 FROM tries t JOIN competitions c ON c.number = t.competition "
                 "WHERE c.series = 'tournament.cup' AND t.state > 0 GROUP BY t.entry HAVING count(*) > 3",
                 {});
        never_so("a hidden player took a place",
                 "SELECT 1 FROM competition_entries e JOIN competitions c ON c.number = e.competition "
                 "WHERE e.player = $1 AND c.ends_ms > $2 AND e.place > 0",
                 {accounts_.at(1), hidden_ms_});
        never_so(
            "two players had one place in a group",
            "SELECT 1 FROM competition_entries WHERE band > 0 GROUP BY competition, band, arrival HAVING count(*) > 1",
            {});
        never_so("the feed did not tell of a competition's end exactly once",
                 "SELECT 1 FROM competitions c WHERE (SELECT count(*) FROM events WHERE kind = $1 AND value = "
                 "c.number) <> 1",
                 {EventKind::competition_ended});
        never_so("a run was opened twice", "SELECT 1 FROM competitions GROUP BY series, starts_ms HAVING count(*) > 1",
                 {});
        never_so("a rating was reset twice for one season",
                 "SELECT 1 FROM rating_resets GROUP BY player, competition HAVING count(*) > 1", {});
        never_so("a wallet was overdrawn by an entry", "SELECT 1 FROM ledger WHERE cause = $1 AND balance < 0",
                 {LedgerCause::entry});

        for (const auto& [what, cause] : {std::pair("tournament prizes", LedgerCause::tournament_prize),
                                          {"league prizes", LedgerCause::league_prize},
                                          {"season prizes", LedgerCause::season_prize},
                                          {"prizes corrected", LedgerCause::prize_corrected},
                                          {"entries refunded", LedgerCause::entry_returned}}) {
            findings_.count(what, db_.number("SELECT count(*) FROM ledger WHERE cause = $1", {cause}));
        }
        findings_.count("prizes released", std::ssize(released_));
        findings_.count("promotions", db_.number("SELECT count(*) FROM competition_entries WHERE move = 1"));
        findings_.count("games that a payout waited for",
                        db_.number("SELECT count(*) FROM tries t JOIN competitions c ON c.number = t.competition "
                                   "WHERE t.state = 1 AND t.ended_ms > c.ends_ms"));
    }

    Findings& findings_;
    /// Its counts are of `simulate`'s kinds of trouble, not all of which come up here.
    Findings usual_;
    Machine machine_;
    Database& db_ = machine_.database;
    int nodes_;
    SimulatedNetwork network_{prepared_to_compete(machine_), nodes_, usual_};
    tools::Tally tally_;
    std::deque<SimulatedPlayer> players_;
    std::vector<PlayerId> accounts_;
    /// Since when the second of them is known to be hidden.
    std::int64_t hidden_ms_ = INT64_MAX;
    /// The competitions whose prize for the cheat staff may have released.
    std::set<std::string> released_;
};

}  // namespace

void simulate_competitions(std::uint64_t seed, Findings& findings) {
    CompetitionStory(seed, findings).run();
}

}  // namespace match3::server
