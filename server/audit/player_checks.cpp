// One player's entries, ratings and progress against their seats, which the checks of games hold against replays.

#include <algorithm>

#include "server/audit/checks.hpp"
#include "server/audit/competition_checks.hpp"
#include "server/domain/modes.hpp"
#include "server/log/text.hpp"
#include "server/store/actions.hpp"
#include "server/store/backlogs.hpp"
#include "server/store/entries.hpp"
#include "server/store/players.hpp"
#include "server/store/shares.hpp"

namespace match3::server {
namespace {

using std::to_string;

/// A player's part in one leaderboard.
struct Part {
    Tally tally{};
    std::optional<Share> entry;
    bool listed = false;
    /// The player's backlog has yet to list the entry as the account says, or to tally it again or erase it.
    bool awaits_listing = false;
    bool awaits_change = false;

    /// Nothing if no game counts.
    std::optional<std::int64_t> earned;
    std::int64_t kept_games = 0;
    bool has_past = false;
    /// Whether the game and the time of the entry are those of a share that can have set its score.
    bool entry_has_source = false;

    void add(Share share) {
        // Keeps a sum of forged numbers from overflowing.
        share.value = std::clamp<std::int64_t>(share.value, INT32_MIN, INT32_MAX);
        earned = tallied(tally, earned, share.value);
        if (!entry || entry->game != share.game || entry->utc_ms != share.utc_ms) return;
        entry_has_source = tally != Tally::best_score || entry->value == share.value;
    }
};

struct Wins {
    std::int64_t score = 0;
    std::int64_t stars = 0;

    friend bool operator==(Wins, Wins) = default;
    [[nodiscard]] std::string text() const { return to_string(score) + " points and " + to_string(stars) + " stars"; }
};

class PlayerCheck {
public:
    PlayerCheck(Auditor& auditor, Account account)
        : auditor_(auditor), database_(auditor.database), account_(std::move(account)) {}

    void run() {
        pruned_ = database_.number("SELECT deleted FROM feed") != 0;
        read_entries();
        // Their games give them nothing, and a bot has a great many.
        if (!account_.deleted && !account_.bot) read_games();
        check_ratings();
        for (const auto& [id, part] : parts_) check_entry(id, part);
        if (!account_.deleted && !account_.bot) check_progress();
        if (!account_.deleted && !account_.bot) check_competition_entries(auditor_, account_.id);
        if (account_.hidden != staff_decided(database_, ActionKind::hide, account_.id)) {
            report(account_.hidden ? "they are marked as hidden, but staff did not hide them"
                                   : "staff hid them, but they are not marked so");
        }
        const auto ban = actions::standing(database_, ActionKind::ban, account_.id);
        if (account_.banned != ban.has_value()) {
            report(account_.banned ? "they are marked as banned, but staff did not ban them"
                                   : "staff banned them, but they are not marked so");
        } else if (account_.ban != (ban ? ban->ban : BanTerms{})) {
            report("the end or the cause of their ban is not what staff decided");
        }
    }

private:
    void report(std::string reason) { auditor_.problems.push_back({"player", to_hex(account_.id), std::move(reason)}); }

    /// Only a named leaderboard's tally is the operator's choice.
    Part& part_in(std::string_view id, std::int64_t stored_tally) {
        const auto board = parse_leaderboard(id);
        const bool is_named = !board || board->kind == LeaderboardKind::named;
        Part& part = parts_[std::string(id)];
        if (part.tally == Tally{}) part.tally = is_named ? static_cast<Tally>(stored_tally) : board->tally;
        return part;
    }

    void read_entries() {
        const auto backlog = backlogs::find(database_, account_.id);
        database_.run(
            "SELECT b.id, b.tally, e.board, e.score, -e.earliness AS achieved_ms, e.game, e.listed FROM entries e "
            "LEFT JOIN leaderboards b ON b.number = e.board WHERE e.player = $1",
            {account_.id}, [&](const Row& row) {
                Part& part = part_in(row.is_null("id") ? "no leaderboard" : row.bytes("id"), row.integer("tally"));
                part.entry = {row.integer("score"), row.integer("achieved_ms"), id_in(row, "game")};
                part.listed = row.integer("listed") != 0;
                part.awaits_listing = backlog && row.integer("board") > backlog->relist_after.value_or(INT64_MAX);
                part.awaits_change = backlog && account_.deleted;
            });
        if (!backlog || !backlog->retally_after) return;
        for (const shares::Retally& each : shares::retallies(database_, account_.id))
            part_in(each.board.id, static_cast<std::int64_t>(each.board.tally)).awaits_change = true;
    }

    void read_games() {
        database_.run(
            "SELECT b.id, b.tally, r.value, r.time_ms, r.game FROM past_results r "
            "JOIN leaderboards b ON b.number = r.board WHERE r.player = $1",
            {account_.id}, [&](const Row& row) {
                const std::string id(row.bytes("id"));
                if (!pruned_) return report("they have a result of deleted games on " + id + ", but none was deleted");
                Part& part = part_in(id, row.integer("tally"));
                part.has_past = true;
                part.add({row.integer("value"), row.integer("time_ms"), id_in(row, "game")});
            });
        database_.run(
            "SELECT s.verdict, s.score, s.stars, s.rating_change, s.leaderboards, g.ended_ms, g.id, g.voided, g.mode, "
            "g.level, b.tally FROM seats s JOIN games g ON g.number = s.game "
            "LEFT JOIN leaderboards b ON b.id = g.leaderboard WHERE s.player = $1 AND g.end_reason IS NOT NULL",
            {account_.id}, [&](const Row& row) { add_game(row); });
    }

