#include "server/services/competitions/entering.hpp"

#include "match3/replay/replay.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/services/accounts.hpp"
#include "server/services/payments.hpp"
#include "server/store/competition_entries.hpp"
#include "server/store/competitions.hpp"
#include "server/store/listings.hpp"
#include "server/store/progress.hpp"
#include "server/store/ratings.hpp"
#include "server/store/tries.hpp"

namespace match3::server {
namespace {

v1::Error competition_has_ended() {
    return make_error(v1::ERROR_CODE_STALE, "the competition has ended");
}

v1::Error not_allowed_to_compete(std::string_view cause) {
    return make_error(v1::ERROR_CODE_NOT_ALLOWED, cause);
}

/// If it is open, it stays so until the transaction ends, and its payout then sees what this one has written.
bool hold_open(Database& db, const Competition& competition, std::int64_t utc_ms) {
    return competition.is_open_at(utc_ms) && competitions::hold_stage(db, competition.number, CompetitionStage::open);
}

std::optional<std::int64_t> band_to_join(Database& db, const PlayerId& player, const Competition& competition,
                                         std::int64_t utc_ms) {
    const CompetitionTerms& terms = competition.terms;
    if (terms.is_league()) return tier_to_join(db, player, competition);
    if (terms.skill == SkillMeasure::stars) return band_for(terms, progress::totals(db, player).stars);
    const Mode mode = terms.skill == SkillMeasure::race ? Mode::race : Mode::duel;
    return band_for(terms, rating_of(ratings::of(db, player, mode, utc_ms).skill).points);
}

Result<Catalog::Entry, v1::Error> stored_try_level(Database& db, const TryLevel& named) {
    std::string bytes = tries::level_bytes(db, named);
    const auto level = decode_level(bytes);
    if (!level) return make_error(v1::ERROR_CODE_BAD_LEVEL, "the competition's level " + named.id + " is damaged");
    const Hash hash = sha256({bytes});
    return Catalog::Entry{.id = named.id,
                          .stored = std::make_shared<StoredLevel>(StoredLevel{*level, std::move(bytes), hash})};
}

}  // namespace

std::optional<std::int64_t> tier_to_join(Database& db, const PlayerId& player, const Competition& league) {
    const auto last = competition_entries::latest_in(db, player, league.id.series);
    if (!last) return 1;
    if (!last->settled) return std::nullopt;
    return std::clamp<std::int64_t>(last->band + last->placing.move, 1, std::ssize(league.terms.tiers));
}

std::optional<v1::Error> join_competition(Database& db, const Catalog& catalog, const Account& player,
                                          const CompetitionId& id, std::int64_t utc_ms) {
    const auto competition = competitions::find(db, id);
    if (!competition) return no_such("competition");
    const CompetitionTerms& terms = competition->terms;
    if (terms.is_season()) return not_allowed_to_compete("a season needs no joining, since every rated game counts");
    bool has_joined = false;
    bool may_rank = false;
    bool is_open = false;
    std::optional<std::int64_t> band;
    together(db,
             {[&] { has_joined = competition_entries::of(db, player.id, competition->number).has_value(); },
              [&] { may_rank = ranks(db, player); }, [&] { band = band_to_join(db, player.id, *competition, utc_ms); },
              [&] { is_open = hold_open(db, *competition, utc_ms); }});
    if (has_joined) return std::nullopt;
    if (!is_open) return competition_has_ended();
    if (!may_rank) return not_allowed_to_compete("on this server, a guest has to sign in before competing");
    if (!band)
        return not_allowed_to_compete("the player's tier is not known until their last league has been paid out");
    if (auto error = charge(db, catalog, player.id, {LedgerCause::entry, id.text(), id.series}, terms.cost, utc_ms))
        return error;
    if (terms.cost.empty()) begin_wallet(db, catalog, player.id, utc_ms);
    competition_entries::join(db, competition->number, player.id, *band);
    if (!terms.counts.empty()) competition_entries::compete_until(db, player.id, competition->times.ends_ms);
    return std::nullopt;
}

Result<PlannedTry, CreateError> plan_try(Database& db, const GameRequest& request, std::int64_t utc_ms) {
    const PlayerId& player = request.seats[0].player;
    const auto id = parse_competition_id(request.competition);
    const auto competition = id ? competitions::find(db, *id) : std::nullopt;
    if (!competition) return CreateError{no_such("competition")};
    const CompetitionTerms& terms = competition->terms;
    if (terms.levels.empty())
        return CreateError{malformed("the competition has no levels, since ordinary games count")};
    if (request.mode != terms.mode) return CreateError{malformed("mode must be the competition's own")};
    if (!request.level.empty()) return CreateError{no_choice_of_level()};

    std::optional<CompetitionEntry> entry;
    bool is_open = false;
    together(db, {[&] { entry = competition_entries::of(db, player, competition->number); },
                  [&] { is_open = hold_open(db, *competition, utc_ms); }});
    const tries::Usage usage = entry ? tries::usage(db, entry->number) : tries::Usage();
    // Or a player could look at the boards of several, and play the best.
    if (usage.unfinished) {
        return CreateError{make_error(v1::ERROR_CODE_BUSY, "a try is unfinished"), player,
                           listings::find(db, *usage.unfinished)};
    }
    if (!is_open) return CreateError{competition_has_ended()};
    if (!entry) return CreateError{not_allowed_to_compete("the player has not joined the competition")};
    if (usage.used >= terms.most_games()) return CreateError{not_allowed_to_compete("the player has no tries left")};
    const auto level = stored_try_level(db, terms.levels[usage.used % std::ssize(terms.levels)]);
    if (!level) return CreateError{level.error()};
    return PlannedTry{*level, terms.bought_help};
}

void begin_try(Database& db, const GameRequest& request, GameNumber game) {
    tries::add(db, game, request.seats[0].player, parse_competition_id(request.competition).value());
    tries::mark_game(db, game, request.competition);
}

void enter_ordinary_game(Database& db, const Account& player, const Opening& opening, GameNumber game,
                         std::int64_t utc_ms) {
    if (utc_ms >= player.competes_until_ms) return;
    // Or winning the first level again and again would be the best way to the top.
    const bool once = spec_of(opening.mode).levels == LevelSource::campaign;
    together_for(db, competitions::under_way(db), [&](const Competition& competition) {
        const CompetitionTerms& terms = competition.terms;
        if (std::ranges::count(terms.counts, opening.mode) == 0) return;
        std::optional<CompetitionEntry> entry;
        bool is_open = false;
        together(db, {[&] { entry = competition_entries::of(db, player.id, competition.number); },
                      [&] { is_open = hold_open(db, competition, utc_ms); }});
        if (!is_open || !entry || tries::usage(db, entry->number).used >= terms.most_games()) return;
        tries::add(db, game, *entry, once ? std::string_view(opening.level_id) : "");
        tries::mark_game(db, game, {});
    });
}

}  // namespace match3::server
