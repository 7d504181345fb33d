#include "server/api/game_loader.hpp"

#include <algorithm>

#include "match3/game_folder/game_folder.hpp"
#include "server/api/responses.hpp"
#include "server/services/experiments.hpp"
#include "server/store/parts.hpp"

namespace match3::server {
namespace {

struct History {
    CurrentVersion current;
    std::vector<StoredVersion> kept;

    explicit History(Database& db) {
        db.transaction(Access::read, [&] {
            current = versions::current(db);
            kept = versions::all(db);
        });
    }

    [[nodiscard]] const StoredVersion* find(std::uint32_t number) const {
        const auto found = std::ranges::find(kept, number, [](const StoredVersion& each) { return each.id.number; });
        return found != kept.end() ? &*found : nullptr;
    }
};

/// A published version needs this only once, before it becomes the current one.
LoadedGame keeping_arms(const GameLoader::Sources& sources, LoadedGame game) {
    require_same_splits(game.catalog, sources.connect);
    return game;
}

}  // namespace

LoadedGame GameLoader::load() {
    auto published = load_published();
    return published ? std::move(*published) : keeping_arms(sources_, sources_.make(nullptr));
}

std::optional<LoadedGame> GameLoader::load_published() {
    auto planned = std::exchange(planned_, std::nullopt);
    if (!follows_published()) return std::nullopt;
    const auto db = sources_.connect();
    VersionId current;
    // At a start, this comes before the migrations.
    const auto read = [&] { current = db->has_table("current_version") ? versions::current(*db).id : VersionId(); };
    if (db) db->transaction(Access::read, read);
    if (current.number == 0) return std::nullopt;
    return planned && planned->version == current ? std::move(*planned) : make(*db, current);
}

const Files& GameLoader::fetch(Database& db, const VersionId& version) {
    if (list_at_hand_ != version.file_list) {
        at_hand_ = fetch_files(fetch_list(version.file_list, parts_in(db)), parts_in(db), at_hand_);
        list_at_hand_ = version.file_list;
    }
    return at_hand_.files;
}

LoadedGame GameLoader::make(Database& db, const VersionId& version) {
    LoadedGame game = sources_.make(&fetch(db, version));
    game.version = version;
    return game;
}

std::pair<std::uint32_t, Files> GameLoader::current_files() {
    const auto db = sources_.connect();
    VersionId current;
    db->transaction(Access::read, [&] { current = versions::current(*db).id; });
    if (current.number == 0) return {0, sources_.own_files()};
    return {current.number, fetch(*db, current)};
}

std::vector<std::map<Hash, std::string>> GameLoader::missing_parts(const CutFiles& cut) const {
    const auto db = sources_.connect();
    std::vector<std::map<Hash, std::string>> groups;
    std::size_t bytes = 0;
    for (auto next = cut.parts.begin(); next != cut.parts.end();) {
        std::vector<Hash> hashes;
        for (; next != cut.parts.end() && hashes.size() < max_hashes_per_request; ++next) hashes.push_back(next->first);
        db->transaction(Access::read, [&] {
            const auto stored = parts::sizes(*db, hashes);
            std::erase_if(hashes, [&](const Hash& hash) { return stored.contains(hash); });
        });
        for (const Hash& hash : hashes) {
            const std::string_view part = cut.parts.at(hash);
            if (groups.empty() || groups.back().size() == max_parts_per_upload ||
                bytes + part.size() > max_part_bytes) {
                groups.emplace_back();
                bytes = 0;
            }
            groups.back().emplace(hash, part);
            bytes += part.size();
        }
    }
    return groups;
}

VersionChange GameLoader::plan_publishing(const std::vector<Hash>& file_list, const ActionNote& note) {
    const auto db = sources_.connect();
    const History history(*db);
    VersionChange change{ActionKind::publish, note, history.current};
    if (const StoredVersion* current = history.find(change.from.id.number);
        current != nullptr && current->id.file_list == file_list) {
        change.to = *current;
        return change;
    }
    change.to.id = {history.kept.empty() ? 1 : history.kept.front().id.number + 1, file_list};
    require_all_parts(*db, file_list);
    const Files& files = fetch(*db, change.to.id);

    v1::GameVersion summary;
    summary.set_levels(static_cast<std::uint32_t>(sources_.check(files)));
    planned_ = keeping_arms(sources_, make(*db, change.to.id));
    summary.set_number(change.to.id.number);
    summary.set_name(planned_->catalog.game().app.name);
    write_time(note.utc_ms, *summary.mutable_time());
    summary.set_by(note.by);
    summary.set_reason(note.reason);
    summary.set_files(static_cast<std::uint32_t>(files.size()));
    for (const v1::StoredFile& file : at_hand_.list.files()) summary.set_bytes(summary.bytes() + file.size());
    try {
        *summary.mutable_changes() = compare(fetch_list(change.from.id.file_list, parts_in(*db)), at_hand_.list);
        summary.mutable_changes()->set_since(change.from.id.number);
    } catch (const BadVersion&) {
        // Publishing is how a damaged version is replaced.
        *summary.mutable_changes() = compare({}, at_hand_.list);
    }
    write_hashes(file_list, *summary.mutable_file_list());
    change.to.summary = summary.SerializeAsString();
    return change;
}

std::optional<VersionChange> GameLoader::plan_return(std::uint32_t number, const ActionNote& note) {
    const auto db = sources_.connect();
    const History history(*db);
    if (number == 0) {
        if (history.current.id.number != 0) keeping_arms(sources_, sources_.make(nullptr));
        return VersionChange{ActionKind::unpublish, note, history.current};
    }
    const StoredVersion* wanted = history.find(number);
    if (wanted == nullptr) return std::nullopt;
    planned_ = keeping_arms(sources_, make(*db, wanted->id));
    return VersionChange{ActionKind::roll_back, note, history.current, *wanted};
}

UnusedParts GameLoader::unused_parts(std::int64_t utc_ms) const {
    return find_unused_parts(*sources_.connect(), utc_ms);
}

}  // namespace match3::server
