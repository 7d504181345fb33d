// The keys that sign replays, and replays in bulk.

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "match3/replay/replay.hpp"
#include "match3/v1/admin.pb.h"
#include "match3/v1/archive.pb.h"
#include "tools/admin/admin_client.hpp"
#include "tools/replays/replay_commands.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace fs = std::filesystem;

void show_keys(AdminClient& client, const AdminReplayOptions& options, bool json) {
    v1::ListKeysResponse list;
    std::string answer = client.ask(list, "GET", "keys");
    if (options.action == AdminReplayOptions::Action::rotate_key && !list.public_keys().empty()) {
        const std::string old = options.key.empty() ? list.public_keys(0) : options.key;
        list.Clear();
        answer = client.ask(list, "POST", "keys/rotate", R"({"replaces":)" + json_string(old) + "}");
    }
    if (options.action == AdminReplayOptions::Action::revoke_key) {
        list.Clear();
        answer = client.ask(list, "POST", "keys/revoke", R"({"publicKey":)" + json_string(options.key) + "}");
    }
    if (json) return fmt::print("{}", answer);
    const bool wrapped = !list.details().empty() && !list.details(0).in_backups();
    const char* signs = wrapped ? "signs now, and is wrapped" : "signs now";
    for (int i = 0; i < list.public_keys_size(); ++i) {
        fmt::print("{}  {}\n", printable(list.public_keys(i)), i == 0 ? signs : "replaced");
    }
    for (const std::string& key : list.revoked_keys()) fmt::print("{}  revoked\n", printable(key));
}

std::string filters(AdminClient& client, const AdminReplayOptions& options) {
    std::string player = options.player;
    if (!options.studio_id.empty()) {
        v1::Player found;
        client.ask(found, "GET", "players?studioId=" + percent_encoded(options.studio_id));
        player = found.player_id();
    }
    std::string mode = options.mode.empty() ? "" : "MODE_" + options.mode;
    std::transform(mode.begin(), mode.end(), mode.begin(), [](unsigned char c) { return std::toupper(c); });
    const std::pair<const char*, const std::string&> given[] = {
        {"player", player}, {"mode", mode}, {"from", options.from}, {"until", options.until}};
    std::string query;
    for (const auto& [name, value] : given) {
        if (!value.empty()) query += fmt::format("{}={}&", name, percent_encoded(value));
    }
    return query;
}

/// Under its name only once it is whole, so that an export that is cut off leaves no damaged replay.
void save(const v1::ExportedReplay& replay, const fs::path& folder) {
    // The name is the server's word, and must not lead out of the folder.
    const auto id = from_hex<GameId>(replay.game_id());
    if (!id) throw std::runtime_error("the server names a game " + printable(replay.game_id()) + ", which is no id");
    const fs::path path = folder / (to_hex(*id) + std::string(replay_extension));
    const fs::path draft = path.string() + ".part";
    std::ofstream out(draft, std::ios::binary);
    out << replay.file();
    out.close();
    std::error_code error(out ? 0 : errno, std::generic_category());
    if (out) fs::rename(draft, path, error);
    if (out && !error) return;
    const std::string cause = error.message();
    fs::remove(draft, error);
    throw std::runtime_error("cannot write " + path.string() + ": " + cause);
}

void export_replays(AdminClient& client, const AdminReplayOptions& options, bool json) {
    const std::string query = "replays?" + filters(client, options) + "after=";
    std::int64_t replays = 0;
    std::int64_t bytes = 0;
    // The total is not known ahead, so a count stands in for a bar.
    const bool at_terminal = isatty(STDERR_FILENO) != 0;
    std::string cursor;
    do {
        v1::ExportReplaysResponse page;
        client.ask(page, "GET", query + percent_encoded(cursor));
        std::error_code error;
        fs::create_directories(options.folder, error);
        if (error) throw std::runtime_error("cannot make the folder " + options.folder + ": " + error.message());
        for (const v1::ExportedReplay& replay : page.replays()) {
            save(replay, options.folder);
            ++replays;
            bytes += std::ssize(replay.file());
        }
        cursor = page.next();
        if (at_terminal) fmt::print(stderr, "\033[K{}\r", cursor.empty() ? "" : fmt::format("Saved {}", replays));
    } while (!cursor.empty());
    Report report;
    report.add("replays", "Replays saved", replays);
    report.add("bytes", "Bytes", bytes);
    report.print(json);
}

}  // namespace

int admin_replays(const AdminReplayOptions& options, bool json) {
    return telling_refusal(json, [&] {
        AdminClient client(*options.access);
        const bool exports = options.action == AdminReplayOptions::Action::export_replays;
        (exports ? export_replays : show_keys)(client, options, json);
        return 0;
    });
}

}  // namespace match3::tools
