#include "server/api/admin.hpp"
#include "server/api/parameters.hpp"
#include "server/api/players.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"
#include "server/storage/guests.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_studio_id_bytes = 200;
constexpr std::uint32_t default_token_seconds = 24 * 3600;
constexpr std::uint32_t max_token_seconds = 365 * 24 * 3600;

bool is_studio_id(std::string_view text) {
    return !text.empty() && text.size() <= max_studio_id_bytes && is_plain_text(text);
}

Response bad_studio_id() {
    return malformed("studioId must be 1 to 200 bytes of UTF-8, with no control characters");
}

void get_player(const Services& services, const Request&, const PlayerId& id, const Reply& reply) {
    answer_from_query(services, reply, [id, utc_ms = services.world.utc_ms()](Store& store) {
        return show_player(store, store.find_player(id), utc_ms);
    });
}

void find_player(const Services& services, const Request& request, const Reply& reply) {
    const auto parameters = read_parameters(request, {"studioId"});
    if (!parameters) return reply(parameters.error());
    if (parameters->empty() || !is_studio_id(parameters->at("studioId"))) return reply(bad_studio_id());
    answer_from_query(services, reply,
                      [studio_id = parameters->at("studioId"), utc_ms = services.world.utc_ms()](Store& store) {
                          return show_player(store, store.find_studio_player(studio_id), utc_ms);
                      });
}

void find_or_create_player(const Services& services, const Request& request, const Reply& reply) {
    v1::FindOrCreatePlayerRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    if (!is_studio_id(asked.studio_id())) return reply(bad_studio_id());
    const Account fresh{services.world.random<16>(), services.world.utc_ms(), false, asked.studio_id()};
    answer_from_commit(services, reply, [fresh](Store& store) {
        const auto known = store.find_studio_player(fresh.studio_id);
        if (!known) store.add_player(fresh);
        return show_player(store, known.value_or(fresh), fresh.created_ms);
    });
}

void issue_token(const Services& services, const Request& request, const PlayerId& id, const Reply& reply) {
    v1::IssueTokenRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    if (asked.lifetime_seconds() > max_token_seconds) {
        return reply(malformed("lifetimeSeconds must be at most " + std::to_string(max_token_seconds)));
    }
    const std::int64_t seconds = asked.lifetime_seconds() != 0 ? asked.lifetime_seconds() : default_token_seconds;
    answer_from_commit(
        services, reply,
        [id, seconds, token = to_hex(services.world.random<32>()), utc_ms = services.world.utc_ms()](Store& store) {
            const auto account = store.find_player(id);
            if (account && account->banned) return banned(id);
            if (!account || account->deleted || account->bot) return no_such_player();
            if (account->studio_id.empty()) Guests(store).vouch_for(id);
            const std::int64_t expires_ms = utc_ms + seconds * 1000;
            store.add_token(id, token_hash(token), utc_ms, expires_ms);
            v1::IssueTokenResponse issued;
            issued.set_token(token);
            write_time(expires_ms, *issued.mutable_expires());
            return json(issued);
        });
}

void set_name(const Services& services, const Request& request, const PlayerId& id, const Reply& reply) {
    const auto name = read_name(request);
    if (!name) return reply(name.error());
    answer_from_commit(services, announcing_name(services, std::make_shared<PlayerId>(id), reply),
                       [id, name = *name, utc_ms = services.world.utc_ms()](Store& store) {
                           store.set_name(id, name);
                           return show_player(store, store.find_player(id), utc_ms);
                       });
}

void delete_player(const Services& services, const Request& request, const PlayerId& id, const Reply& reply) {
    const auto then = [&services, id, reply, address = request.address](Response response) {
        if (response.status == 200) {
            log::info("player deleted", {{"player", to_hex(id)}, {"by", address}});
            services.node.expel(id, {Expulsion::Cause::deleted});
        }
        reply(std::move(response));
    };
    answer_from_commit(services, then, [id, utc_ms = services.world.utc_ms()](Store& store) {
        const auto account = store.find_player(id);
        if (!account) return no_such_player();
        if (account->bot) return failure(v1::ERROR_CODE_NOT_ALLOWED, "the server needs its bot");
        store.delete_player(*account, utc_ms);
        return show_player(store, store.find_player(id), utc_ms);
    });
}

void list_games(const Services& services, const Request& request, const PlayerId& id, const Reply& reply) {
    const auto before = read_page_start(request, "before");
    if (!before) return reply(before.error());
    answer_from_query(services, reply, [id, before = *before](Store& store) {
        if (!store.find_player(id)) return no_such_player();
        v1::ListPlayerGamesResponse list;
        for (const GameListing& game : store.games_before(id, before, games_per_page, Audience::staff)) {
            write_game(store, game, *list.add_games());
        }
        return json(list);
    });
}

}  // namespace

Response no_such_player() {
    return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such player");
}

Response show_player(Store& store, const std::optional<Account>& account, std::int64_t utc_ms) {
    if (!account) return no_such_player();
    v1::Player player;
    write_player(store, *account, utc_ms, player);
    return json(player);
}

void write_player(Store& store, const Account& account, std::int64_t utc_ms, v1::Player& out) {
    out.set_player_id(to_hex(account.id));
    write_time(account.created_ms, *out.mutable_created());
    out.set_banned(account.banned);
    out.set_hidden(account.hidden);
    out.set_studio_id(account.studio_id);
    out.set_name(account.name);
    out.set_deleted(account.deleted);
    out.set_games_until_listed(static_cast<std::uint32_t>(account.trial_games));
    out.set_bot(account.bot);
    for (const Mode mode : rated_modes) {
        const PlayerSkill skill = store.skill(account.id, mode, utc_ms);
        if (skill.games != 0) write_mode_rating(mode, skill, *out.add_ratings());
    }
}

void add_player_routes(GuardedRouter& router, const Services& services) {
    using Id = std::string_view;
    router.add("GET", "/admin/v1/players",
               [&](const Request& request, Id, const Reply& reply) { find_player(services, request, reply); });
    router.add("POST", "/admin/v1/players", [&](const Request& request, Id, const Reply& reply) {
        find_or_create_player(services, request, reply);
    });
    router.add("GET", "/admin/v1/players/*", by_id(services, get_player, no_such_player));
    router.add("DELETE", "/admin/v1/players/*", by_id(services, delete_player, no_such_player));
    router.add("PUT", "/admin/v1/players/*/name", by_id(services, set_name, no_such_player));
    router.add("POST", "/admin/v1/players/*/tokens", by_id(services, issue_token, no_such_player));
    router.add("GET", "/admin/v1/players/*/games", by_id(services, list_games, no_such_player));
}

}  // namespace match3::server
