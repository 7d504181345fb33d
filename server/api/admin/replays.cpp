#include <google/protobuf/util/time_util.h>

#include "server/api/admin/handlers.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/store/counting.hpp"
#include "server/store/players.hpp"
#include "server/store/replay_export.hpp"

namespace match3::server::admin_api {
namespace {

constexpr int max_replays_per_page = 500;

struct ExportRequest {
    ReplayFilter filter;
    ExportPlace after;
    int count = max_replays_per_page;
};

/// A day alone stands for its start, plus `days_on`.
std::optional<std::int64_t> read_time(const std::string& text, int days_on) {
    using google::protobuf::util::TimeUtil;
    const bool is_day = text.find('T') == std::string::npos;
    google::protobuf::Timestamp time;
    if (!TimeUtil::FromString(is_day ? text + "T00:00:00Z" : text, &time)) return std::nullopt;
    return TimeUtil::TimestampToMilliseconds(time) + (is_day ? days_on * day_ms : 0);
}

std::string cursor_at(ExportPlace place) {
    return std::to_string(place.ended_ms) + "-" + std::to_string(place.game);
}

std::optional<ExportPlace> read_export_place(std::string_view text) {
    const std::size_t dash = text.find('-');
    if (dash == std::string_view::npos) return std::nullopt;
    const auto ended_ms = natural_number(text.substr(0, dash));
    const auto game = natural_number(text.substr(dash + 1));
    return ended_ms && game ? std::optional(ExportPlace{*ended_ms, *game}) : std::nullopt;
}

/// Returns what the value must be, if it is not.
std::optional<std::string> read_parameter(const std::string& name, const std::string& value, ExportRequest& asked) {
    if (name == "player") {
        asked.filter.player = from_hex<PlayerId>(value);
        if (!asked.filter.player) return "a player's id";
    } else if (name == "mode") {
        v1::Mode mode{};
        if (!v1::Mode_Parse(value, &mode) || mode == v1::MODE_UNSPECIFIED)
            return "one of the schema's, such as MODE_DUEL";
        asked.filter.mode = static_cast<Mode>(mode);
    } else if (name == "from" || name == "until") {
        const auto time = read_time(value, name == "until" ? 1 : 0);
        if (!time) return "a day in UTC, such as 2027-01-31, or a time, such as 2027-01-31T18:00:00Z";
        (name == "from" ? asked.filter.from_ms : asked.filter.until_ms) = *time;
    } else if (name == "limit") {
        const std::int64_t count = natural_number(value).value_or(0);
        if (count < 1 || count > max_replays_per_page) return "from 1 to " + std::to_string(max_replays_per_page);
        asked.count = static_cast<int>(count);
    } else if (!value.empty()) {
        const auto place = read_export_place(value);
        if (!place) return "the next of an earlier page";
        asked.after = *place;
    }
    return std::nullopt;
}

Response show_page(Database& db, const ExportRequest& asked) {
    if (asked.filter.player && !players::find(db, *asked.filter.player)) {
        return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such player");
    }
    ReplayPage page = export_replays(db, asked.filter, asked.after, asked.count);
    v1::ExportReplaysResponse shown;
    const auto accounts = together_for(
        db, page.replays, [&](const ExportedReplay& each) { return counting::account_kinds(db, each.number); });
    for (ExportedReplay& replay : page.replays) {
        const std::vector<AccountKind>& seats = accounts[shown.replays_size()];
        v1::ExportedReplay& out = *shown.add_replays();
        out.set_game_id(to_hex(replay.game));
        out.set_mode(static_cast<v1::Mode>(replay.mode));
        write_time(replay.ended_ms, *out.mutable_ended());
        out.set_file(std::move(replay.file));
        write_time(replay.created_ms, *out.mutable_created());
        out.set_voided(replay.voided);
        for (const AccountKind account : seats) out.add_accounts(static_cast<v1::AccountKind>(account));
    }
    if (page.next) shown.set_next(cursor_at(*page.next));
    return json(shown);
}

}  // namespace

Answer list_replays(const Call& call) {
    ExportRequest asked;
    for (const auto& [name, value] : call.parameters) {
        if (const auto wanted = read_parameter(name, value, asked)) return malformed(name + " must be " + *wanted);
    }
    if (asked.filter.until_ms <= asked.filter.from_ms) return malformed("until must be later than from");
    return Answer::query([asked](Database& db, const Caller&) { return show_page(db, asked); });
}

}  // namespace match3::server::admin_api
