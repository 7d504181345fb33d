#include "server/stats/batch.hpp"

#include <set>

#include "server/db/together.hpp"
#include "server/domain/leaderboard.hpp"
#include "server/log/log.hpp"
#include "server/store/counted.hpp"

namespace match3::server::stats {
namespace {

// Most players have few rows, and retention removes unused guests by the dozen.
constexpr int max_recounts_per_batch = 8;
// A game that is won has two events, and about four lines.
constexpr int ledger_lines_per_event = 2;

bool keeps_rows(AccountKind account) {
    return account == AccountKind::player || account == AccountKind::test;
}

/// What gives a price back is negative spending, and what takes a reward back is negative earning.
bool is_spending(const counting::LedgerLine& line) {
    using enum LedgerCause;
    const auto is_one_of = [&](std::initializer_list<LedgerCause> causes) {
        return std::ranges::count(causes, line.cause) != 0;
    };
    if (is_one_of({cost_returned, booster_returned, continue_returned, entry_returned})) return true;
    return line.amount < 0 && !is_one_of({game_voided, refund, prize_corrected});
}

class BatchReader {
public:
    BatchReader(Database& db, LevelCache& levels, int size) : db_(db), levels_(levels), size_(size) {}

    Batch run() && {
        std::vector<counting::Recount> recounts;
        std::vector<counting::LedgerLine>& lines = batch_.ledger_lines;
        const int max_lines = ledger_lines_per_event * size_;
        together(db_, {[this] { batch_.from = batch_.to = counting::progress(db_); },
                       [&] { recounts = counting::recounts(db_, max_recounts_per_batch); },
                       [&] { lines = counting::uncounted_lines(db_, max_lines); }});
        take_games(next_games());
        take_ledger_lines(lines);
        together_for(db_, recounts, [&](const counting::Recount& recount) {
            take_recount(recount, std::max(size_ / static_cast<int>(recounts.size()), 1));
        });
        batch_.is_full =
            batch_.is_full || std::ssize(lines) == max_lines || !recounts.empty() || !batch_.new_recounts.empty();
        add_up();
        return std::move(batch_);
    }

private:
    /// What is new comes first, so that the figures follow play while old games are still being counted.
    std::vector<GameNumber> next_games() {
        std::set<GameNumber> games;
        const auto all_news = counting::news_after(db_, batch_.from.position, size_);
        for (const counting::News& news : all_news) {
            batch_.to.position = news.position;
            if (news.game != 0) games.insert(news.game);
            if (news.player) batch_.new_recounts.push_back(*news.player);
        }
        const int room = size_ - static_cast<int>(all_news.size());
        if (room == 0) batch_.reached_ms = all_news.back().utc_ms;
        if (room != 0 && batch_.from.old_games != 0) {
            const auto old = counting::games_up_to(db_, batch_.from.old_games, room);
            games.insert(old.begin(), old.end());
            batch_.to.old_games = std::ssize(old) == room ? old.back() - 1 : 0;
        }
        batch_.is_full = room == 0 || batch_.to.old_games != 0;
        return {games.begin(), games.end()};
    }

    /// Each is counted as it stands now, whatever its event said. So it does no harm to come to a game twice.
    void take_games(const std::vector<GameNumber>& games) {
        const auto all_seats =
            together_for(db_, games, [this](GameNumber game) { return counting::seats_of(db_, game); });
        std::map<Hash, LevelCache::Entry> played;
        std::vector<Hash> hashes;
        for (const auto& seats : all_seats) {
            const bool in_campaign = !seats.empty() && seats[0].mode == Mode::campaign;
            if (in_campaign && played.try_emplace(seats[0].level_hash).second) hashes.push_back(seats[0].level_hash);
        }
        together_for(db_, hashes, [&](const Hash& hash) {
            played.at(hash) = levels_.get(hash, [&] { return level_stats::level_bytes(db_, hash); });
        });
        for (const auto& seats : all_seats) {
            for (const counting::SeatFacts& seat : seats) {
                SeatChange change{seat.before};
                if (keeps_rows(seat.account)) change.after = as_counted(seat, played[seat.level_hash]);
                if (change.after != change.before) batch_.seats[seat.player].emplace(seat.game, std::move(change));
            }
        }
    }

