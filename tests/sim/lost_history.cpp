#include "tests/sim/lost_history.hpp"

#include <deque>
#include <set>

#include "match3/replay/replay.hpp"
#include "match3/v1/admin.pb.h"
#include "server/audit/audit.hpp"
#include "server/messages/json.hpp"
#include "server/store/epochs.hpp"
#include "tests/sim/database_copies.hpp"
#include "tests/sim/simulated_player.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr int failovers = 2;
constexpr int players_per_failover = 2;
constexpr int more_games_than_time = 1'000;

/// An event, by what it says and not by where it stands.
std::string name_of(EventKind kind, std::string_view game, std::int64_t utc_ms) {
    return std::to_string(static_cast<int>(kind)) + " " + std::string(game) + " " + std::to_string(utc_ms);
}

std::set<std::string> events_in(Database& db) {
    std::set<std::string> names;
    db.run("SELECT e.kind, e.time_ms, g.id FROM events e LEFT JOIN games g ON g.number = e.game", {},
           [&](const Row& row) {
               const std::string game = row.is_null("id") ? "" : to_hex(row.as<GameId>("id"));
               names.insert(name_of(row.as<EventKind>("kind"), game, row.integer("time_ms")));
           });
    return names;
}

/// A backend that follows the manual.
class Backend {
public:
    Backend(tools::Transport& transport, Findings& findings) : transport_(transport), findings_(findings) {}

    void poll() {
        if (std::exchange(waiting, true)) return;
        transport_.request({"GET", "/admin/v1/events?limit=3&after=" + cursor_, Machine::admin_token},
                           [this](int status, const std::string& body) {
                               waiting = false;
                               if (status == 200) read(body);
                               if (status == 410) cursor_.clear();
                               refusals += status == 410 ? 1 : 0;
                           });
    }

    std::set<std::string> told;
    int refusals = 0;
    int repeats = 0;
    bool waiting = false;
    bool at_end = false;

private:
    void read(const std::string& body) {
        v1::ListEventsResponse page;
        if (!findings_.expect(!from_json(body, page), "the feed could not be read")) return;
        for (const v1::Event& event : page.events()) {
            const EventKind kind = event.has_game_finished() ? EventKind::game_finished
                                   : event.has_game_voided() ? EventKind::game_voided
                                                             : EventKind::restored;
            findings_.expect(kind != EventKind::restored || event.has_restored(), "a game was set aside");
            const std::int64_t utc_ms = event.time().seconds() * 1'000 + event.time().nanos() / 1'000'000;
            const std::string game = event.game_finished().game_id() + event.game_voided().game_id();
            repeats += told.insert(name_of(kind, game, utc_ms)).second ? 0 : 1;
        }
        cursor_ = page.cursor();
        at_end = page.events().empty();
    }

    tools::Transport& transport_;
    Findings& findings_;
    std::string cursor_;
};

/// What a standby has.
struct Replica {
    /// Recovers the copy, and rolls that back.
    explicit Replica(const std::string& copy) {
        const auto db = DatabaseCopies::open(copy);
        db->begin(Access::write);
        events = events_in(*db);
        for (const Epoch epoch : epochs::all_open(*db)) close_epoch(*db, epoch, 0);
        db->run("SELECT g.id, g.ended_ms, g.record, l.bytes FROM games g JOIN levels l ON l.hash = g.level_hash", {},
                [&](const Row& row) {
                    const std::string id = to_hex(row.as<GameId>("id"));
                    if (!row.is_null("ended_ms")) return void(ended.insert(id));
                    const auto game = rebuild(*decode_record(row.bytes("record")), *decode_level(row.bytes("bytes")));
                    unfinished[id] = *game ? std::int64_t{(*game)->number(0)} : -1;
                });
        db->rollback();
    }

    [[nodiscard]] bool has(const std::string& game, const Sighting& seen) const {
        if (ended.contains(game)) return true;
        const auto found = unfinished.find(game);
        return found != unfinished.end() && seen.secret.empty() && found->second >= seen.boards.rbegin()->first;
    }

    std::set<std::string> events;
    std::set<std::string> ended;
    /// With the number of the last board, or -1.
    std::map<std::string, std::int64_t> unfinished;
};

class Story {
public:
    Story(std::uint64_t seed, Findings& findings)
        : findings_(findings), machine_(levels(), seed), nodes_(seed % 3 == 0 ? 3 : 1) {}

    void run() {
        add_players();
        for (int i = 0; i < failovers && findings_.fault.empty(); ++i) fail_over();
        audit(machine_.database, {},
              {[&](const AuditProblem& problem) { findings_.expect(false, "the audit: " + problem.reason); }});
    }

private:
    enum class Nodes : std::uint8_t { run_on, restart, forget };

    static std::vector<LevelFile> levels() {
        static const std::vector<LevelFile> all{find_level("modern"), parse_level("moves = 4", "short.toml"),
                                                parse_level("moves = 30", "long.toml")};
        return all;
    }

    void add_players() {
        for (int i = 0; i < players_per_failover; ++i) {
            const SimulatedPlayer::Part part{Mode::solo, network_.chance(2) ? "short" : "long", more_games_than_time};
            players_.emplace_back(network_, tally_, usual_, part).start();
        }
    }

    void play_for(Time length, bool backend_reads) {
        for (const Time end = network_.now() + length; network_.now() < end;) {
            network_.run_for(100ms);
            for (SimulatedPlayer& player : players_) player.live();
            if (backend_reads && network_.chance(3)) backend_.poll();
        }
    }

