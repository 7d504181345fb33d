// Holds each call to what its row of the table says: who may make it, how often, and with what.

#include "server/api/routes.hpp"

#include "server/api/change_log.hpp"
#include "server/api/gzip.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/json.hpp"
#include "server/runtime/rate_limiter.hpp"
#include "server/services/accounts.hpp"
#include "server/store/players.hpp"
#include "server/store/tokens.hpp"

namespace match3::server {
namespace {

bool needs_account(Permission permission) {
    return permission == Permission::account || permission == Permission::player;
}

/// Fills the caller's account in, or says why they may not call.
std::optional<v1::Error> identify(Database& db, Permission permission, bool locks, Caller& caller) {
    const auto account =
        locks ? lock_account(db, caller.token, caller.utc_ms) : players::find_by_token(db, caller.token, caller.utc_ms);
    if (!account) {
        if (tokens::has_moved(db, caller.token)) return moved_error();
        return make_error(v1::ERROR_CODE_UNAUTHENTICATED, "send a player's unexpired token as Authorization: Bearer");
    }
    if (account->banned && permission == Permission::player) return banned_error(account->id, account->ban);
    caller.account = *account;
    return std::nullopt;
}

/// The routes of one port.
class RouteRunner {
public:
    RouteRunner(const Services& services, const AdminToken& admin_token)
        : services_(services), admin_token_(admin_token) {}

    void run(const Route& route, const Request& request, std::string_view name, const Reply& reply) {
        Caller caller{
            .token = token_hash(bearer_token(request)), .address = request.address, .utc_ms = services_.world.utc_ms()};
        if (const auto refusal = turn_away(route, request)) return reply(failure(*refusal));
        if (route.permission.who == Permission::staff) return run_for_staff(route, request, name, caller, reply);
        Answer answer = ask_handler(route, request, name, caller.actor);
        carry_out(std::move(answer), route.permission.who, std::move(caller), accepts_gzip(request), reply);
    }

private:
    void run_for_staff(const Route& route, const Request& request, std::string_view name, const Caller& unknown,
                       const Reply& reply) {
        // The request may be gone by the time that the database has said whose token it has.
        const auto go_on = [this, &route, kept = std::make_shared<Request>(request), name = std::string(name), unknown,
                            reply](const Result<Actor, v1::Error>& actor) {
            if (!actor) return reply(failure(actor.error()));
            Caller caller = unknown;
            caller.actor = *actor;
            carry_out(ask_handler(route, *kept, name, *actor), Permission::staff, std::move(caller),
                      accepts_gzip(*kept), reply);
        };
        admit(services_, bearer_token(request), admin_token_, route.permission.scope, go_on);
    }

    /// All that can be told without the database.
    std::optional<v1::Error> turn_away(const Route& route, const Request& request) {
        if (route.permission.who == Permission::token && bearer_token(request).empty()) {
            return make_error(v1::ERROR_CODE_UNAUTHENTICATED, "send a player's token as Authorization: Bearer");
        }
        if (route.limit.per_minute == nullptr) return std::nullopt;
        const int& per_minute = services_.limits.*route.limit.per_minute;
        if (limiters_[&per_minute].allow(request.address, services_.world.now(), per_minute)) return std::nullopt;
        ++(services_.node.counters().limits_hit.*route.limit.hits);
        return make_error(v1::ERROR_CODE_RATE_LIMITED, "too many such requests from this address; wait a little");
    }

    Answer ask_handler(const Route& route, const Request& request, std::string_view name, const Actor& actor) {
        Call call{services_, request, shared_, actor, name};
        if (const std::string_view variable = path_variable(route); variable.ends_with("Id")) {
            const auto id = from_hex<Bytes<16>>(name);
            if (!id) return no_such(variable.substr(0, variable.size() - 2));
            call.id = *id;
        }
        if (!route.parameters.empty()) {
            auto parameters = read_parameters(request.query, split_list(route.parameters));
            if (!parameters) return parameters.error();
            call.parameters = std::move(*parameters);
        }
        if (route.permission.who != Permission::staff) return route.handler.run(call);
        return with_line_in_log(route, call, route.handler.run(call));
    }

    void carry_out(Answer wanted, Permission permission, Caller first_seen, bool takes_gzip, const Reply& reply) {
        const auto answer = std::make_shared<Answer>(std::move(wanted));
        const auto caller = std::make_shared<Caller>(std::move(first_seen));
        const Reply send = [answer, reply](Response response) {
            if (response.status == 200)
                response.headers.insert(response.headers.end(), answer->headers.begin(), answer->headers.end());
            reply(std::move(response));
        };
        const Reply finish = [answer, caller, send](Response response) {
            if (response.status != 200) return send(std::move(response));
            if (answer->after) answer->after(*caller);
            answer->later ? answer->later(*caller, send) : send(std::move(response));
        };
        if (!answer->work && !needs_account(permission)) return finish(std::move(answer->response));
        const auto work = [answer, caller, permission, takes_gzip](Database& db) {
            const auto refusal =
                needs_account(permission) ? identify(db, permission, answer->writes, *caller) : std::nullopt;
            if (refusal) return failure(*refusal);
            Response response = answer->work ? answer->work(db, *caller) : answer->response;
            return answer->compressed ? compressed(std::move(response), takes_gzip) : response;
        };
        if (!answer->writes) return reply_from_query(services_, finish, work);
        reply_from_commit(services_, finish, work, needs_account(permission) ? "token " + to_hex(caller->token) : "");
    }

    const Services& services_;
    AdminToken admin_token_;
    SharedAnswers shared_;
    /// By the setting.
    std::map<const int*, AddressLimiter> limiters_;
};

void add_routes(Router& router, const Services& services, std::span<const Route> routes,
                const AdminToken& admin_token) {
    router.check_first([&services](const Request& request) -> std::optional<Response> {
        const auto cause = check_json_depth(request.body, services.limits.json_depth);
        if (!cause) return std::nullopt;
        ++services.node.counters().limits_hit.json_depth;
        return failure(malformed(*cause));
    });
    const auto runner = std::make_shared<RouteRunner>(services, admin_token);
    for (const Route& route : routes) {
        router.add(route.method, pattern_of(route),
                   [runner, &route](const Request& request, std::string_view name, const Reply& reply) {
                       runner->run(route, request, name, reply);
                   });
    }
}

}  // namespace

std::string_view path_variable(const Route& route) {
    const std::size_t start = route.path.find('{');
    return start == std::string_view::npos ? "" : route.path.substr(start + 1, route.path.find('}') - start - 1);
}

std::string pattern_of(const Route& route) {
    std::string pattern(route.path);
    if (const std::string_view variable = path_variable(route); !variable.empty())
        pattern.replace(pattern.find('{'), variable.size() + 2, 1, '*');
    return pattern;
}

void add_public_routes(Router& router, const Services& services) {
    router.check_first([&, limiter = std::make_shared<AddressLimiter>()](const Request& request) {
        const int per_minute = services.limits.requests_per_minute;
        if (request.path.starts_with("/api/") && !limiter->allow(request.address, services.world.now(), per_minute)) {
            ++services.node.counters().limits_hit.request_rate;
            return std::optional(failure(v1::ERROR_CODE_RATE_LIMITED, "too many requests from this address"));
        }
        return std::optional<Response>();
    });
    add_routes(router, services, public_routes(), {});
}

void add_admin_routes(Router& router, const Services& services, const std::string& admin_token, bool or_another_nodes) {
    add_routes(router, services, admin_routes(), {token_hash(admin_token), or_another_nodes});
}

}  // namespace match3::server
