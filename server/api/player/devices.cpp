#include <cctype>

#include "server/api/links.hpp"
#include "server/api/player/handlers.hpp"
#include "server/lobby/account_changes.hpp"
#include "server/services/accounts.hpp"
#include "server/store/tokens.hpp"

namespace match3::server::player_api {
namespace {

constexpr std::size_t max_program_name_length = 32;

/// A word in a User-Agent, and what people call that. Each names those after it too, so the first that fits counts.
using Mark = std::pair<std::string_view, std::string_view>;
constexpr Mark browsers[] = {{"Edg", "Edge"},         {"OPR/", "Opera"},     {"SamsungBrowser/", "Samsung Internet"},
                             {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"}, {"CriOS/", "Chrome"},
                             {"Chrome/", "Chrome"},   {"Safari/", "Safari"}};
constexpr Mark systems[] = {{"iPhone", "iPhone"},   {"iPad", "iPad"},     {"Android", "Android"}, {"CrOS", "ChromeOS"},
                            {"Windows", "Windows"}, {"Macintosh", "Mac"}, {"Linux", "Linux"}};

std::string first_fit(std::span<const Mark> marks, std::string_view agent) {
    const auto found =
        std::ranges::find_if(marks, [&](const Mark& mark) { return agent.find(mark.first) != std::string_view::npos; });
    return std::string(found != marks.end() ? found->second : "");
}

}  // namespace

std::string kind_of_device(const Request& request) {
    const std::string_view agent = request.user_agent;
    std::string program = first_fit(browsers, agent);
    if (program.empty() && !agent.starts_with("Mozilla/")) {
        const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
        program.assign(agent.begin(), std::ranges::find_if_not(agent, is_in_name));
        program.resize(std::min(program.size(), max_program_name_length));
    }
    const std::string system = first_fit(systems, agent);
    return program + (program.empty() || system.empty() ? "" : ", ") + system;
}

void write_sign_ins(const WaysIn& ways, const Hash& own_token, v1::SignIns& out) {
    for (const PlayerIdentity& identity : ways.identities) write_identity(identity, *out.add_identities());
    if (ways.recovery_code_ms != 0) write_time(ways.recovery_code_ms, *out.mutable_recovery_code_made());
    for (const Device& device : ways.devices) {
        v1::Device& shown = *out.add_devices();
        shown.set_device_id(to_hex(device.id()));
        shown.set_kind(device.kind);
        shown.set_current(device.token == own_token);
        write_time(device.created_ms, *shown.mutable_signed_in());
        write_time(device.used_ms, *shown.mutable_last_used());
    }
}

Answer list_sign_ins(const Call& /*call*/) {
    return Answer::query([](Database& db, const Caller& caller) {
        v1::SignIns list;
        write_sign_ins(ways_into(db, caller.account.id, caller.utc_ms), caller.token, list);
        list.set_backend_only(!may_add_ways_in(db, caller.account, caller.token));
        return json(list);
    });
}

Answer sign_device_out(const Call& call) {
    const auto ended = std::make_shared<std::optional<Hash>>();
    const auto end = [ended, id = call.id](Database& db, const Caller& caller) {
        const auto devices = tokens::devices(db, caller.account.id, caller.utc_ms);
        const auto device = std::ranges::find(devices, id, &Device::id);
        *ended = device != devices.end() ? std::optional(device->token) : std::nullopt;
        if (*ended) sign_out_elsewhere(db, caller.account.id, **ended, caller.utc_ms);
        return nothing();
    };
    return Answer::commit(end).then([&node = call.services.node, ended](const Caller& caller) {
        if (*ended) node.account_changes().expel(caller.account.id, {Expulsion::Cause::moved, *ended});
    });
}

}  // namespace match3::server::player_api
