#include "server/services/game_factory.hpp"

#include <algorithm>

#include "match3/game_folder/experiments.hpp"
#include "match3/level_file/level_check.hpp"
#include "server/db/together.hpp"
#include "server/messages/capabilities.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/services/accounts.hpp"
#include "server/services/campaign.hpp"
#include "server/services/competitions/entering.hpp"
#include "server/services/daily_level.hpp"
#include "server/services/experiments.hpp"
#include "server/services/keys.hpp"
#include "server/services/new_stakes.hpp"
#include "server/store/blocks.hpp"
#include "server/store/daily.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/listings.hpp"
#include "server/store/notices.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/seats.hpp"

namespace match3::server {
namespace {

/// The bot's account is made when it is first needed.
std::vector<Account> lock_players(Database& db, const std::vector<PlayerId>& ids, std::int64_t utc_ms) {
    if (ids.size() > 1) players::lock(db, ids);
    std::vector<Account> accounts = find_accounts(db, ids);
    for (Account& account : accounts) {
        if (account.id != bot_id || account.bot) continue;
        account = {.id = bot_id, .created_ms = utc_ms, .bot = true};
        players::add(db, account);
    }
    return accounts;
}

/// Returns false if the player has had it.
bool take_daily_try(Database& db, const Account& player, GameNumber game, std::int64_t utc_ms) {
    if (daily::ranked_try(db, player.id, utc_ms)) return false;
    daily::set_ranked_try(db, player, game, utc_ms);
    return true;
}

/// Makes the named leaderboard if it is new. Returns why no game can be made for it now, if none can.
std::optional<v1::Error> open_leaderboard(Database& db, std::string_view id, std::int64_t utc_ms) {
    if (auto error = check_named_id(id)) return error;
    auto board = leaderboards::find(db, id);
    if (!board) {
        // Another node may be making it, with settings.
        leaderboards::add(db, id);
        board = leaderboards::find(db, id);
    }
    if (!board || (board->spans(utc_ms) && !board->final)) return std::nullopt;
    return make_error(v1::ERROR_CODE_NOT_ALLOWED,
                      utc_ms < board->starts_ms ? "the leaderboard has not started" : "the leaderboard has ended");
}

}  // namespace

GameFactory::GameFactory(World& world, const Limits& limits, Catalog catalog, Epoch owner, GameRequest request)
    : limits_(limits),
      catalog_(levels_for(std::move(catalog), request)),
      owner_(owner),
      request_(std::move(request)),
      spec_(spec_of(request_.mode)),
      utc_ms_(world.utc_ms()),
      opening_{.game = world.random<16>(),
               .mode = request_.mode,
               .secret = world.random<32>(),
               .terms = spec_.terms(limits.modes)} {
    for (const GameRequest::Entrant& seat : request_.seats) opening_.players.push_back(seat.player);
    opening_.terms.takes_grants = request_.takes_grants;
    if (!request_.order) return;
    opening_.terms.boosters = request_.order->boosters;
    opening_.terms.continue_seconds = request_.order->continue_seconds;
}

// NOLINTNEXTLINE(misc-no-recursion)
Creation GameFactory::operator()(Database& db) const {
    // Their locks come first, in case another node is at an earlier try of this request.
    const Accounts accounts = lock_players(db, opening_.players, utc_ms_);
    if (auto earlier = find_earlier(db)) return *earlier;
    const bool is_try = !request_.competition.empty();
    if (!request_.order && !limits_.client_modes.contains(request_.mode)) return CreateError{starts_switched_off()};
    if (request_.order &&
        std::any_of(accounts.begin(), accounts.end(), [](const Account& each) { return each.deleted || each.bot; })) {
        return CreateError{no_such("player")};
    }
    const auto planned = is_try ? plan_try(db, request_, utc_ms_) : PlannedTry();
    if (!planned) return planned.error();
    if (planned->bought_help && !request_.bought_help) {
        GameFactory with_help = *this;
        with_help.request_.bought_help = true;
        return with_help(db);
    }
    const auto level = is_try ? planned->level : choose_level(db);
    if (!level) return CreateError{level.error()};
    NewStakes stakes(catalog_, request_, *level);
    std::optional<CreateError> refusal;
    together(db, {[&] { refusal = check(db, accounts, *level->stored->level); }, [&] { stakes.read(db, utc_ms_); }});
    if (refusal) return *refusal;
    if (auto error = stakes.check_cost()) return CreateError{*error, accounts[0].id};
    join_with_game(db, catalog_, request_, level->id, utc_ms_);
    stakes.take_cost(db, opening_.game);
    return store(db, accounts, *level, stakes.added_to(opening_.terms), stakes.bytes());
}

GameFactory GameFactory::like(Catalog::Entry level, std::uint32_t seconds) const {
    GameFactory other = *this;
    other.given_level_ = std::move(level);
    other.opening_.terms.seconds = seconds;
    return other;
}

std::optional<CreateError> GameFactory::find_earlier(Database& db) const {
    const v1::Error conflict = make_error(v1::ERROR_CODE_CONFLICT, "another request has used this requestKey");
    if (const auto earlier = request_.order ? games::find_order(db, request_.order->key) : std::nullopt) {
        const auto& [game, hash] = *earlier;
        return CreateError{conflict, {}, hash == request_.order->hash ? listings::find(db, game) : std::nullopt};
    }
    const auto games = together_for(db, request_.seats, [&](const GameRequest::Entrant& seat) {
        return seat.key.empty() ? std::nullopt : seats::find_request(db, seat.player, seat.key);
    });
    for (std::size_t seat = 0; seat < games.size(); ++seat) {
        if (const auto& game = games[seat])
            return CreateError{conflict, request_.seats[seat].player, listings::find(db, *game)};
    }
    return std::nullopt;
}

Result<Catalog::Entry, v1::Error> GameFactory::choose_level(Database& db) const {
    if (given_level_) return *given_level_;
    const bool named = !request_.level.empty();
    switch (spec_.levels) {
        case LevelSource::campaign: return choose_campaign_level(db);
        case LevelSource::daily:
            if (named) return no_choice_of_level();
            return daily_level(db, catalog_, opening_.secret, utc_ms_);
        case LevelSource::setting:
            if (!named) return configured_level(catalog_, limits_.modes, request_.mode);
            if (!request_.order) return no_choice_of_level();
            break;
        case LevelSource::any:
            if (named || request_.order) break;
            for (const Catalog::List* list : {&catalog_.practice(), &catalog_.campaign()}) {
                const auto can_be_shown = [&](const auto& entry) {
                    return !request_.capabilities ||
                           !check_capabilities(*entry->stored->level, *request_.capabilities, opening_);
                };
                const auto first = std::find_if(list->begin(), list->end(), can_be_shown);
                if (!list->empty()) return first != list->end() ? **first : *list->front();
            }
            break;
    }
    const Catalog::Entry* level = catalog_.find(request_.level);
    if (level != nullptr && (level->listed || request_.order)) return *level;
    return no_such("level");
}

Result<Catalog::Entry, v1::Error> GameFactory::choose_campaign_level(Database& db) const {
    const Catalog::List& campaign = catalog_.campaign();
    const Catalog::Entry* named = catalog_.find(request_.level);
    // For a backend, nothing is locked and no level is the next.
    const bool wants_next = request_.level.empty() && !request_.order && !campaign.empty();
    if (!wants_next && (named == nullptr || !named->place)) return no_such("level in the campaign");
    if (request_.order) return *named;
    const PlayerId& player = opening_.players[0];
    const auto progress =
        wants_next ? CampaignProgress(db, catalog_, player) : CampaignProgress(db, catalog_, player, *named->place);
    const std::size_t place = wants_next ? progress.first_not_won() : *named->place;
    if (progress.is_unlocked(place)) return *campaign[place];
    const auto needed = progress.stars_needed(place);
    if (!needed) return make_error(v1::ERROR_CODE_LEVEL_LOCKED, "win " + campaign[place - 1]->id + " first");
    v1::Error error =
        make_error(v1::ERROR_CODE_LEVEL_LOCKED, "the chapter's gate asks for " + std::to_string(*needed) +
                                                    " stars, and the player has " + std::to_string(progress.stars()));
    error.set_stars_needed(*needed);
    return error;
}

std::optional<CreateError> GameFactory::check_daily_try(Database& db, const Account& player) const {
    const auto stale = [](const std::string& cause) { return CreateError{make_error(v1::ERROR_CODE_STALE, cause)}; };
    const auto taken = daily::ranked_try(db, player.id, utc_ms_);
    const bool resumes = taken && taken->ended_ms == 0 && !taken->damaged;
    if (request_.daily) {
        if (request_.daily->day() != day_name(utc_ms_)) return stale("the day is " + day_name(utc_ms_));
        const bool ranked = taken ? resumes : ranks(db, player);
        if (request_.daily->ranked() != ranked)
            return stale(ranked ? "this try would be the ranked one" : "this try would be unranked");
    }
    if (resumes) return CreateError{make_error(v1::ERROR_CODE_BUSY, "the ranked try is unfinished"), player.id, taken};
    return std::nullopt;
}

std::optional<CreateError> GameFactory::check_blocks(Database& db) const {
    const std::vector<PlayerId>& ids = opening_.players;
    if (ids.size() == 1 || request_.order) return std::nullopt;
    const int count = request_.queued ? limits_.queue_blocks : max_blocks;
    const auto blocked = together_for(db, ids, [&](const PlayerId& id) { return blocks::latest(db, id, count); });
    const auto shuns = [&](std::size_t one, std::size_t other) {
        return std::ranges::count(blocked[one], ids[other]) != 0;
    };
    // In a room, whoever came later has to go.
    for (std::size_t later = 1; later < ids.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            if (shuns(earlier, later) || shuns(later, earlier)) return CreateError{kept_apart_error(), ids[later]};
        }
    }
    return std::nullopt;
}