    CountedGame as_counted(const counting::SeatFacts& seat, const LevelCache::Entry& level) {
        CountedGame game{.player = seat.player,
                         .game = seat.game,
                         .day = seat.created_ms / day_ms,
                         .counts = seat.account == AccountKind::player && !seat.is_void,
                         .is_void = seat.is_void};
        if (seat.mode != Mode::campaign) return game;
        game.on = seat.before ? seat.before->on : LevelVersion{seat.level, level.version};
        // Its level gets a row even if it does not count, since it may come to count when the game has gone.
        for (const LevelVersion& on : levels_for(game.on)) {
            hashes_.emplace(on, seat.level_hash);
            batch_.totals.levels.try_emplace(on);
        }
        game.outcome = outcome_for(seat.won, seat.end_reason);
        if (!seat.end_reason) return game;
        const auto record = record_of_replay(seat.replay);
        auto details = record ? details_of(*record, level.level) : record.error();
        if (!details) {
            log::warn("only the result of a game can be counted", {{"number", seat.game}, {"cause", details.error()}});
            return game;
        }
        Details own = details->front();
        // Only a loss needs them, and they are most of its row.
        if (game.outcome != GameOutcome::lost) own.goal_cells = own.obstacle_cells = {};
        game.helped = own.helped();
        game.details = own.encode();
        return game;
    }

    void take_ledger_lines(const std::vector<counting::LedgerLine>& lines) {
        const auto stored = together_for(db_, lines, [this](const counting::LedgerLine& line) {
            return counted::item(db_, line.player, line.utc_ms / day_ms, line.item);
        });
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const counting::LedgerLine& line = lines[i];
            if (!keeps_rows(line.account)) continue;
            const DayNumber day = line.utc_ms / day_ms;
            const ItemRowChange unchanged{stored[i], stored[i].value_or(CountedItem{line.player, day, line.item})};
            CountedItem& row =
                batch_.items.try_emplace({line.player, day, line.item}, unchanged).first->second.after.value();
            row.counts = line.account == AccountKind::player;
            is_spending(line) ? row.spent -= line.amount : row.earned += line.amount;
            // For the row by which a recount knows that there is something to do.
            batch_.seats.try_emplace(line.player);
        }
    }

    void take_recount(counting::Recount recount, int room) {
        const PlayerId player = recount.player;
        const AccountKind account = counting::account_kind(db_, player);
        const bool counts = account == AccountKind::player;
        const bool stays = keeps_rows(account);
        if (account == AccountKind::removed) removed_.insert(player);
        std::vector<CountedGame> games;
        std::vector<CountedItem> items;
        together(db_,
                 {[&] { games = counted::games_after(db_, player, recount.after, room); },
                  [&] { items = counted::items(db_, player, stays ? std::optional(counts) : std::nullopt, room); }});
        for (const CountedGame& game : games) {
            recount.after = game.game;
            SeatChange change{game, stays ? std::optional(game) : std::nullopt};
            if (change.after) change.after->counts = counts && !game.is_void;
            if (change.after != change.before) batch_.seats[player].try_emplace(game.game, std::move(change));
        }
        for (const CountedItem& flow : items) {
            ItemRowChange change{flow, stays ? std::optional(flow) : std::nullopt};
            if (change.after) change.after->counts = counts;
            batch_.items.try_emplace({player, flow.day, flow.item}, std::move(change));
        }
        const bool has_more = std::ssize(games) == room || std::ssize(items) == room;
        (has_more ? batch_.unfinished_recounts : batch_.finished_recounts).push_back(recount);
    }

    template <class Change>
    void add_change(const Change& change) {
        if (change.before) batch_.totals.add(*change.before, -1);
        if (change.after) batch_.totals.add(*change.after, 1);
    }

