#include "server/audit/competition_checks.hpp"

#include "match3/replay/replay.hpp"
#include "server/domain/results.hpp"
#include "server/domain/wallet.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/competitions.hpp"
#include "server/store/games.hpp"

namespace match3::server {
namespace {

std::string describe_amounts(const Items& items) {
    std::string text;
    for (const auto& [item, amount] : items) text += (text.empty() ? "" : ", ") + std::to_string(amount) + " " + item;
    return text.empty() ? "nothing" : text;
}

Items without_zeros(Items items) {
    std::erase_if(items, [](const auto& each) { return each.second == 0; });
    return items;
}

/// What the ledger has for one competition.
struct Booked {
    Items charged;
    Items returned;
    Items won;
};

class EntriesCheck {
public:
    EntriesCheck(Auditor& auditor, const PlayerId& player)
        : auditor_(auditor), database_(auditor.database), player_(player) {}

    void run() {
        read_ledger();
        for (const CompetitionEntry& entry : competition_entries::before(database_, player_, INT64_MAX, INT32_MAX)) {
            const auto competition = competitions::find(database_, entry.competition);
            if (!competition) continue;
            ++auditor_.totals.competition_entries;
            id_ = competition->id.text();
            if (competition->terms.is_season()) {
                check_season_entry(*competition, entry);
            } else if (!competition->pruned) {
                check_score(*competition, entry);
            }
            check_booked(*competition, entry, booked_[id_]);
            booked_.erase(id_);
        }
        for (const auto& [id, unexplained] : booked_) {
            id_ = id;
            report("is missing, but their ledger has a cost or a prize for it");
        }
    }

private:
    void report(const std::string& reason) {
        auditor_.problems.push_back({"player", to_hex(player_), "their entry in " + id_ + " " + reason});
    }

    void read_ledger() {
        database_.run("SELECT key, cause, item, amount FROM ledger WHERE player = $1 AND cause BETWEEN $2 AND $3",
                      {player_, LedgerCause::entry, LedgerCause::prize_corrected}, [&](const Row& row) {
                          const std::string key = row.text("key");
                          Booked& booked = booked_[key.substr(0, key.find('/'))];
                          const auto cause = row.as<LedgerCause>("cause");
                          Items& sum = cause == LedgerCause::entry            ? booked.charged
                                       : cause == LedgerCause::entry_returned ? booked.returned
                                                                              : booked.won;
                          sum[row.text("item")] +=
                              std::clamp<std::int64_t>(row.integer("amount"), INT32_MIN, INT32_MAX);
                      });
    }

    void check_booked(const Competition& competition, const CompetitionEntry& entry, const Booked& booked) {
        const Items charged = without_zeros(scaled(booked.charged, -1));
        Items cost = competition.terms.cost;
        // A spell has made it free.
        std::erase_if(cost, [&](const auto& each) {
            return booked.charged.contains(each.first) && !charged.contains(each.first);
        });
        if (charged != without_zeros(cost))
            report("costs " + describe_amounts(cost) + ", but they were charged " + describe_amounts(charged));
        const Items owed = competition.is_cancelled() && entry.settled ? charged : Items();
        if (without_zeros(booked.returned) != owed)
            report("is owed " + describe_amounts(owed) + ", but they got back " + describe_amounts(booked.returned));
        if (without_zeros(booked.won) != without_zeros(entry.paid()))
            report("has won " + describe_amounts(entry.paid()) + ", but they were paid " +
                   describe_amounts(booked.won));
    }

    void check_season_entry(const Competition& season, const CompetitionEntry& entry) {
        const bool agrees = database_.any(
            "SELECT 1 FROM rating_resets WHERE player = $1 AND competition = $2 AND rating = $3 AND games = $4",
            {player_, season.number, entry.current.score, entry.current.games});
        if (!agrees) report("does not have the rating and the games that the season's end found");
        if (entry.place_at_payout == 0 && entry.at_payout.listed && entry.at_payout.score > 0)
            report("was given no place");
    }

    /// Gives what the try adds, if it counts.
    std::optional<TalliedGame> check_try(const Competition& competition, const Row& row) {
        const CompetitionTerms& terms = competition.terms;
        const TalliedGame stored{std::clamp<std::int64_t>(row.integer("value"), 0, max_score), row.integer("ended_ms"),
                                 row.text("once_for")};
        const bool counts = row.integer("state") == 1;
        // Retention may have deleted the game.
        if (!row.is_null("id")) {
            const std::string which = "has game " + to_hex(id_in(row, "id"));
            const bool won = row.as<Verdict>("verdict") == Verdict::won;
            if ((row.integer("state") != 0) != !row.is_null("end_reason")) {
                report(which + (row.is_null("end_reason") ? ", which has not finished" : " as unfinished"));
            } else if (counts &&
                       (stored.value != game_value(terms.tally, won, row.integer("score"), row.integer("stars")) ||
                        stored.ended_ms != row.integer("game_ended_ms"))) {
                report(which + " with another result than the game's");
            } else if (counts && row.flag("voided") != row.flag("game_voided")) {
                report(which + (row.flag("voided") ? " as void, which it is not" : ", which is void"));
            }
            if (counts && !terms.bought_help) to_look_into_.push_back(row.integer("game"));
        }
        return counts && !row.flag("voided") ? std::optional(stored) : std::nullopt;
    }