    void add_game(const Row& row) {
        const bool won = row.integer("verdict") == static_cast<std::int64_t>(Verdict::won);
        // A void leaves progress alone.
        if (won && spec_of(row.as<Mode>("mode")).levels == LevelSource::campaign) {
            Wins& best = wins_[std::string(row.bytes("level"))];
            best = {std::max(best.score, row.integer("score")), std::max(best.stars, row.integer("stars"))};
        }
        if (row.integer("voided") != 0) return;
        for (const std::string& id : split_list(row.bytes("leaderboards"))) {
            Part& part = part_in(id, row.integer("tally"));
            const std::int64_t value =
                share_of(part.tally, row.as<Verdict>("verdict"), row.integer("score"), row.integer("rating_change"));
            part.add({value, row.integer("ended_ms"), id_in(row, "id")});
            ++part.kept_games;
        }
    }

    void check_ratings() {
        for (const Mode mode : rated_modes()) {
            const std::string whose = "their " + std::string(name_of_mode(mode)) + " rating ";
            Part& part = part_in(rating_leaderboard(mode).id, 0);
            const std::int64_t earned = rating_of(Skill{}).points + part.earned.value_or(0) +
                                        checked_resets(auditor_, account_.id, mode, !part.has_past);
            bool stored = false;
            database_.run(
                "SELECT rating, games FROM ratings WHERE player = $1 AND mode = $2",
                {account_.id, static_cast<std::int64_t>(mode)}, [&](const Row& row) {
                    stored = true;
                    const std::int64_t points = rating_of({from_millionths(row.integer("rating"))}).points;
                    const std::int64_t games = row.integer("games");
                    if (points != earned) {
                        report(whose + "is " + to_string(points) + ", but their games give " + to_string(earned));
                    } else if (part.has_past ? games <= part.kept_games : games != part.kept_games) {
                        report(whose + "rests on " + to_string(games) + " games, but they have " +
                               (part.has_past ? "more than " : "") + to_string(part.kept_games));
                    }
                });
            auditor_.totals.ratings += stored ? 1 : 0;
            if (!part.earned) continue;
            if (!stored) report(whose + "is missing, but their games give " + to_string(earned));
            // This brings it within the bounds, which a void may have left.
            part.earned = rating_of(after_rest({static_cast<double>(earned)}, {})).points;
        }
    }

    void check_entry(const std::string& id, const Part& part) {
        if (part.awaits_change) return;
        const std::string whose = "their entry on " + id + " ";
        const std::int64_t earned = part.earned.value_or(0);
        if (!part.entry) {
            if (part.earned) report(whose + "is missing, but their games give " + to_string(earned));
            return;
        }
        ++auditor_.totals.entries;
        auditor_.totals.entries_from_deleted_games += part.has_past ? 1 : 0;
        const std::string score = "is " + to_string(part.entry->value);
        if (!part.earned) return report(whose + score + ", but no game of theirs counts for it");
        if (part.entry->value != earned) return report(whose + score + ", but their games give " + to_string(earned));
        // Of the deleted games, only one is remembered by its id.
        if (!part.entry_has_source && !part.has_past) {
            return report(whose + "names game " + to_hex(part.entry->game) + " at " + to_string(part.entry->utc_ms) +
                          " ms, but no such game set it");
        }
        if (part.awaits_listing) return;
        const auto board = parse_leaderboard(id);
        if (part.listed == (board ? entries::is_listed(database_, *board, account_) : account_.listed())) return;
        report(whose + (part.listed ? "is listed, but they are banned or hidden, or were on trial"
                                    : "is not listed, but they are neither banned nor hidden"));
    }

    void check_progress() {
        std::map<std::string, std::optional<Wins>> stored;
        for (const auto& [level, best] : wins_) stored[level];
        database_.run(
            "SELECT level, best_score, stars FROM progress WHERE player = $1", {account_.id}, [&](const Row& row) {
                stored[std::string(row.bytes("level"))] = Wins{row.integer("best_score"), row.integer("stars")};
            });
        for (const auto& [level, progress] : stored) {
            const auto won = wins_.find(level);
            const Wins earned = won != wins_.end() ? won->second : Wins{};
            const bool could_be_older =
                pruned_ && progress && progress->score >= earned.score && progress->stars >= earned.stars;
            if (could_be_older || (won != wins_.end() && progress == earned)) continue;
            report("their progress on " + level + " is " + (progress ? progress->text() : "missing") +
                   ", but their games give " + (won != wins_.end() ? earned.text() : "no win"));
        }
    }

    Auditor& auditor_;
    Database& database_;
    Account account_;
    /// Whether retention has ever deleted anything.
    bool pruned_ = false;
    /// By the leaderboard's id, and by the level's.
    std::map<std::string, Part> parts_;
    std::map<std::string, Wins> wins_;
};

}  // namespace

void check_player(Auditor& auditor, const PlayerId& id) {
    if (auto account = players::find(auditor.database, id)) PlayerCheck(auditor, std::move(*account)).run();
    check_friends_and_challenges(auditor, id);
}

}  // namespace match3::server
