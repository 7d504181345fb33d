#include "shared_core/competitions/terms.hpp"

#include <algorithm>
#include <charconv>

#include "match3/v1/competitions.pb.h"

namespace match3 {
namespace {

using StoredAmounts = google::protobuf::Map<std::string, std::int32_t>;
using StoredPrizes = google::protobuf::RepeatedPtrField<v1::PrizeBracket>;

constexpr std::size_t max_competition_id_bytes = 100;

std::uint32_t unsigned_of(std::int64_t number) {
    return static_cast<std::uint32_t>(number);
}

void write_amounts(const Items& items, StoredAmounts& out) {
    for (const auto& [item, amount] : items) out[item] = static_cast<std::int32_t>(amount);
}

Items read_amounts(const StoredAmounts& stored) {
    Items items;
    for (const auto& each : stored) items[each.first] = each.second;
    return items;
}

void write_prizes(const std::vector<PrizeBracket>& prizes, StoredPrizes& out) {
    for (const PrizeBracket& prize : prizes) {
        v1::PrizeBracket& added = *out.Add();
        added.set_top(unsigned_of(prize.top));
        added.set_rating(unsigned_of(prize.rating));
        write_amounts(prize.gives, *added.mutable_gives());
    }
}

std::vector<PrizeBracket> read_prizes(const StoredPrizes& stored) {
    std::vector<PrizeBracket> prizes;
    for (const v1::PrizeBracket& each : stored)
        prizes.push_back({each.top(), each.rating(), read_amounts(each.gives())});
    return prizes;
}

}  // namespace

std::optional<CompetitionId> parse_competition_id(std::string_view text) {
    const std::size_t dot = text.rfind('.');
    if (dot == std::string_view::npos || text.size() > max_competition_id_bytes) return std::nullopt;
    CompetitionId id{std::string(text.substr(0, dot))};
    std::from_chars(text.data() + dot + 1, text.data() + text.size(), id.run);
    // Only one text names each, since it is also a key in the ledger.
    return id.run > 0 && id.text() == text ? std::optional(std::move(id)) : std::nullopt;
}

std::string series_name_key(const std::string& series) {
    return series + ".name";
}

std::string series_description_key(const std::string& series) {
    return series + ".description";
}

std::string tier_name_key(const std::string& series, std::int64_t tier) {
    return series + ".tier." + std::to_string(tier);
}

std::vector<std::pair<std::string, std::string>> texts_of(const CompetitionSeries& series) {
    std::vector<std::pair<std::string, std::string>> texts{
        {series_name_key(series.id), series.terms.name}, {series_description_key(series.id), series.terms.description}};
    std::int64_t number = 0;
    for (const LeagueTier& tier : series.terms.tiers) texts.emplace_back(tier_name_key(series.id, ++number), tier.name);
    return texts;
}

void write_competition_terms(const CompetitionTerms& terms, v1::CompetitionTerms& out) {
    out.set_kind(static_cast<v1::CompetitionKind>(terms.kind));
    out.set_name(terms.name);
    out.set_description(terms.description);
    out.set_tally(static_cast<v1::CompetitionTally>(terms.tally));
    out.set_ties(static_cast<v1::TieRule>(terms.ties));
    out.set_least_games(terms.least_games);
    write_prizes(terms.prizes, *out.mutable_prizes());
    if (terms.counts.empty()) out.set_mode(static_cast<v1::Mode>(terms.mode));
    if (terms.is_season()) return out.set_keep_percent(terms.keep_percent);

    for (const TryLevel& level : terms.levels) {
        v1::TryLevel& added = *out.add_levels();
        added.set_id(level.id);
        added.set_hash(level.hash);
    }
    for (const Mode mode : terms.counts) out.add_counts(static_cast<v1::Mode>(mode));
    write_amounts(terms.cost, *out.mutable_cost());
    out.set_tries(terms.tries);
    out.set_bought_help(terms.bought_help);
    out.set_grace_seconds(unsigned_of(terms.grace_seconds));
    out.set_group_size(terms.group_size);
    if (!terms.is_league()) out.set_skill(static_cast<v1::SkillMeasure>(terms.skill));
    for (const std::int64_t skill : terms.skill_bands) out.add_skill_bands(unsigned_of(skill));
    for (const LeagueTier& tier : terms.tiers) {
        v1::LeagueTier& added = *out.add_tiers();
        added.set_name(tier.name);
        write_prizes(tier.prizes, *added.mutable_prizes());
    }
    out.set_promote(terms.promote);
    out.set_relegate(terms.relegate);
}

std::string encode_competition_terms(const CompetitionTerms& terms) {
    v1::CompetitionTerms stored;
    write_competition_terms(terms, stored);
    return stored.SerializeAsString();
}

std::optional<CompetitionTerms> decode_competition_terms(std::string_view bytes) {
    v1::CompetitionTerms stored;
    if (!stored.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return std::nullopt;
    const auto within = [](std::uint32_t number, int most) {
        return static_cast<int>(std::min<std::int64_t>(number, most));
    };
    CompetitionTerms terms{.kind = static_cast<CompetitionKind>(stored.kind()),
                           .name = stored.name(),
                           .description = stored.description(),
                           .tally = static_cast<CompetitionTally>(stored.tally()),
                           .mode = static_cast<Mode>(stored.mode()),
                           .cost = read_amounts(stored.cost()),
                           .tries = within(stored.tries(), max_competition_games),
                           .bought_help = stored.bought_help(),
                           .grace_seconds = stored.grace_seconds(),
                           .group_size = within(stored.group_size(), max_group_size),
                           .skill = static_cast<SkillMeasure>(stored.skill()),
                           .skill_bands = {stored.skill_bands().begin(), stored.skill_bands().end()},
                           .ties = static_cast<TieRule>(stored.ties()),
                           .prizes = read_prizes(stored.prizes()),
                           .promote = within(stored.promote(), max_group_size),
                           .relegate = within(stored.relegate(), max_group_size),
                           .keep_percent = within(stored.keep_percent(), 100),
                           .least_games = within(stored.least_games(), max_competition_games)};
    for (const v1::TryLevel& level : stored.levels()) terms.levels.push_back({level.id(), level.hash()});
    for (const int mode : stored.counts()) terms.counts.push_back(static_cast<Mode>(mode));
    for (const v1::LeagueTier& tier : stored.tiers()) terms.tiers.push_back({tier.name(), read_prizes(tier.prizes())});
    const bool is_sound = terms.is_season() || (terms.group_size > 0 && terms.is_league() != terms.tiers.empty());
    return is_sound ? std::optional(std::move(terms)) : std::nullopt;
}

}  // namespace match3
