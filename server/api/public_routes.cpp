#include "server/api/players.hpp"
#include "server/api/replay_routes.hpp"
#include "server/api/site_gzip.hpp"
#include "server/node/messages.hpp"

namespace match3::server {
namespace {

void create_guest(const Services& services, const Request& request, const Reply& reply) {
    v1::CreateGuestRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    const std::string key = asked.request_key().empty() ? to_hex(services.world.random<32>()) : asked.request_key();
    if (!is_request_key(key, min_secret_key_length)) {
        return reply(malformed("requestKey must be 32 to 64 letters, digits, - or _"));
    }
    const std::string token = services.keys.token_for(key);
    answer_from_commit(services, setting_cookie(request, token, reply),
                       [token, trial_games = services.limits.guest_trial_games, id = services.world.random<16>(),
                        utc_ms = services.world.utc_ms()](Store& store) {
                           const auto earlier = store.find_token(token_hash(token), utc_ms);
                           if (!earlier) {
                               store.add_player({.id = id, .created_ms = utc_ms, .trial_games = trial_games});
                               store.add_token(id, token_hash(token), utc_ms, 0);
                           }
                           v1::CreateGuestResponse guest;
                           guest.set_player_id(to_hex(earlier ? earlier->id : id));
                           guest.set_token(token);
                           return json(guest);
                       });
}

void write_level(const Catalog::Entry& entry, v1::LevelSummary& out) {
    out.set_id(entry.id);
    out.set_title(entry.look.title);
    out.set_tip(entry.look.tip);
    out.set_theme(entry.look.theme);
    out.set_revision(entry.revision);
    const LevelSpec& spec = entry.stored->level->spec();
    write_terms(spec, *out.mutable_goal(), *out.mutable_allowance());
    for (v1::Target& target : *out.mutable_goal()->mutable_targets()) {
        if (!target.has_block()) continue;
        write_profile(spec.profiles[target.block() - 1], *out.add_profiles());
        target.set_block(out.profiles_size());
    }
}

/// Anybody may ask for it, so it is encoded once for each reload.
class LevelList {
public:
    const Response& answer(const Catalog& catalog, const std::string& problem, bool packed) {
        update(catalog, problem);
        return packed ? packed_ : plain_;
    }

private:
    void update(const Catalog& catalog, const std::string& problem) {
        if (catalog_ && &catalog_->all() == &catalog.all() && problem == problem_) return;
        catalog_ = catalog;
        problem_ = problem;
        v1::ListLevelsResponse list;
        for (const auto& [id, entry] : catalog.all()) write_level(entry, *list.add_levels());
        list.set_problem(problem);
        plain_ = compressed(json(list), false);
        packed_ = compressed(json(list), true);
    }

    std::optional<Catalog> catalog_;
    std::string problem_;
    Response plain_;
    Response packed_;
};

Response show_campaign(const Catalog& catalog, const Progress& progress) {
    v1::GetCampaignResponse campaign;
    for (std::size_t place = 0; place < catalog.campaign().size(); ++place) {
        const Catalog::Entry& entry = *catalog.campaign()[place];
        v1::CampaignLevel& level = *campaign.add_levels();
        write_level(entry, *level.mutable_level());
        level.set_unlocked(catalog.is_unlocked(place, progress));
        if (const auto best = progress.find(entry.id); best != progress.end()) {
            level.set_won(true);
            level.set_best_score(best->second.score);
            level.set_stars(best->second.stars);
        }
    }
    return json(campaign);
}

}  // namespace

void add_public_routes(Router& router, const Services& services) {
    using Id = std::string_view;
    router.check_first([&, limiter = std::make_shared<AddressLimiter>()](const Request& request) {
        const int per_minute = services.limits.requests_per_minute;
        if (request.path.starts_with("/api/") && !limiter->allow(request.address, services.world.now(), per_minute)) {
            ++services.node.counters().limits_hit.request_rate;
            return std::optional(failure(v1::ERROR_CODE_RATE_LIMITED, "too many requests from this address"));
        }
        return check_body(services, request);
    });
    router.add("GET", "/healthz", [](const Request&, Id, const Reply& reply) { reply({200, "text/plain", "ok\n"}); });
    router.add("GET", "/readyz", [&](const Request&, Id, const Reply& reply) { reply(readiness(services.node)); });
    router.add("GET", "/api/v1/levels",
               [&, list = std::make_shared<LevelList>()](const Request& request, Id, const Reply& reply) {
                   reply(list->answer(services.node.catalog(),
                                      services.levels.problem_is_public ? services.levels.problem() : "",
                                      accepts_gzip(request)));
               });
    router.add("GET", "/api/v1/keys", [&](const Request&, Id, const Reply& reply) { list_keys(services, reply); });
    router.add("POST", "/api/v1/guests",
               [&, limiter = std::make_shared<AddressLimiter>()](const Request& request, Id, const Reply& reply) {
                   if (!services.limits.guests) {
                       return reply(failure(v1::ERROR_CODE_SWITCHED_OFF, "this server takes no guests"));
                   }
                   if (!limiter->allow(request.address, services.world.now(), services.limits.guests_per_minute)) {
                       ++services.node.counters().limits_hit.guest_rate;
                       return reply(failure(v1::ERROR_CODE_RATE_LIMITED, "too many new guests from this address"));
                   }
                   create_guest(services, request, reply);
               });
    router.add("GET", "/api/v1/campaign", [&](const Request& request, Id, const Reply& reply) {
        answer_player(
            services, request, reply,
            [catalog = services.node.catalog(), packed = accepts_gzip(request)](Store& store, const Account& me) {
                return compressed(show_campaign(catalog, store.progress(me.id)), packed);
            });
    });
    add_account_routes(router, services);
    add_cookie_routes(router, services);
    add_game_command_routes(router, services);
    add_history_routes(router, services);
    add_leaderboard_routes(router, services);
    add_live_routes(router, services);
    add_mode_routes(router, services);
    add_share_routes(router, services);
}

}  // namespace match3::server
