// The rewards in one player's ledger against their wins. The ledger and their progress outlast the games, so even once
// retention has deleted those, no win and no star can have been paid twice, or without being earned.

#include "server/audit/wallet_checks.hpp"
#include "server/domain/bought_help.hpp"
#include "server/domain/modes.hpp"
#include "server/domain/wallet.hpp"
#include "server/messages/stakes.hpp"
#include "server/store/progress.hpp"

namespace match3::server {
namespace {

using GameEntries = std::vector<LedgerEntry>;

struct KeptGame {
    std::string key;
    std::string level;
    std::optional<Stakes> stakes;
    bool voided = false;
    /// Both are 0 unless it is a win in the campaign.
    std::int64_t stars = 0;
    std::int64_t won_ms = 0;
};

Items paid_for(const GameEntries& entries, LedgerCause cause) {
    Items sum;
    for (const LedgerEntry& entry : entries) {
        if (entry.cause == cause) add_items(sum, entry.amounts);
    }
    return sum;
}

class RewardCheck {
public:
    RewardCheck(Auditor& auditor, const PlayerId& player, std::map<std::string, GameEntries> by_game)
        : auditor_(auditor), player_(player), by_game_(std::move(by_game)) {}

    void run() {
        const std::vector<KeptGame> games = read_games();
        if (by_game_.empty() && std::ranges::none_of(games, [](const auto& game) { return game.stakes.has_value(); }))
            return;
        pruned_ = auditor_.database.number("SELECT deleted FROM feed") != 0;
        progress_ = progress::of(auditor_.database, player_);
        for (const auto& [key, entries] : by_game_) check_against_progress(key, entries);
        for (const KeptGame& game : games) {
            const auto entries = by_game_.extract(game.key);
            check_kept(game, entries ? entries.mapped() : GameEntries());
        }
        for (const auto& [key, entries] : by_game_) check_deleted(key, entries);
    }

private:
    void report(const std::string& key, const std::string& reason) {
        auditor_.problems.push_back({"player", to_hex(player_), "game " + key + " " + reason});
    }

    /// In the order of their ends.
    [[nodiscard]] std::vector<KeptGame> read_games() const {
        return auditor_.database.all(
            "SELECT g.id, g.level, g.mode, g.stakes, g.voided, g.ended_ms, s.verdict, s.stars FROM seats s "
            "JOIN games g ON g.number = s.game WHERE s.player = $1 AND (g.mode = $2 OR g.stakes IS NOT NULL) "
            "ORDER BY g.ended_ms, g.number",
            {player_, Mode::campaign}, [](const Row& row) {
                KeptGame game{to_hex(id_in(row, "id")), row.text("level"), {}, row.flag("voided")};
                if (!row.is_null("stakes")) game.stakes = decode_stakes(row.bytes("stakes"));
                if (row.as<Mode>("mode") != Mode::campaign || row.as<Verdict>("verdict") != Verdict::won) return game;
                game.stars = std::clamp<std::int64_t>(row.integer("stars"), 0, max_stars);
                game.won_ms = row.integer("ended_ms");
                return game;
            });
    }

    void check_against_progress(const std::string& key, const GameEntries& entries) {
        for (const LedgerEntry& entry : entries) {
            const bool is_star = entry.cause == LedgerCause::stars;
            if (!is_star && entry.cause != LedgerCause::first_win && entry.cause != LedgerCause::chapter) continue;
            const auto best = progress_.find(entry.subject);
            const bool earned = best != progress_.end() &&
                                (is_star ? entry.step < best->second.stars : entry.utc_ms == best->second.won_ms);
            if (!earned) report(key, "paid for a win or a star on " + entry.subject + " that their progress lacks");
            if (!rewarded_.emplace(entry.cause, entry.subject, entry.step).second)
                report(key, "paid again for a win or a star on " + entry.subject);
        }
    }

    void check_kept(const KeptGame& game, const GameEntries& entries) {
        const auto best = progress_.find(game.level);
        const bool is_first = game.won_ms != 0 && best != progress_.end() && best->second.won_ms == game.won_ms &&
                              !best_stars_.contains(game.level);
        std::int64_t before = 0;
        if (game.won_ms != 0)
            before = std::exchange(best_stars_[game.level], std::max(best_stars_[game.level], game.stars));
        if (!game.stakes) return entries.empty() ? void() : report(game.key, "has no stakes, but is in their ledger");
        if (pruned_ && !is_first) {
            // A deleted game may have had more stars than any that is kept.
            const auto paid = std::ranges::find(entries, LedgerCause::stars, &LedgerEntry::cause);
            before = paid != entries.end() ? std::clamp<std::int64_t>(paid->step, before, max_stars) : game.stars;
        }
        const auto expect = [&](LedgerCause cause, const char* what, const Items& due) {
            if (const Items paid = paid_for(entries, cause); paid != due)
                report(game.key, "earned " + describe_items(due) + what + ", but paid " + describe_items(paid));
        };
        expect(LedgerCause::first_win, " for a first win", is_first ? game.stakes->first_win : Items());
        expect(LedgerCause::chapter, " for a chapter", is_first ? game.stakes->chapter : Items());
        expect(LedgerCause::stars, " for stars",
               game.stars > before ? scaled(game.stakes->star, game.stars - before) : Items());
        if (check_voids(game.key, entries) == game.voided || rewards_in(entries).empty()) return;
        report(game.key, game.voided ? "is void, but they still have its rewards"
                                     : "counts, but its rewards have been taken back");
    }

    /// Returns whether the rewards are taken back at present.
    bool check_voids(const std::string& key, const GameEntries& entries) {
        const Items rewards = rewards_in(entries);
        bool taken_back = false;
        for (const LedgerEntry& entry : entries) {
            const bool voids = entry.cause == LedgerCause::game_voided;
            if (!voids && entry.cause != LedgerCause::void_undone) continue;
            if (voids == taken_back || entry.amounts != scaled(rewards, voids ? -1 : 1))
                report(key, "paid " + describe_items(rewards) + ", but a void or its undoing has other amounts");
            taken_back = voids;
        }
        return taken_back;
    }

    void check_deleted(const std::string& key, const GameEntries& entries) {
        auditor_.totals.ledger_entries_of_deleted_games += std::ssize(entries);
        // Only a game in which nobody moved can go before its events, and that has won nothing.
        if (!pruned_ && !rewards_in(entries).empty()) report(key, "paid rewards, but is gone, and no game was deleted");
        check_voids(key, entries);
        Items gained;
        for (const LedgerEntry& entry : entries) {
            if (entry.cause < LedgerCause::first_win) add_items(gained, entry.amounts);
        }
        if (std::ranges::any_of(gained, [](const auto& part) { return part.second > 0; }))
            report(key, "gave back more than it took");
    }

    Auditor& auditor_;
    PlayerId player_;
    std::map<std::string, GameEntries> by_game_;
    bool pruned_ = false;
    Progress progress_;
    std::set<std::tuple<LedgerCause, std::string, std::int64_t>> rewarded_;
    /// Of the kept wins so far, by the level.
    std::map<std::string, std::int64_t> best_stars_;
};

}  // namespace

void check_rewards(Auditor& auditor, const PlayerId& player, std::map<std::string, std::vector<LedgerEntry>> by_game) {
    RewardCheck(auditor, player, std::move(by_game)).run();
}

}  // namespace match3::server
