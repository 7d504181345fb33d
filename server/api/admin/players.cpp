#include "server/store/players.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/api/backlog_wait.hpp"
#include "server/api/links.hpp"
#include "server/api/player/handlers.hpp"
#include "server/db/together.hpp"
#include "server/lobby/account_changes.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/services/accounts.hpp"
#include "server/store/identities.hpp"
#include "server/store/listings.hpp"
#include "server/store/tokens.hpp"

namespace match3::server::admin_api {
namespace {

constexpr std::size_t max_studio_id_bytes = 200;
constexpr std::uint32_t default_token_seconds = 24 * 3600;
constexpr std::uint32_t max_token_seconds = 365 * 24 * 3600;

bool is_studio_id(std::string_view text) {
    return !text.empty() && text.size() <= max_studio_id_bytes && is_plain_text(text);
}

v1::Error bad_studio_id() {
    return malformed("studioId must be 1 to 200 bytes of UTF-8, with no control characters");
}

Answer link_guest(const Call& call, const v1::FindOrCreatePlayerRequest& asked) {
    const auto keep = read_keep(asked.keep());
    if (!keep) return keep.error();
    const auto player = std::make_shared<PlayerId>();
    const auto link = [asked, player, keep = *keep](Database& db, const Caller& caller) {
        const auto linked =
            link_studio_id(db, {token_hash(asked.guest_token()), keep, caller.utc_ms}, asked.studio_id());
        // A 401 would say that the backend's own token is at fault.
        if (!linked && linked.error().cause == LinkRefusal::Cause::bad_token) return failure(no_such("guest"));
        if (!linked) return show_refusal(db, linked.error());
        *player = linked->account.id;
        return show_player(db, linked->account, caller.utc_ms);
    };
    return after_backlog(call.services, Answer::commit(link), [player](const Caller&) { return *player; });
}

}  // namespace

Response show_player(Database& db, const std::optional<Account>& account, std::int64_t utc_ms) {
    if (!account) return failure(no_such("player"));
    v1::Player player;
    write_player(db, *account, utc_ms, player);
    return json(player);
}

void write_player(Database& db, const Account& account, std::int64_t utc_ms, v1::Player& out) {
    out.set_player_id(to_hex(account.id));
    write_time(account.created_ms, *out.mutable_created());
    out.set_banned(account.banned);
    if (account.ban != BanTerms{}) write_ban(account.ban, *out.mutable_ban());
    out.set_hidden(account.hidden);
    out.set_test(account.test);
    out.set_studio_id(account.studio_id);
    for (const PlayerIdentity& identity : identities::of(db, account.id))
        write_identity(identity, *out.add_identities());
    out.set_name(account.name);
    out.set_deleted(account.deleted);
    out.set_games_until_listed(static_cast<std::uint32_t>(account.trial_games));
    out.set_bot(account.bot);
    for (const auto& [mode, skill] : all_ratings(db, account.id, utc_ms)) {
        if (skill.games != 0) write_mode_rating(mode, skill, *out.add_ratings());
    }
}

Answer find_or_create_player(const Call& call, const v1::FindOrCreatePlayerRequest& asked) {
    if (!is_studio_id(asked.studio_id())) return bad_studio_id();
    if (!asked.guest_token().empty()) return link_guest(call, asked);
    return Answer::commit(
        [id = call.services.world.random<16>(), studio_id = asked.studio_id()](Database& db, const Caller& caller) {
            const Account fresh{.id = id, .created_ms = caller.utc_ms, .studio_id = studio_id};
            const auto known = players::find_by_studio_id(db, studio_id);
            if (!known) players::add(db, fresh);
            return show_player(db, known.value_or(fresh), caller.utc_ms);
        });
}

Answer find_player(const Call& call) {
    const std::string studio_id = parameter(call.parameters, "studioId");
    if (!is_studio_id(studio_id)) return bad_studio_id();
    return Answer::query([studio_id](Database& db, const Caller& caller) {
        return show_player(db, players::find_by_studio_id(db, studio_id), caller.utc_ms);
    });
}

Answer get_player(const Call& call) {
    return Answer::query([id = call.id](Database& db, const Caller& caller) {
        return show_player(db, players::find(db, id), caller.utc_ms);
    });
}

Answer delete_player(const Call& call) {
    const auto erase = [id = call.id](Database& db, const Caller& caller) {
        if (id == bot_id) return failure(v1::ERROR_CODE_NOT_ALLOWED, "the server needs its bot");
        delete_account(db, id, caller.utc_ms);
        return show_player(db, players::find(db, id), caller.utc_ms);
    };
    const auto expel = [&node = call.services.node, id = call.id](const Caller& caller) {
        log::info("player deleted", {{"player", to_hex(id)}, {"by", caller.address}});
        node.account_changes().expel(id, {Expulsion::Cause::deleted});
    };
    return after_backlog(call.services, Answer::commit(erase).then(expel),
                         [id = call.id](const Caller&) { return id; });
}

Answer set_name(const Call& call) {
    const auto name = read_name(call.request);
    if (!name) return name.error();
    const bool is_backend = call.actor.kind == Actor::Kind::key;
    const std::string check = parameter(call.parameters, "check");
    if (!check.empty() && check != "true" && check != "false") return malformed("check must be true or false");
    if (name->empty() && !is_backend) {
        v1::ActionNote note;
        note.set_by(call.actor.name);
        return take_name(call, note);
    }
    const auto rename = [id = call.id, name = *name, checks = check.empty() ? is_backend : check == "true",
                         catalog = call.services.node.catalog()](Database& db, const Caller& caller) {
        if (const auto account = checks ? players::find(db, id) : std::nullopt) {
            if (const auto error = check_name(db, catalog, *account, name)) return failure(*error);
        }
        rename_account(db, id, name);
        return show_player(db, players::find(db, id), caller.utc_ms);
    };
    return Answer::commit(rename).then(
        [&node = call.services.node, id = call.id](const Caller&) { node.account_changes().renamed(id); });
}

Answer get_progress(const Call& call) {
    return player_api::map_of(call, call.id);
}

Answer issue_token(const Call& call, const v1::IssueTokenRequest& asked) {
    if (asked.lifetime_seconds() > max_token_seconds)
        return malformed("lifetimeSeconds must be at most " + std::to_string(max_token_seconds));
    const std::int64_t seconds = asked.lifetime_seconds() != 0 ? asked.lifetime_seconds() : default_token_seconds;
    const auto issue = [id = call.id, seconds, token = to_hex(call.services.world.random<32>())](Database& db,
                                                                                                 const Caller& caller) {
        auto account = players::find(db, id);
        if (account && account->banned) return failure(banned_error(id, account->ban));
        if (!account || account->deleted || account->bot) return failure(no_such("player"));
        vouch_for(db, *account);
        const std::int64_t expires_ms = caller.utc_ms + seconds * 1000;
        tokens::add(db, id, token_hash(token), caller.utc_ms, expires_ms);
        v1::IssueTokenResponse issued;
        issued.set_token(token);
        write_time(expires_ms, *issued.mutable_expires());
        return json(issued);
    };
    return after_backlog(call.services, Answer::commit(issue), [id = call.id](const Caller&) { return id; });
}

Answer list_games(const Call& call) {
    const auto before = read_page_start(call.parameters, "before");
    if (!before) return before.error();
    return Answer::query([id = call.id, before = *before](Database& db, const Caller&) {
        if (!players::find(db, id)) return failure(no_such("player"));
        v1::ListPlayerGamesResponse list;
        together_for(db, listings::before(db, id, before, games_per_page, Audience::staff),
                     [&](const GameListing& game) { write_game(db, game, *list.add_games()); });
        return json(list);
    });
}

}  // namespace match3::server::admin_api