std::optional<CreateError> GameFactory::check(Database& db, const Accounts& accounts, const Level& level) const {
    if (auto error = request_.capabilities ? check_capabilities(level, *request_.capabilities, opening_) : std::nullopt)
        return CreateError{*error};
    if (spec_.levels == LevelSource::daily && !request_.order) {
        if (auto error = check_daily_try(db, accounts[0])) return error;
    }
    if (request_.order && !request_.order->leaderboard.empty()) {
        if (auto error = open_leaderboard(db, request_.order->leaderboard, utc_ms_)) return CreateError{*error};
    }
    if (const auto fault = misfit(level, request_.mode, opening_.terms, static_cast<int>(accounts.size())))
        return CreateError{malformed(*fault)};
    const auto check_one = [&](const Account& account) {
        return account.bot ? std::nullopt : check_player(db, account, spec_.has_rivals(), limits_.unfinished_games);
    };
    std::vector<std::optional<v1::Error>> errors;
    std::optional<CreateError> apart;
    together(db, {[&] { errors = together_for(db, accounts, check_one); }, [&] { apart = check_blocks(db); }});
    for (std::size_t seat = 0; seat < errors.size(); ++seat) {
        if (const auto& error = errors[seat]) return CreateError{*error, accounts[seat].id};
    }
    return apart;
}

