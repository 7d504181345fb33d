// Reading the log of changes. api/change_log.cpp writes it.

#include "server/store/changes.hpp"
#include "server/api/admin/staff/handlers.hpp"
#include "server/api/routes.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"

namespace match3::server::staff_api {
namespace {

constexpr int changes_per_page = 100;

Result<changes::Filter, v1::Error> read_filter(const Parameters& parameters) {
    changes::Filter filter{.actor = plain_name(parameter(parameters, "actor"))};
    const bool is_label = filter.actor.starts_with("staff:") || filter.actor.starts_with("key:");
    if (!filter.actor.empty() && filter.actor != "admin-token" && !(is_label && is_plain_text(filter.actor))) {
        return malformed("actor must be staff:LOGIN, key:NAME or admin-token");
    }
    if (const std::string about = parameter(parameters, "about"); !about.empty()) {
        filter.subject = from_hex<Bytes<16>>(about);
        if (!filter.subject) return malformed("about must be a player's or a game's id of 32 hexadecimal digits");
    }
    const std::string routine = parameter(parameters, "routine");
    if (!routine.empty() && routine != "true" && routine != "false") return malformed("routine must be true or false");
    filter.routine = routine == "true";
    if (int{!filter.actor.empty()} + int{filter.subject.has_value()} + int{filter.routine} > 1) {
        return malformed("give only one of actor, about and routine");
    }
    if (const std::string before = parameter(parameters, "before"); !before.empty()) {
        const auto number = natural_number(before);
        if (!number) return malformed("before must be the next of an earlier page");
        filter.before = *number;
    }
    return filter;
}

/// Nothing if a later release has dropped the route.
std::string_view summary_of(const AdminChange& change) {
    for (const Route& route : admin_routes()) {
        if (route.method == change.method && fits(pattern_of(route), change.path)) return route.summary;
    }
    return {};
}

void write_change(const AdminChange& change, v1::AdminChange& out) {
    write_time(change.utc_ms, *out.mutable_time());
    out.set_actor(change.actor);
    out.set_address(change.address);
    out.set_method(change.method);
    out.set_path(change.path);
    out.set_summary(std::string(summary_of(change)));
    if (const auto& subject = change.subject) {
        *(subject->is_game ? out.mutable_game_id() : out.mutable_player_id()) = to_hex(subject->id);
    }
    out.set_details(change.details);
    out.set_routine(change.routine);
    out.set_unconfirmed(!change.confirmed);
}

}  // namespace

Answer list_changes(const Call& call) {
    const auto filter = read_filter(call.parameters);
    if (!filter) return filter.error();
    return Answer::query([filter = *filter](Database& db, const Caller&) {
        auto lines = changes::list(db, filter, changes_per_page + 1);
        v1::ListChangesResponse list;
        if (lines.size() > changes_per_page) {
            lines.pop_back();
            list.set_next(std::to_string(lines.back().number));
        }
        for (const AdminChange& line : lines) write_change(line, *list.add_changes());
        return json(list);
    });
}

}  // namespace match3::server::staff_api
