#include "server/api/replay_routes.hpp"

#include <google/protobuf/util/time_util.h>

#include "match3/v1/archive.pb.h"
#include "server/api/admin.hpp"
#include "server/api/parameters.hpp"
#include "server/log/log.hpp"
#include "server/storage/replay_export.hpp"

namespace match3::server {
namespace {

constexpr int max_replays_per_page = 500;

Response show_keys(const std::vector<PublicKey>& keys) {
    v1::ListKeysResponse list;
    for (const PublicKey& key : keys) list.add_public_keys(to_hex(key));
    return json(list);
}

struct Rotated {
    ReplayKeys::Rotation outcome{};
    std::vector<PublicKey> keys;
};

Response answer_to(const Rotated& rotated) {
    using enum ReplayKeys::Rotation;
    if (rotated.outcome == unknown_key) return failure(v1::ERROR_CODE_NOT_FOUND, "this server has no such key");
    if (rotated.outcome == too_many) {
        return failure(v1::ERROR_CODE_CONFLICT, "a server may have " + std::to_string(ReplayKeys::most) + " keys");
    }
    if (rotated.outcome == done) log::info("signing key rotated", {{"key", to_hex(rotated.keys.front())}});
    return show_keys(rotated.keys);
}

void rotate_key(const Services& services, const Request& request, const Reply& reply) {
    v1::RotateKeyRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    const auto old = from_hex<PublicKey>(asked.replaces());
    if (!old) return reply(malformed("replaces must be the public key that signs now, as 64 hexadecimal digits"));
    if (!services.node.ready()) return reply(unavailable());
    auto rotate = [keys = services.keys.replay, old = *old, secret = services.world.random<32>(),
                   utc_ms = services.world.utc_ms()](Store& store) {
        return Rotated{keys->rotate(store, old, secret, utc_ms), keys->public_keys(store)};
    };
    services.node.journal().ask(
        std::move(rotate), [reply](const Rotated& rotated) { reply(answer_to(rotated)); },
        [reply] { reply(unavailable()); });
}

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

std::optional<ExportPlace> read_cursor(std::string_view text) {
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
        const auto place = read_cursor(value);
        if (!place) return "the next of an earlier page";
        asked.after = *place;
    }
    return std::nullopt;
}

Response show_page(Store& store, const ExportRequest& asked) {
    if (asked.filter.player && !store.find_player(*asked.filter.player)) {
        return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such player");
    }
    ReplayPage page = export_replays(store, asked.filter, asked.after, asked.count);
    v1::ExportReplaysResponse shown;
    for (ExportedReplay& replay : page.replays) {
        v1::ExportedReplay& out = *shown.add_replays();
        out.set_game_id(to_hex(replay.game));
        out.set_mode(static_cast<v1::Mode>(replay.mode));
        write_time(replay.ended_ms, *out.mutable_ended());
        out.set_file(std::move(replay.file));
    }
    if (page.next) shown.set_next(cursor_at(*page.next));
    return json(shown);
}

void list_replays(const Services& services, const Request& request, const Reply& reply) {
    const auto parameters = read_parameters(request, {"player", "mode", "from", "until", "after", "limit"});
    if (!parameters) return reply(parameters.error());
    ExportRequest asked;
    for (const auto& [name, value] : *parameters) {
        if (const auto wanted = read_parameter(name, value, asked))
            return reply(malformed(name + " must be " + *wanted));
    }
    if (asked.filter.until_ms <= asked.filter.from_ms) return reply(malformed("until must be later than from"));
    answer_from_query(services, reply, [asked](Store& store) { return show_page(store, asked); });
}

}  // namespace

void list_keys(const Services& services, const Reply& reply) {
    answer_from_query(services, reply,
                      [keys = services.keys.replay](Store& store) { return show_keys(keys->public_keys(store)); });
}

void add_replay_routes(GuardedRouter& router, const Services& services) {
    using Id = std::string_view;
    router.add("GET", "/admin/v1/keys", [&](const Request&, Id, const Reply& reply) { list_keys(services, reply); });
    router.add("POST", "/admin/v1/keys/rotate",
               [&](const Request& request, Id, const Reply& reply) { rotate_key(services, request, reply); });
    router.add("GET", "/admin/v1/replays",
               [&](const Request& request, Id, const Reply& reply) { list_replays(services, request, reply); });
}

}  // namespace match3::server