    void check_score(const Competition& competition, const CompetitionEntry& entry) {
        std::vector<TalliedGame> games;
        database_.run(
            "SELECT t.game, t.state, t.value, t.ended_ms, t.once_for, t.voided, g.id, g.end_reason, "
            "g.ended_ms AS game_ended_ms, g.voided AS game_voided, s.verdict, s.score, s.stars FROM tries t "
            "LEFT JOIN games g ON g.number = t.game LEFT JOIN seats s ON s.game = t.game AND s.player = $2 "
            "WHERE t.entry = $1 ORDER BY t.game",
            {entry.number, player_}, [&](const Row& row) {
                if (auto game = check_try(competition, row)) games.push_back(std::move(*game));
            });
        for (const GameNumber game : std::exchange(to_look_into_, {})) check_help(game);
        const EntryScore due = add_up(competition.terms.tally, std::move(games));
        if (due == entry.current) return;
        report("has " + std::to_string(entry.current.score) + " from " + std::to_string(entry.current.games) +
               " games, but their games give " + std::to_string(due.score) + " from " + std::to_string(due.games) +
               (due.achieved_ms != entry.current.achieved_ms ? ", at another time" : ""));
    }

    /// A replay that cannot be read has been reported with its game.
    void check_help(GameNumber game) {
        const std::string replay = games::replay(database_, game);
        const auto parts = open_replay(replay);
        if (!parts) return;
        const auto record = decode_record(parts->record);
        if (record && had_help(record->opening, parts->record, record->level))
            report("counts game " + to_hex(record->opening.game) + ", which had help");
    }

    Auditor& auditor_;
    Database& database_;
    PlayerId player_;
    /// By the competition's id.
    std::map<std::string, Booked> booked_;
    /// Of the competition being checked.
    std::string id_;
    std::vector<GameNumber> to_look_into_;
};

}  // namespace

void check_competition_entries(Auditor& auditor, const PlayerId& player) {
    EntriesCheck(auditor, player).run();
}

std::int64_t checked_resets(Auditor& auditor, const PlayerId& player, Mode mode, bool all_games_kept) {
    Database& database = auditor.database;
    const std::int64_t newcomers = rating_of(Skill{}).points;
    const auto resets = database.all(
        "SELECT number, competition, rating, change, games FROM rating_resets WHERE player = $1 AND mode = $2 "
        "ORDER BY number",
        {player, mode}, [](const Row& row) {
            return RatingReset{row.integer("number"), row.integer("competition"), row.as<std::int32_t>("rating"),
                               row.as<std::int32_t>("change"), row.integer("games")};
        });
    if (resets.empty()) return 0;
    // By the number of the reset that came next: the sum of their changes, and their count.
    std::map<std::int64_t, std::pair<std::int64_t, std::int64_t>> played;
    database.run(
        "SELECT s.rating_resets, s.rating_change FROM seats s JOIN games g ON g.number = s.game "
        "WHERE s.player = $1 AND s.rating_change IS NOT NULL AND g.mode = $2 AND g.voided = 0",
        {player, mode}, [&](const Row& row) {
            auto& [points, count] = played[row.integer("rating_resets")];
            points += row.as<std::int32_t>("rating_change");
            ++count;
        });
    std::int64_t sum = 0;
    std::int64_t rating = newcomers;
    for (const RatingReset& reset : resets) {
        const auto season = competitions::find(database, reset.competition);
        const auto [points, count] = played[reset.number];
        rating += points;
        const auto report = [&](const std::string& reason) {
            auditor.problems.push_back({"player", to_hex(player), "the end of " + season->id.text() + " " + reason});
        };
        if (season && reset.change != reset_change(reset.rating, newcomers, season->terms.keep_percent)) {
            report("changed their rating of " + std::to_string(reset.rating) + " by " + std::to_string(reset.change) +
                   ", which is not what its terms say");
        } else if (season && all_games_kept && (reset.rating != rating || reset.games != count)) {
            report("found a rating of " + std::to_string(reset.rating) + " after " + std::to_string(reset.games) +
                   " games, but their games give " + std::to_string(rating) + " after " + std::to_string(count));
        }
        rating += reset.change;
        sum += reset.change;
    }
    return sum;
}

}  // namespace match3::server
