#include "server/examiner/batch.hpp"

#include <algorithm>
#include <deque>

#include "match3/replay/replay.hpp"
#include "server/anticheat/evidence.hpp"
#include "server/anticheat/examination.hpp"
#include "server/db/together.hpp"
#include "server/log/log.hpp"
#include "server/store/evidence.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"

namespace match3::server {
namespace {

using anticheat::Finding;

// Most of a busy feed may be practice, which a query skips in a few milliseconds at this size.
constexpr int max_events_per_batch = 4'096;

anticheat::Scope scope_of(const GameListing& game, bool practice) {
    anticheat::Scope scope;
    bool people = true;
    for (std::size_t seat = 0; seat < game.seats.size(); ++seat) {
        const SeatListing& player = game.seats[seat];
        // A backend may give a prize for any game that it makes.
        scope.seats[seat] =
            !player.bot && !player.deleted && (practice || player.ranked || game.ordered || game.competes);
        people = people && !player.bot;
    }
    scope.contested = people && (game.rated || game.ordered);
    return scope;
}

class Examiner {
public:
    Examiner(Database& database, const anticheat::Thresholds& thresholds, bool practice, std::int64_t utc_ms)
        : database_(database), thresholds_(thresholds), practice_(practice), utc_ms_(utc_ms) {}

    Batch run() {
        std::vector<Case> cases;
        // It ends before the games are played again: an open one keeps the database's journal from being recycled.
        database_.transaction(Access::read, [&] {
            batch_.stretch = evidence::next_stretch(database_, max_events_per_batch, max_games_per_batch, practice_);
            cases = together_for(database_, batch_.stretch.games, std::bind_front(&Examiner::read_case, this));
            read_files(cases);
        });
        for (const Case& each : cases) examine(each);
        return std::move(batch_);
    }

private:
    /// What is known of a player, with this batch's games.
    struct File {
        std::int64_t cleared = 0;
        std::deque<Finding> findings;
        std::vector<int> flagged_by;
    };

    struct Case {
        FinishedGame finished;
        std::optional<GameListing> game;
        anticheat::Scope scope;
        std::string replay;
    };

    Case read_case(const FinishedGame& finished) {
        Case read{finished, listings::find(database_, finished.game)};
        if (read.game) read.scope = scope_of(*read.game, practice_);
        if (read.scope.seats.any()) read.replay = games::replay(database_, finished.game);
        return read;
    }

    void read_files(const std::vector<Case>& cases) {
        files_.clear();
        std::vector<PlayerId> players;
        for (const Case& each : cases) {
            for (std::size_t seat = 0; each.game && seat < each.game->seats.size(); ++seat) {
                const PlayerId& player = each.game->seats[seat].player;
                if (each.scope.seats[seat] && files_.try_emplace(player).second) players.push_back(player);
            }
        }
        together_for(database_, players, [this](const PlayerId& player) {
            File& file = files_.at(player);
            file.cleared = evidence::cleared(database_, player);
            for (const std::string& counts : evidence::counts(database_, player, anticheat::max_weighed_games)) {
                file.findings.push_back(anticheat::decode_finding(counts));
            }
            for (const Flag& flag : evidence::flags(database_, player)) file.flagged_by.push_back(flag.signal);
        });
    }

    void examine(const Case& read) {
        const auto& [finished, game, scope, file] = read;
        if (!game || scope.seats.none()) return;
        const auto findings = findings_in(file, scope);
        if (!findings) {
            log::warn("a game cannot be examined", {{"game", to_hex(game->id)}, {"cause", findings.error()}});
            ++batch_.unreadable;
            return;
        }
        ++batch_.examined;
        for (Seat seat = 0; seat < std::min(std::ssize(*findings), std::ssize(game->seats)); ++seat) {
            const Finding& finding = (*findings)[seat];
            if (finding.empty()) continue;
            batch_.findings.push_back({game->seats[seat].player, finished, seat, encode(finding)});
            weigh(game->seats[seat].player, finished, game->id, finding);
        }
    }

    Result<std::vector<Finding>, std::string> findings_in(std::string_view file, const anticheat::Scope& scope) {
        const auto parts = open_replay(file);
        if (!parts) return parts.error();
        const auto record = decode_record(parts->record);
        if (!record) return record.error();
        std::shared_ptr<const Level>& level = levels_[record->opening.level_hash];
        if (!level) {
            const auto decoded = decode_level(record->level);
            if (!decoded) return decoded.error();
            level = *decoded;
        }
        return anticheat::examine(*record, level, scope);
    }

    void weigh(const PlayerId& player, const FinishedGame& finished, const GameId& game, const Finding& finding) {
        File& file = files_[player];
        if (finished.position <= file.cleared) return;
        file.findings.push_back(finding);
        if (std::ssize(file.findings) > anticheat::max_weighed_games) file.findings.pop_front();
        anticheat::Evidence evidence(thresholds_);
        for (const Finding& each : file.findings) evidence.add(each);
        for (const anticheat::Signal signal : anticheat::all_signals) {
            const int number = static_cast<int>(signal);
            if (!evidence.flags(signal) || std::count(file.flagged_by.begin(), file.flagged_by.end(), number) != 0) {
                continue;
            }
            file.flagged_by.push_back(number);
            batch_.flags.push_back(
                {player,
                 finished,
                 {number, utc_ms_, game, evidence.strength(signal), evidence.explain(signal).sentence}});
        }
    }

    Database& database_;
    const anticheat::Thresholds& thresholds_;
    bool practice_;
    std::int64_t utc_ms_;
    std::map<Hash, std::shared_ptr<const Level>> levels_;
    std::map<PlayerId, File> files_;
    Batch batch_;
};

}  // namespace

Batch examine_batch(Database& database, const anticheat::Thresholds& thresholds, bool practice, std::int64_t utc_ms) {
    return Examiner(database, thresholds, practice, utc_ms).run();
}

bool raise_flag(Database& db, const PlayerId& player, const FinishedGame& by, const Flag& flag) {
    const auto account = players::find(db, player);
    if (!account || account->deleted || by.position <= evidence::cleared(db, player)) return false;
    feed::add_placed(
        db, {.kind = EventKind::player_flagged, .utc_ms = flag.utc_ms, .value = flag.signal, .player = player});
    evidence::add_flag(db, player, flag);
    return true;
}

std::optional<std::vector<Batch::NewFlag>> store_batch(Database& db, const Batch& batch) {
    if (!evidence::advance(db, batch.stretch.from, batch.stretch.to)) return std::nullopt;
    // A finding takes a weak lock on its player, and raising that later could cross with a deletion that raises its
    // own.
    std::vector<PlayerId> flagged(batch.flags.size());
    std::transform(batch.flags.begin(), batch.flags.end(), flagged.begin(), std::mem_fn(&Batch::NewFlag::player));
    players::lock(db, flagged);
    for (const StoredFinding& finding : batch.findings) evidence::add_finding(db, finding);
    std::vector<Batch::NewFlag> raised;
    for (const Batch::NewFlag& each : batch.flags) {
        if (raise_flag(db, each.player, each.by, each.flag)) raised.push_back(each);
    }
    return raised;
}

}  // namespace match3::server
