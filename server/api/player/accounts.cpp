#include "server/services/accounts.hpp"
#include "server/api/backlog_wait.hpp"
#include "server/api/competition_routes.hpp"
#include "server/api/leaderboard_pages.hpp"
#include "server/api/links.hpp"
#include "server/api/long_query.hpp"
#include "server/api/player/codes.hpp"
#include "server/api/player/handlers.hpp"
#include "server/api/player_arms.hpp"
#include "server/lobby/account_changes.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/messages/values.hpp"
#include "server/store/identities.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"
#include "server/store/tokens.hpp"

namespace match3::server::player_api {
namespace {

// 60 bits.
constexpr std::size_t code_length = 12;
// Time to fetch the other phone and type.
constexpr std::chrono::seconds code_lifetime = std::chrono::minutes(15);

// All of most players' games, and few enough not to hold up the queries behind it.
constexpr int games_per_export = 1'000;

Response show_sign_in(const PlayerId& player, const std::string& token) {
    v1::CreateGuestResponse guest;
    guest.set_player_id(to_hex(player));
    guest.set_token(token);
    return json(guest);
}

void write_me(Database& db, const Account& account, const std::vector<std::pair<Mode, PlayerSkill>>& skills,
              v1::Me& out) {
    write_person(account, *out.mutable_person());
    write_time(account.created_ms, *out.mutable_created());
    out.set_guest(account.studio_id.empty() && !identities::any(db, account.id));
    out.set_ranked(ranks(db, account));
    out.set_games_until_listed(static_cast<std::uint32_t>(account.trial_games));
    for (const auto& [mode, skill] : skills) write_mode_rating(mode, skill, *out.add_ratings());
}

Response show_me(Database& db, const Account& account, std::int64_t utc_ms) {
    v1::Me me;
    write_me(db, account, all_ratings(db, account.id, utc_ms), me);
    return json(me);
}

void write_games_counted(const std::pair<std::string, std::int64_t>& counted, v1::GamesCounted& out) {
    out.set_on(counted.first);
    out.set_games(static_cast<std::uint32_t>(counted.second));
}

void write_data(Database& db, const PlayerData& data, const Hash& token, const Catalog& catalog,
                v1::ExportResponse& out) {
    write_me(db, data.account, data.ratings, *out.mutable_me());
    out.set_studio_id(data.account.studio_id);
    write_sign_ins(data.ways_in, token, *out.mutable_sign_ins());
    out.set_banned(data.account.banned);
    *out.mutable_social() = *data.social;
    if (data.account.ban != BanTerms{}) write_ban(data.account.ban, *out.mutable_ban());
    for (const BlockedPlayer& blocked : data.blocks) write_block(blocked, *out.add_blocks());
    for (Report report : data.reports) {
        // Players do not see the game behind an entry.
        if (!report.leaderboard.empty()) report.game.reset();
        write_report(report, *out.add_reports());
    }
    out.mutable_cleared_names()->Add(data.cleared_names.begin(), data.cleared_names.end());
    for (const Participant& joined : data.experiments) write_participant(joined, *out.add_experiments());
    write_exported_competitions(data, out);
    write_items(data.items, *out.mutable_items());
    for (const LedgerEntry& entry : data.ledger) write_ledger_entry(entry, Audience::player, *out.add_ledger());
    out.set_no_shows(static_cast<std::uint32_t>(data.no_shows.count));
    for (const auto& counted : data.games_by_level) write_games_counted(counted, *out.add_games_by_level());
    for (const auto& counted : data.games_by_day) write_games_counted(counted, *out.add_games_by_day());
    for (const auto& [level, best] : data.progress) {
        v1::LevelWon& won = *out.add_progress();
        won.set_level(level);
        won.set_best_score(best.score);
        won.set_stars(best.stars);
        if (best.won_ms != 0) write_time(best.won_ms, *won.mutable_first_won());
    }
    const LeaderboardReader reader{Audience::player, data.account, catalog.for_player(data.account.id), data.utc_ms};
    for (const Heading& heading : data.leaderboards) write_heading(db, heading, reader, *out.add_leaderboards());
}

/// No request key has a space, so this is nobody's token.
Hash code_hash(const Keys& keys, std::string_view typed) {
    return token_hash(keys.token_for("code " + plain_code(typed)));
}

}  // namespace

v1::Error bad_secret_key() {
    return malformed("requestKey must be 32 to 64 letters, digits, - or _");
}

Answer create_guest(const Call& call, const v1::CreateGuestRequest& asked) {
    const Services& services = call.services;
    if (!services.limits.guests) return make_error(v1::ERROR_CODE_SWITCHED_OFF, "this server takes no guests");
    const std::string key = asked.request_key().empty() ? to_hex(services.world.random<32>()) : asked.request_key();
    if (!is_request_key(key, min_secret_key_length)) return bad_secret_key();
    const std::string token = services.keys.token_for(key);
    const auto create = [token, device = kind_of_device(call.request), trial_games = services.limits.guest_trial_games,
                         id = services.world.random<16>()](Database& db, const Caller& caller) {
        db.hold(token);
        if (const auto earlier = players::find_by_token(db, token_hash(token), caller.utc_ms))
            return show_sign_in(earlier->id, token);
        players::add(db, {.id = id, .created_ms = caller.utc_ms, .trial_games = trial_games});
        tokens::add(db, id, token_hash(token), caller.utc_ms, 0, device);
        return show_sign_in(id, token);
    };
    return setting_cookie(call.request, token, Answer::commit(create));
}

Answer get_me(const Call& /*call*/) {
    return Answer::query([](Database& db, const Caller& caller) { return show_me(db, caller.account, caller.utc_ms); });
}

Answer set_name(const Call& call) {
    const auto name = read_name(call.request);
    if (!name) return name.error();
    const auto rename = [name = *name, catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        if (const auto error = check_name(db, catalog, caller.account, name)) return failure(*error);
        Account account = caller.account;
        account.name = name;
        rename_account(db, account.id, name);
        return show_me(db, account, caller.utc_ms);
    };
    return Answer::commit(rename).then(
        [&node = call.services.node](const Caller& caller) { node.account_changes().renamed(caller.account.id); });
}

Answer create_transfer_code(const Call& call) {
    const std::string code = make_code(call.services.world.random<code_length>());
    return Answer::commit([code, hash = code_hash(call.services.keys, code)](Database& db, const Caller& caller) {
        if (!may_add_ways_in(db, caller.account, caller.token)) return failure(backend_only_error());
        tokens::set_transfer_code(db, caller.account.id, hash,
                                  caller.utc_ms + std::chrono::milliseconds(code_lifetime).count());
        v1::CreateTransferCodeResponse made;
        made.set_code(code);
        made.set_expires_in_seconds(code_lifetime.count());
        return json(made);
    });
}

Answer redeem_transfer_code(const Call& call, const v1::RedeemTransferCodeRequest& asked) {
    if (!is_request_key(asked.request_key(), min_secret_key_length)) return bad_secret_key();
    const std::string token =
        call.services.keys.token_for("transfer " + asked.request_key() + " " + plain_code(asked.code()));
    const auto moved = std::make_shared<std::optional<PlayerId>>();
    const auto redeem = [token, moved, device = kind_of_device(call.request),
                         hash = code_hash(call.services.keys, asked.code())](Database& db, const Caller& caller) {
        // The code comes first, since that waits for an earlier try that another node is committing.
        const auto by_code = lock_account_by_code(db, hash, caller.utc_ms);
        const auto earlier = players::find_by_token(db, token_hash(token), caller.utc_ms);
        const auto& account = earlier ? earlier : by_code;
        if (!account) return failure(v1::ERROR_CODE_BAD_CODE, "the code is unknown, used or expired");
        if (account->banned) return failure(banned_error(account->id, account->ban));
        if (!earlier) {
            move_account(db, account->id, token_hash(token), device, caller.utc_ms);
            *moved = account->id;
        }
        return show_sign_in(account->id, token);
    };
    const auto expel = [&node = call.services.node, moved](const Caller&) {
        if (*moved) node.account_changes().expel(**moved, {Expulsion::Cause::moved});
    };
    return setting_cookie(call.request, token, Answer::commit(redeem).then(expel));
}

Answer export_data(const Call& call) {
    const auto before = read_page_start(call.parameters, "before");
    if (!before) return before.error();
    const auto gather = [before = *before, catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        const Account& me = caller.account;
        v1::ExportResponse data;
        if (!before) write_data(db, export_account(db, me, caller.utc_ms), caller.token, catalog, data);
        auto games = listings::before(db, me.id, before, games_per_export + 1, Audience::staff);
        if (games.size() > games_per_export) {
            games.pop_back();
            data.set_next(to_hex(games.back().id));
        }
        for (const GameListing& game : games) write_summary(game, me.id, *data.add_games());
        return json(data);
    };
    return long_query(call, gather).with_header("Content-Disposition", "attachment; filename=\"match3-data.json\"");
}

Answer end_token(const Call& call) {
    const auto player = std::make_shared<std::optional<PlayerId>>();
    const auto end = [player](Database& db, const Caller& caller) {
        *player = sign_out(db, caller.token);
        return nothing();
    };
    const auto expel = [&node = call.services.node, player](const Caller& caller) {
        if (*player) node.account_changes().expel(**player, {Expulsion::Cause::signed_out, caller.token});
    };
    return clearing_cookie(call.request, Answer::commit(end).then(expel));
}

Answer delete_me(const Call& call) {
    const auto erase = [](Database& db, const Caller& caller) {
        delete_account(db, caller.account.id, caller.utc_ms);
        return nothing();
    };
    const auto expel = [&node = call.services.node](const Caller& caller) {
        node.account_changes().expel(caller.account.id, {Expulsion::Cause::deleted});
    };
    const auto subject = [](const Caller& caller) { return caller.account.id; };
    return clearing_cookie(call.request, after_backlog(call.services, Answer::commit(erase).then(expel), subject));
}

}  // namespace match3::server::player_api