MadeGame GameFactory::store(Database& db, const Accounts& accounts, const Catalog::Entry& level, const Terms& terms,
                            const std::string& stakes) const {
    Opening opening = opening_;
    opening.terms = terms;
    opening.rules = rules_of(*level.stored->level, opening.terms);
    opening.level_id = level.id;
    opening.level_hash = level.stored->hash;
    opening.commitment = commitment_of(opening);
    games::Origin origin{owner_, utc_ms_, request_.watchable};
    if (const auto& order = request_.order)
        origin = {owner_, utc_ms_, request_.watchable, order->key, order->hash, order->reference, order->leaderboard};
    origin.stakes = stakes;
    games::add_level(db, opening.level_hash, level.stored->bytes);
    GameNumber number = 0;
    std::vector<bool> ranked;
    std::vector<Skill> skills;
    const auto skill_of = [&](const Account& each) { return ratings::of(db, each.id, request_.mode, utc_ms_).skill; };
    together(db, {[&] { number = games::add(db, opening, origin); },
                  [&] { ranked = together_for(db, accounts, [&](const Account& each) { return ranks(db, each); }); },
                  [&] {
                      if (request_.rated) skills = together_for(db, accounts, skill_of);
                  }});
    if (!origin.leaderboard.empty()) leaderboards::note_game(db, origin.leaderboard);
    note_first_try(db, catalog_, request_, level.id, number, utc_ms_);

    // A score on another level cannot be compared with the mode's others, where a win is a win on any.
    const bool comparable = spec_.levels != LevelSource::setting || spec_.rated ||
                            level.id == catalog_.mode_level(request_.mode, limits_.modes);
    for (std::size_t seat = 0; seat < accounts.size(); ++seat) {
        Account account = accounts[seat];
        if (request_.order) {
            vouch_for(db, account);
            if (spec_.has_rivals()) notices::post(db, {NoticeKind::invited, account.id});
        }
        ranked[seat] = comparable && !given_level_ && request_.competition.empty() && ranked[seat] &&
                       (spec_.levels != LevelSource::daily || take_daily_try(db, account, number, utc_ms_));
    }
    const bool rated = request_.rated && ranked == std::vector{true, true};
    // One arm may have an easier level than another.
    const bool is_under_test = spec_.levels == LevelSource::campaign &&
                               std::ranges::count(experiments_of(catalog_.game()), level.id, &Experiment::level) != 0;
    for (Seat seat = 0; seat < std::ssize(accounts); ++seat) {
        const auto& [player, key] = request_.seats[seat];
        const auto skill = rated ? std::optional(skills[seat]) : std::nullopt;
        seats::add(db, number, seat, {player, key, ranked[seat], skill});
        // A game with a friend or the bot is too easily won.
        if (ranked[seat] && !request_.order && !is_under_test && (rated || !spec_.has_rivals()))
            enter_ordinary_game(db, accounts[seat], opening, number, utc_ms_);
    }
    if (!request_.competition.empty()) begin_try(db, request_, number);
    if (limits_.feed_starts) feed::add(db, {EventKind::game_started, utc_ms_, number});
    return {number, std::move(opening), level.stored, spec_.has_rivals() ? listings::find(db, number) : std::nullopt,
            stakes};
}

