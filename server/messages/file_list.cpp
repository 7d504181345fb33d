#include "server/messages/file_list.hpp"

#include <algorithm>
#include <set>

#include "server/log/text.hpp"

namespace match3::server {
namespace {

// These bound the memory that a list can ask for. A game's own limits are lower.
constexpr std::size_t max_list_parts = 64;
constexpr std::uint64_t max_version_bytes = 1024 * 1024 * 1024;
constexpr int max_changed_paths = 50;

using PartBytes = std::map<Hash, std::string>;

PartBytes fetch_all(const std::vector<Hash>& hashes, const FetchParts& fetch, std::uint64_t max_bytes) {
    PartBytes parts;
    std::uint64_t bytes = 0;
    for (std::size_t next = 0; next < hashes.size();) {
        const auto asked = std::span(hashes).subspan(next, std::min(hashes.size() - next, max_hashes_per_request));
        std::vector<std::string> given = fetch(asked);
        if (given.empty()) throw MissingPart(asked[0]);
        given.resize(std::min(given.size(), asked.size()));
        for (std::string& part : given) {
            const Hash& hash = hashes[next++];
            if (sha256({part}) != hash) throw BadVersion("the part " + to_hex(hash) + " is damaged");
            bytes += part.size();
            if (bytes > max_bytes) throw BadVersion("the files are larger than their list says");
            parts[hash] = std::move(part);
        }
    }
    return parts;
}

std::string join(std::span<const Hash> hashes, const PartBytes& parts) {
    std::string whole;
    for (const Hash& hash : hashes) whole += parts.at(hash);
    return whole;
}

bool stays_inside(const std::string& path) {
    const std::string closed = "/" + path + "/";
    const auto has = [&](std::string_view text) { return closed.find(text) != std::string::npos; };
    return is_plain_text(path) && !has("//") && !has("/./") && !has("/../");
}

void check(const v1::FileList& list) {
    std::uint64_t bytes = 0;
    std::string_view last;
    for (const v1::StoredFile& file : list.files()) {
        if (!stays_inside(file.path())) throw BadVersion("the list has a path that is not one within a folder");
        if (file.path() <= last) throw BadVersion("the list has " + file.path() + " twice, or out of order");
        if ((file.size() + max_part_bytes - 1) / max_part_bytes != static_cast<std::size_t>(file.parts_size())) {
            throw BadVersion("the list has the wrong number of parts for " + file.path());
        }
        last = file.path();
        bytes += file.size();
    }
    if (bytes > max_version_bytes) throw BadVersion("the files have more than 1 GB in all");
}

const v1::StoredFile* find(const v1::FileList& list, const std::string& path) {
    const auto found = std::partition_point(list.files().begin(), list.files().end(),
                                            [&](const v1::StoredFile& file) { return file.path() < path; });
    return found != list.files().end() && found->path() == path ? &*found : nullptr;
}

bool has_same(const v1::FileList& list, const v1::StoredFile& file) {
    const v1::StoredFile* own = find(list, file.path());
    return own != nullptr && own->size() == file.size() && std::ranges::equal(own->parts(), file.parts());
}

void note(const v1::StoredFile& file, v1::ChangedFiles& changed) {
    changed.set_count(changed.count() + 1);
    if (changed.paths_size() < max_changed_paths) changed.add_paths(file.path());
}

}  // namespace

CutFiles::CutFiles(const Files& files) {
    v1::FileList list;
    for (const auto& [path, bytes] : files) {
        v1::StoredFile& file = *list.add_files();
        file.set_path(path);
        file.set_size(static_cast<std::uint32_t>(bytes.size()));
        write_hashes(cut(bytes), *file.mutable_parts());
    }
    encoded_list_ = list.SerializeAsString();
    file_list = cut(encoded_list_);
}

std::vector<Hash> CutFiles::cut(std::string_view bytes) {
    std::vector<Hash> hashes;
    for (std::size_t start = 0; start < bytes.size(); start += max_part_bytes) {
        const std::string_view part = bytes.substr(start, max_part_bytes);
        parts[hashes.emplace_back(sha256({part}))] = part;
    }
    return hashes;
}

v1::FileList fetch_list(std::span<const Hash> file_list, const FetchParts& fetch) {
    if (file_list.size() > max_list_parts) throw BadVersion("the list of files is over 16 MB");
    const PartBytes parts = fetch_all({file_list.begin(), file_list.end()}, fetch, max_list_parts * max_part_bytes);
    v1::FileList list;
    if (!list.ParseFromString(join(file_list, parts))) throw BadVersion("these parts are not those of a FileList");
    check(list);
    return list;
}

ListedFiles fetch_files(v1::FileList list, const FetchParts& fetch, const ListedFiles& at_hand) {
    ListedFiles fetched{std::move(list)};
    std::set<Hash> wanted;
    std::uint64_t wanted_bytes = 0;
    for (const v1::StoredFile& file : fetched.list.files()) {
        if (has_same(at_hand.list, file)) {
            fetched.files[file.path()] = at_hand.files.at(file.path());
            continue;
        }
        for (const Hash& hash : read_hashes(file.parts())) wanted.insert(hash);
        wanted_bytes += file.size();
    }
    const PartBytes parts = fetch_all({wanted.begin(), wanted.end()}, fetch, wanted_bytes);
    for (const v1::StoredFile& file : fetched.list.files()) {
        if (fetched.files.contains(file.path())) continue;
        const std::string& bytes = fetched.files[file.path()] = join(read_hashes(file.parts()), parts);
        if (bytes.size() != file.size()) throw BadVersion("the list has the wrong size for " + file.path());
    }
    return fetched;
}

std::vector<Hash> read_hashes(const HashesField& field) {
    std::vector<Hash> hashes;
    for (const std::string& bytes : field) {
        const auto hash = from_bytes<Hash>(bytes);
        if (!hash) throw BadVersion("a part's hash must be 32 bytes");
        hashes.push_back(*hash);
    }
    return hashes;
}

void write_hashes(std::span<const Hash> hashes, HashesField& out) {
    for (const Hash& hash : hashes) out.Add(std::string(view(hash)));
}

v1::VersionChanges compare(const v1::FileList& before, const v1::FileList& after) {
    v1::VersionChanges changes;
    for (const v1::StoredFile& file : after.files()) {
        if (has_same(before, file)) continue;
        note(file, find(before, file.path()) != nullptr ? *changes.mutable_edited() : *changes.mutable_added());
    }
    for (const v1::StoredFile& file : before.files()) {
        if (find(after, file.path()) == nullptr) note(file, *changes.mutable_removed());
    }
    return changes;
}

}  // namespace match3::server