    /// Until every node is back, and the backend has read everything.
    void calm_down() {
        network_.stormy = false;
        const auto is_back = [](SimulatedServer& server) {
            return server.is_running() && server.machine.node().ready() && !server.machine.node().draining();
        };
        const Time latest = network_.now() + 5min;
        const auto wait_until = [&](auto condition) {
            while (!condition() && findings_.expect(network_.now() < latest, "it never recovered"))
                network_.run_for(1s);
        };
        network_.run_for(5s);
        wait_until([&] { return std::all_of(network_.servers().begin(), network_.servers().end(), is_back); });
        wait_until([&] { return !backend_.waiting; });
        backend_.at_end = false;
        wait_until([&] {
            if (!backend_.at_end) backend_.poll();
            return backend_.at_end;
        });
    }

    void fail_over() {
        const std::int64_t restores_before = restores();
        network_.stormy = true;
        play_for(network_.between(2s, 8s), true);
        const std::string copy = copies_.take();
        const bool is_behind = !network_.chance(4);
        if (is_behind) play_for(network_.chance(2) ? network_.between(100ms, 1s) : network_.between(1s, 15s), true);
        findings_.expect(restores() == restores_before, "it took some other trouble for a loss");

        copies_.go_back_to(copy);
        ++machine_.database.failovers;
        const auto nodes = static_cast<Nodes>(network_.below(3));
        for (SimulatedServer& server : network_.servers()) {
            if (nodes != Nodes::run_on) server.crash();
            if (nodes == Nodes::forget) server.machine.receipts.clear();
        }
        const Replica standby(copy);
        const bool players_know = is_ahead_of(standby);
        const bool backend_knows =
            std::any_of(backend_.told.begin(), backend_.told.end(), [&](const std::string& event) {
                return !standby.events.contains(event) && !lost_earlier_.contains(event);
            });
        const int refusals_before = backend_.refusals;
        const int repeats_before = backend_.repeats;

        // New results take the positions of the lost ones, perhaps before the backend looks again.
        add_players();
        play_for(network_.between(1s, 15s), network_.chance(2));
        calm_down();

        const std::int64_t restored = restores() - restores_before;
        const bool refused = backend_.refusals != refusals_before;
        findings_.expect(restored <= 1, "one loss led to two restores");
        if (!is_behind) {
            findings_.expect(restored == 0 && !refused && backend_.repeats == repeats_before,
                             "a failover that lost nothing had an effect");
        }
        if (backend_knows || (players_know && nodes != Nodes::forget)) {
            findings_.expect(restored == 1, "a known commit was lost, and nobody noticed");
        }
        if (restored == 1) check_games(standby, nodes_ == 1 && nodes != Nodes::forget && players_know);
        const std::set<std::string> events = events_in(machine_.database);
        findings_.expect(std::includes(backend_.told.begin(), backend_.told.end(), events.begin(), events.end()),
                         "the feed skipped an event");
        std::set_difference(backend_.told.begin(), backend_.told.end(), events.begin(), events.end(),
                            std::inserter(lost_earlier_, lost_earlier_.end()));

        findings_.count_if(!is_behind, "failovers that lost nothing");
        findings_.count_if(players_know && nodes == Nodes::run_on, "losses under running nodes");
        findings_.count_if(players_know && nodes == Nodes::restart, "losses known from receipts");
        findings_.count_if(backend_knows && nodes == Nodes::forget, "losses known only from a cursor");
        findings_.count_if(restored == 1 && nodes_ > 1, "restores among several nodes");
    }

    /// Whether a player has seen anything that the standby lacks. What they have seen so far is then forgotten.
    bool is_ahead_of(const Replica& standby) {
        bool ahead = false;
        for (const SimulatedPlayer& player : players_) {
            for (const auto& [id, seen] : player.games) {
                if (seen_earlier_.insert(id).second && !standby.has(id, seen)) ahead = true;
            }
        }
        return ahead;
    }

    /// Until a node that knows of the loss has recovered, the others play on.
    void check_games(const Replica& standby, bool at_once) {
        for (const auto& [id, number] : standby.unfinished) {
            machine_.database.run("SELECT ended_ms, void_reason FROM games WHERE id = $1", {from_hex<GameId>(id)},
                                  [&](const Row& row) {
                                      const bool is_void = row.as<VoidReason>("void_reason") == VoidReason::restored;
                                      findings_.expect(is_void || (!at_once && !row.is_null("ended_ms")),
                                                       "a game whose seed may be known went on after a restore");
                                      findings_.count_if(is_void, "games made void");
                                  });
        }
    }

    std::int64_t restores() {
        return machine_.database.number("SELECT count(*) FROM events WHERE kind = $1", {EventKind::restored});
    }

    Findings& findings_;
    /// The promises of `simulate`, such as that no move is lost, cannot hold here.
    Findings usual_;
    Machine machine_;
    int nodes_;
    DatabaseCopies copies_{machine_.database};
    SimulatedNetwork network_{machine_, nodes_, usual_};
    tools::Tally tally_;
    std::deque<SimulatedPlayer> players_;
    Backend backend_{network_, findings_};
    /// Of games and events whose loss belongs to an earlier failover.
    std::set<std::string> seen_earlier_;
    std::set<std::string> lost_earlier_;
};

}  // namespace

void simulate_lost_history(std::uint64_t seed, Findings& findings) {
    Story(seed, findings).run();
}

}  // namespace match3::server