std::optional<v1::Error> check_key(std::string_view request_key) {
    constexpr std::size_t min_key_length = 16;
    if (!is_request_key(request_key, min_key_length)) {
        return malformed("requestKey must be 16 to 64 letters, digits, - or _");
    }
    return std::nullopt;
}

std::optional<v1::Error> check_key_and_mode(std::string_view request_key, v1::Mode mode) {
    if (auto error = check_key(request_key)) return error;
    if (mode == v1::MODE_UNSPECIFIED || !v1::Mode_IsValid(mode)) {
        return malformed("mode must be one of the schema's, such as MODE_SOLO");
    }
    return std::nullopt;
}

std::optional<v1::Error> check_player(Database& db, const Account& account, bool with_rivals, int max_unfinished) {
    const auto about_them = [&](v1::ErrorCode code, const std::string& message) {
        v1::Error error = make_error(code, message);
        error.set_player_id(to_hex(account.id));
        return error;
    };
    if (account.deleted) return about_them(v1::ERROR_CODE_UNAUTHENTICATED, "the account has been deleted");
    if (account.banned) return banned_error(account.id, account.ban);
    const std::vector<GameListing> unfinished = listings::unfinished(db, account.id);
    for (const GameListing& game : unfinished) {
        // Joining a second would forfeit the first.
        if (!with_rivals || !spec_of(game.mode).has_rivals()) continue;
        v1::Error error = about_them(v1::ERROR_CODE_BUSY, "the player's unfinished race or duel has to end first");
        error.set_game_id(to_hex(game.id));
        return error;
    }
    if (std::ssize(unfinished) < max_unfinished) return std::nullopt;
    return about_them(v1::ERROR_CODE_TOO_MANY_GAMES,
                      "a player may have " + std::to_string(max_unfinished) + " unfinished games; end one first");
}

std::optional<v1::Error> check_named_id(std::string_view id) {
    if (id.starts_with("named.") && parse_leaderboard(id)) return std::nullopt;
    return malformed("a leaderboard of your own has the id named.NAME, with 1 to 64 letters, digits, - or _");
}

Result<Catalog::Entry, v1::Error> configured_level(const Catalog& catalog, const ModeSettings& settings, Mode mode) {
    const ModeSpec& spec = spec_of(mode);
    const std::string& id = catalog.mode_level(mode, settings);
    const Catalog::Entry* entry = catalog.find(id);
    const auto fault = entry != nullptr ? misfit(*entry->stored->level, mode, spec.terms(settings), seats_in(mode))
                                        : "there is no such level";
    if (fault) return make_error(v1::ERROR_CODE_BAD_LEVEL, mode_level_refusal(mode, id, *fault));
    return *entry;
}

v1::Error starts_switched_off() {
    return make_error(v1::ERROR_CODE_SWITCHED_OFF,
                      "on this server, only the operator's backend starts games in this mode");
}

v1::Error no_choice_of_level() {
    return malformed("level must be empty, since this mode has its own");
}

}  // namespace match3::server