    void add_up() {
        std::vector<PlayerId> players;
        for (const auto& [player, changes] : batch_.seats) {
            if (removed_.contains(player)) continue;
            players.push_back(player);
            for (const auto& [number, change] : changes) {
                add_change(change);
                if (change.after && change.after->counts) note_day(*change.after);
            }
        }
        for (const auto& [key, change] : batch_.items) {
            if (!removed_.contains(std::get<PlayerId>(key))) add_change(change);
        }
        batch_.careers = together_for(db_, players, [this](const PlayerId& player) {
            return change_career(db_, player, batch_.seats.at(player));
        });
        for (const CareerChange& career : batch_.careers) {
            batch_.totals.add(career.before, -1);
            batch_.totals.add(career.after, 1);
        }
        std::vector<LevelVersion> changed;
        for (const auto& [on, sums] : batch_.totals.levels) {
            if (sums != Sums{} || hashes_.contains(on)) changed.push_back(on);
        }
        batch_.levels = together_for(db_, changed, [this](const LevelVersion& on) { return changed_level(on); });
    }

    void note_day(const CountedGame& game) {
        for (const LevelVersion& on : levels_for(game.on)) days_[on].insert(game.day);
    }

    level_stats::Stored changed_level(const LevelVersion& on) {
        auto level = level_stats::find(db_, on).value_or(level_stats::Stored{on, hashes_[on], INT64_MAX, 0});
        for (const DayNumber day : days_[on]) {
            level.first_day = std::min(level.first_day, day);
            level.last_day = std::max(level.last_day, day);
        }
        Sums sums = Sums::decode(level.sums);
        sums.add(batch_.totals.levels.at(on));
        level.sums = sums.encode();
        return level;
    }

    Database& db_;
    LevelCache& levels_;
    int size_;
    Batch batch_;
    /// Their rows go, and the figures stay as they are.
    std::set<PlayerId> removed_;
    std::map<LevelVersion, Hash> hashes_;
    /// Those of the games that count.
    std::map<LevelVersion, std::set<DayNumber>> days_;
};

void store_rows(Database& db, const Batch& batch) {
    for (const auto& [player, changes] : batch.seats) {
        for (const auto& [number, change] : changes) {
            change.after ? counted::put_game(db, *change.after) : counted::remove_game(db, player, number);
        }
    }
    for (const auto& [key, change] : batch.items) {
        change.after ? counted::put_item(db, *change.after) : counted::remove_item(db, change.before.value());
    }
    for (const CareerChange& career : batch.careers) store_career(db, career);
    for (const counting::LedgerLine& line : batch.ledger_lines) counting::note_counted(db, line);
}

void store_totals(Database& db, const Batch& batch) {
    for (const level_stats::Stored& level : batch.levels) level_stats::put(db, level);
    for (const auto& [key, players] : batch.totals.stops) {
        if (players != 0) level_stats::add_stops(db, key.first, key.second, players);
    }
    for (const auto& [key, amount] : batch.totals.daily) {
        if (amount != 0) level_stats::add_daily(db, key, amount);
    }
}

}  // namespace

Batch read_batch(Database& db, LevelCache& levels, int size) {
    Batch batch;
    db.transaction(Access::read, [&] { batch = BatchReader(db, levels, size).run(); });
    return batch;
}

bool store_batch(Database& db, const Batch& batch) {
    if (!counting::advance(db, batch.from, batch.to)) return false;
    store_rows(db, batch);
    store_totals(db, batch);
    for (const counting::Recount& recount : batch.unfinished_recounts) counting::advance_recount(db, recount);
    for (const counting::Recount& recount : batch.finished_recounts) {
        counting::remove_recount(db, recount.number);
        counted::erase_rest(db, recount.player);
    }
    for (const PlayerId& player : batch.new_recounts) counting::add_recount(db, player);
    return true;
}

}  // namespace match3::server::stats
