#pragma once

// Tournaments, leagues and seasons. A table of game.toml is a *series*, and each of its runs is one *competition*.

#include <optional>
#include <string>
#include <vector>

#include "match3/model/items.hpp"
#include "match3/rules/terms.hpp"
#include "shared_core/competitions/schedule.hpp"

namespace match3 {

namespace v1 {
class CompetitionTerms;
}

/// A player's list has them all.
inline constexpr std::size_t max_series = 50;
/// A group is shown on one screen, and paid in one commit.
inline constexpr int max_group_size = 200;
/// Of one player in one competition. Each game's end adds them all up.
inline constexpr int max_competition_games = 2'000;

// These four are numbered as in the schema.
enum class CompetitionKind : std::uint8_t { tournament = 1, league, season };
enum class CompetitionTally : std::uint8_t { best_score = 1, total_score, wins, stars, rating };
enum class TieRule : std::uint8_t { earlier = 1, same, split };
enum class SkillMeasure : std::uint8_t { stars = 1, race, duel };

/// A player wins the first of a list that they qualify for.
struct PrizeBracket {
    /// One of these two is 0: the lowest place that wins it, or in a season the lowest rating.
    std::int64_t top = 0;
    std::int64_t rating = 0;
    Items gives;
};

struct LeagueTier {
    std::string name;
    std::vector<PrizeBracket> prizes;
};

struct TryLevel {
    std::string id;
    /// Of its bytes when the competition opened. Empty until then.
    std::string hash;
};

/// All that decides a competition. It keeps those that it opened with.
struct CompetitionTerms {
    CompetitionKind kind{};
    std::string name;
    std::string description;
    CompetitionTally tally = CompetitionTally::best_score;

    /// That of its tries, or of the rating that a season is for.
    Mode mode = Mode::solo;
    /// Tries go through them in turn. With none, a player's ordinary games in the modes of `counts` are their tries.
    std::vector<TryLevel> levels;
    std::vector<Mode> counts;
    Items cost;
    /// 0: only `max_competition_games` limits them.
    int tries = 0;
    bool bought_help = false;
    /// How long after the end a game in play may still finish and count.
    std::int64_t grace_seconds = 600;

    int group_size = 50;
    SkillMeasure skill = SkillMeasure::stars;
    /// Each begins a band of skill. Only players of one band share a tournament's group.
    std::vector<std::int64_t> skill_bands;
    TieRule ties = TieRule::earlier;
    /// A league has its own in each tier.
    std::vector<PrizeBracket> prizes;

    /// A league's, from the lowest. They take the place of the bands.
    std::vector<LeagueTier> tiers;
    /// How many of a full group go up, and down.
    int promote = 0;
    int relegate = 0;

    /// How much of its distance from a newcomer's a rating keeps at a season's end.
    int keep_percent = 50;
    /// With fewer, a player gets no place.
    int least_games = 1;

    [[nodiscard]] bool is_league() const { return kind == CompetitionKind::league; }
    [[nodiscard]] bool is_season() const { return kind == CompetitionKind::season; }
    [[nodiscard]] int most_games() const { return tries != 0 ? tries : max_competition_games; }
};

struct CompetitionSeries {
    /// As "tournament.weekend-cup".
    std::string id;
    Schedule schedule;
    CompetitionTerms terms;
    /// Where game.toml names its levels.
    int levels_line = 0;
};

/// "tournament.weekend-cup.3".
struct CompetitionId {
    std::string series;
    /// From 1.
    std::int64_t run = 0;

    [[nodiscard]] std::string text() const { return series + "." + std::to_string(run); }
};
[[nodiscard]] std::optional<CompetitionId> parse_competition_id(std::string_view text);

// The keys of a series' texts in a translation.
[[nodiscard]] std::string series_name_key(const std::string& series);
[[nodiscard]] std::string series_description_key(const std::string& series);
[[nodiscard]] std::string tier_name_key(const std::string& series, std::int64_t tier);
/// Each of those keys, with the text that game.toml has for it.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> texts_of(const CompetitionSeries& series);

void write_competition_terms(const CompetitionTerms& terms, v1::CompetitionTerms& out);
[[nodiscard]] std::string encode_competition_terms(const CompetitionTerms& terms);
/// Nothing for bytes that are damaged, or that hold terms which game.toml could not.
[[nodiscard]] std::optional<CompetitionTerms> decode_competition_terms(std::string_view bytes);

}  // namespace match3
