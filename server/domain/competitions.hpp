#pragma once

// Tournaments, leagues and seasons as they are stored.

#include "match3/replay/record.hpp"
#include "shared_core/competitions/placing.hpp"

namespace match3::server {

// Both are numbered as in the schema, which says what each means.
enum class CompetitionStage : std::uint8_t {
    open = 1,
    closing,
    resetting,
    examining,
    paying,
    refunding,
    paid,
    cancelled,
    upcoming,
};
enum class PrizeState : std::uint8_t { none, paid, held, withheld };

struct Competition {
    /// 0 while it is upcoming.
    std::int64_t number = 0;
    CompetitionId id;
    CompetitionTerms terms;
    RunTimes times;
    CompetitionStage stage = CompetitionStage::upcoming;
    /// The feed's position by which all the games that count have ended.
    std::int64_t feed_mark = 0;
    /// Of a season: the last player whose rating has been reset, and how many players have been given a place.
    std::optional<PlayerId> reset_after;
    std::int64_t placed = 0;
    /// Only once it is over.
    std::int64_t entries = 0;
    /// Retention has deleted tries of it, so its scores can no longer be added up.
    bool pruned = false;

    [[nodiscard]] bool is_open_at(std::int64_t utc_ms) const {
        return stage == CompetitionStage::open && utc_ms < times.ends_ms;
    }
    [[nodiscard]] bool is_cancelled() const {
        return stage == CompetitionStage::refunding || stage == CompetitionStage::cancelled;
    }
    [[nodiscard]] bool is_over() const {
        return stage == CompetitionStage::paid || stage == CompetitionStage::cancelled;
    }
};

/// The latest run of a series.
struct LastRun {
    std::int64_t run = 0;
    RunTimes times;
    CompetitionStage stage{};
};

/// One player in one competition.
struct CompetitionEntry {
    std::int64_t number = 0;
    std::int64_t competition = 0;
    /// Nothing once the account has been deleted.
    std::optional<PlayerId> player;
    /// Of skill, or a league's tier, from 1. 0 in a season.
    std::int64_t band = 0;
    /// Counts the band's entries, from 0.
    std::int64_t arrival = 0;
    EntryScore current;

    /// The payout or the refund has reached it, and has filled in the next five.
    bool settled = false;
    /// These two never change.
    GroupLine at_payout;
    std::int64_t place_at_payout = 0;
    /// These two follow a later void and staff's decisions, and `changes` counts those.
    Placing placing;
    PrizeState prize_state = PrizeState::none;
    std::int64_t changes = 0;

    // Of the account, as it is now.
    std::string name;
    std::string studio_id;
    /// It is neither banned, hidden nor deleted.
    bool in_good_standing = false;
    bool on_trial = false;
    bool flagged = false;

    /// As it would be placed now.
    [[nodiscard]] GroupLine line(const CompetitionTerms& terms) const {
        // A season's standings are those of the rating's leaderboard, which leaves out new guests.
        return {current.games >= terms.least_games ? current.score : 0, current.achieved_ms,
                in_good_standing && !(on_trial && terms.is_season())};
    }
    /// What the player has got for it.
    [[nodiscard]] Items paid() const { return prize_state == PrizeState::paid ? placing.prize : Items(); }
};

struct EnteredCompetition {
    Competition competition;
    CompetitionEntry entry;
};

/// What a season's end did to one rating.
struct RatingReset {
    /// Counts the resets of that rating, from 0.
    std::int64_t number = 0;
    std::int64_t competition = 0;
    /// Before it, in whole points.
    std::int64_t rating = 0;
    std::int64_t change = 0;
    /// Since the reset before.
    std::int64_t games = 0;
};

}  // namespace match3::server
