#include "server/services/experiments.hpp"

#include <set>

#include "match3/game_folder/experiments.hpp"
#include "match3/v1/tuning.pb.h"
#include "server/db/together.hpp"
#include "server/services/game_factory.hpp"
#include "server/store/experiments.hpp"
#include "server/store/participants.hpp"
#include "server/store/players.hpp"

namespace match3::server {
namespace {

// A player who leaves a first try unfinished must not drop out of the comparison.
constexpr std::int64_t first_try_patience_ms = 3'600'000;

/// It is stored and compared, so its form may not change.
std::string split_of(const Experiment& experiment) {
    std::map<std::string, std::uint32_t> shares;
    for (const Arm& arm : experiment.arms) shares[arm.name] = arm.share;
    std::string text = experiment.level.empty() ? "" : "level " + experiment.level + ", ";
    text += std::to_string(experiment.days) + " days";
    for (const auto& [arm, share] : shares) text += ", arm " + arm + " with share " + std::to_string(share);
    return text;
}

/// A spell runs out by itself, and is never spent.
std::set<std::string> spendable_items(const GameFolder& game) {
    std::set<std::string> names;
    const auto add = [&](const Economy& economy) {
        for (const ItemKind& kind : economy.items) {
            if (!kind.timing.is_spell()) names.insert(kind.name);
        }
    };
    if (game.economy) add(*game.economy);
    std::ranges::for_each(game.experiments->economies, add);
    return names;
}

experiments::Definition define_experiment(const Experiment& experiment, const Catalog& catalog,
                                          const std::set<std::string>& items) {
    v1::Experiment described;
    described.set_name(experiment.name);
    described.set_level(experiment.level);
    described.set_days(experiment.days);
    for (const std::string& item : items) described.add_items(item);
    std::set<std::string> contents;
    for (const Arm& arm : experiment.arms) {
        v1::Arm& out = *described.add_arms();
        out.set_name(arm.name);
        out.set_share(arm.share);
        if (const Catalog::Entry* file = catalog.find(arm.level_file)) {
            out.set_level_file(arm.level_file);
            out.set_leaderboard(level_leaderboard(experiment.level, file->version).id);
            contents.insert(arm.name + " " + file->version);
        }
        for (const auto& [key, value] : arm.sets) {
            out.add_sets(key);
            contents.insert(std::string(arm.name).append(" ").append(key).append(" ").append(value));
        }
    }
    std::string lines;
    for (const std::string& line : contents) lines += line + "\n";
    return {experiment.name, split_of(experiment), sha256({lines}), described.SerializeAsString()};
}

/// Not in a tournament or for a backend's own leaderboard, where all must play the same level.
bool plays_own_arm(const GameRequest& request) {
    return spec_of(request.mode).player_names_level() && request.seats.size() == 1 && request.competition.empty() &&
           (!request.order || request.order->leaderboard.empty());
}

/// Null unless the game is a try at a level that one tests.
const Experiment* experiment_tried(const Catalog& catalog, const GameRequest& request, std::string_view level) {
    if (spec_of(request.mode).levels != LevelSource::campaign || !plays_own_arm(request)) return nullptr;
    const std::span<const Experiment> all = experiments_of(catalog.game());
    const auto found = std::ranges::find(all, level, &Experiment::level);
    return found != all.end() ? &*found : nullptr;
}

void join_experiment(Database& db, const Experiment& experiment, const PlayerId& player, std::int64_t utc_ms) {
    participants::join(db, player,
                       {experiment.name, experiment.arms[experiment.arm_of(view(player))].name, utc_ms,
                        utc_ms + experiment.days * day_ms, !experiment.level.empty()});
}

/// How much of an entry's amount for one item was spent, or below 0, given back.
std::int64_t spent_by(LedgerCause cause, std::int64_t amount) {
    switch (cause) {
        case LedgerCause::game_cost:
        case LedgerCause::cost_returned:
        case LedgerCause::booster:
        case LedgerCause::booster_returned:
        case LedgerCause::continue_bought:
        case LedgerCause::continue_returned:
        case LedgerCause::entry:
        case LedgerCause::entry_returned: return -amount;
        case LedgerCause::purchase: return std::max<std::int64_t>(-amount, 0);
        default: return 0;
    }
}

}  // namespace

void adopt_experiments(Database& db, const Catalog& catalog, std::int64_t utc_ms) {
    std::vector<experiments::Definition> running;
    if (catalog.game().experiments) {
        const std::set<std::string> items = spendable_items(catalog.game());
        for (const Experiment& each : experiments_of(catalog.game()))
            running.push_back(define_experiment(each, catalog, items));
    }
    experiments::set_running(db, running, utc_ms);
}

void require_same_splits(const Catalog& catalog, const std::function<std::shared_ptr<Database>()>& connect) {
    const std::span<const Experiment> all = experiments_of(catalog.game());
    const std::shared_ptr<Database> connection = all.empty() ? nullptr : connect();
    if (!connection) return;
    Database& db = *connection;
    std::vector<std::string> in_use;
    db.transaction(Access::read, [&] {
        // At a start, this comes before the migrations.
        if (db.has_table("experiments"))
            in_use =
                together_for(db, all, [&](const Experiment& each) { return experiments::split_in_use(db, each.name); });
    });
    for (std::size_t i = 0; i < in_use.size(); ++i) {
        if (in_use[i].empty() || in_use[i] == split_of(all[i])) continue;
        throw FileProblem(catalog.game().experiments->file, all[i].line,
                          "players have joined " + in_quotes(all[i].name) + " as it was (" + in_use[i] +
                              "), and must stay in their arms. Put that back, or give the experiment a new name");
    }
}

Catalog levels_for(Catalog catalog, const GameRequest& request) {
    if (!catalog.varies_levels() || !plays_own_arm(request)) return catalog;
    return catalog.for_player(request.seats[0].player);
}

void join_on_arrival(Database& db, const Catalog& catalog, const PlayerId& player, std::int64_t utc_ms) {
    bool locked = false;
    for (const Experiment& experiment : experiments_of(catalog.game())) {
        if (!experiment.level.empty()) continue;
        if (!std::exchange(locked, true)) players::lock(db, {player});
        join_experiment(db, experiment, player, utc_ms);
    }
}

void join_with_game(Database& db, const Catalog& catalog, const GameRequest& request, std::string_view level,
                    std::int64_t utc_ms) {
    if (!catalog.game().experiments) return;
    const Experiment* tried = experiment_tried(catalog, request, level);
    for (const GameRequest::Entrant& seat : request.seats) {
        if (seat.player == bot_id) continue;
        // They may have been connected since before it began.
        for (const Experiment& experiment : experiments_of(catalog.game())) {
            if (experiment.level.empty() || &experiment == tried) join_experiment(db, experiment, seat.player, utc_ms);
        }
        participants::note_return(db, seat.player, utc_ms - day_ms, utc_ms);
    }
}

void note_first_try(Database& db, const Catalog& catalog, const GameRequest& request, std::string_view level,
                    GameNumber game, std::int64_t utc_ms) {
    if (const Experiment* tried = experiment_tried(catalog, request, level))
        participants::begin_first_try(db, request.seats[0].player, tried->name, game, utc_ms + first_try_patience_ms);
}

void note_spending(Database& db, const PlayerId& player, std::span<const LedgerEntry> entries) {
    for (const LedgerEntry& entry : entries) {
        for (const auto& [item, amount] : entry.amounts) {
            if (const std::int64_t spent = spent_by(entry.cause, amount); spent != 0)
                participants::add_spending(db, player, item, spent, entry.utc_ms);
        }
    }
}

}  // namespace match3::server
