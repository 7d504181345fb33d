#include "server/store/reports.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
namespace {

constexpr int players_per_page = 50;
constexpr int reports_per_player = 5;
constexpr int reports_per_page = 100;

void write_reports(Database& db, const std::vector<Report>& reports,
                   google::protobuf::RepeatedPtrField<v1::Report>& out) {
    together_for(db, reports, [&](const Report& report) {
        v1::Report& shown = *out.Add();
        write_report(report, shown);
        if (report.closed_by) shown.set_closed_by(to_hex(*report.closed_by));
        write_person(players::find(db, report.reporter).value_or(Account{}), *shown.mutable_reporter());
    });
}

Response show_reported(Database& db, std::int64_t skipped) {
    v1::ListReportedPlayersResponse list;
    std::vector<ReportGroup> groups = reports::open_groups(db, skipped, players_per_page + 1);
    if (std::ssize(groups) > players_per_page) {
        groups.pop_back();
        list.set_next(std::to_string(skipped + players_per_page));
    }
    together_for(db, groups, [&](const ReportGroup& group) {
        v1::ReportedPlayer& shown = *list.add_players();
        const Account account = players::find(db, group.player).value_or(Account{});
        shown.set_player_id(to_hex(group.player));
        shown.set_studio_id(account.studio_id);
        shown.set_name(account.name);
        shown.set_banned(account.banned);
        shown.set_hidden(account.hidden);
        shown.set_open_reports(static_cast<std::uint32_t>(group.reports));
        shown.set_reporters(static_cast<std::uint32_t>(group.reporters));
        write_reports(db, reports::open_about(db, group.player, reports_per_player), *shown.mutable_latest());
    });
    return json(list);
}

}  // namespace

Answer list_reported(const Call& call) {
    const std::string after = parameter(call.parameters, "after");
    const auto skipped = after.empty() ? 0 : natural_number(after);
    if (!skipped) return malformed("after must be the next that a page gave");
    return Answer::query([skipped = *skipped](Database& db, const Caller&) { return show_reported(db, skipped); });
}

Answer list_reports(const Call& call) {
    const std::string cursor = parameter(call.parameters, "before");
    const auto before = cursor.empty() ? INT64_MAX : natural_number(cursor);
    if (!before) return malformed("before must be the next that a page gave");
    return Answer::query([id = call.id, before = *before](Database& db, const Caller&) {
        if (!players::find(db, id)) return failure(no_such("player"));
        std::vector<Report> page = reports::about(db, id, before, reports_per_page + 1);
        v1::ListReportsResponse list;
        if (std::ssize(page) > reports_per_page) {
            page.pop_back();
            list.set_next(std::to_string(page.back().number));
        }
        write_reports(db, page, *list.mutable_reports());
        return json(list);
    });
}

}  // namespace match3::server::admin_api
