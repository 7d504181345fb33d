#include <algorithm>
#include <filesystem>
#include <map>

#include "match3/level_file/level_file.hpp"
#include "match3/model/embedded_file.hpp"
#include "match3/toml_file/toml_file.hpp"

namespace match3 {

std::span<const EmbeddedFile> built_in_level_files();

namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_id_length = 64;
// Each is held in memory, and listed in one answer.
constexpr std::size_t max_levels_in_folder = 10'000;

LevelFile read_level(const std::string& path) {
    return parse_level(read_file(path, max_level_bytes), path);
}

/// An id travels in messages, logs and replays.
bool is_valid_id(const std::string& id) {
    const auto allowed = [](unsigned char c) { return (c < 0x80 && std::isalnum(c) != 0) || c == '-' || c == '_'; };
    return id.size() <= max_id_length && std::all_of(id.begin(), id.end(), allowed);
}

void add_folder(const fs::path& folder, bool campaign, std::map<std::string, LevelFile>& levels) {
    std::error_code error;
    std::vector<fs::path> paths;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        const bool hidden = entry.path().filename().string().starts_with('.');
        if (!hidden && toml_file::upper_case(entry.path().extension().string()) == ".TOML") paths.push_back(entry);
    }
    if (error) throw UnreadableFile(folder, error.message());
    if (paths.size() > max_levels_in_folder) {
        throw FileProblem(folder, 0, "a folder may hold at most " + std::to_string(max_levels_in_folder) + " levels");
    }
    std::sort(paths.begin(), paths.end());
    for (const fs::path& path : paths) {
        LevelFile file = read_level(path);
        file.in_campaign = campaign;
        const std::string id = file.id;
        if (!is_valid_id(id)) {
            throw FileProblem(path, 0, "the file's name is the level's id: use up to 64 letters, digits, - and _");
        }
        if (!levels.emplace(id, std::move(file)).second) throw FileProblem(path, 0, "another level has the id " + id);
    }
}

}  // namespace

std::vector<LevelFile> load_levels(const std::string& folder) {
    std::map<std::string, LevelFile> by_id;
    if (!folder.empty()) {
        add_folder(folder, false, by_id);
        const fs::path campaign = fs::path(folder) / "campaign";
        if (fs::exists(campaign)) add_folder(campaign, true, by_id);
    }
    for (const EmbeddedFile& built_in : built_in_level_files()) {
        LevelFile file = parse_level(built_in.bytes, std::string(built_in.path));
        LevelFile& kept = by_id.try_emplace(file.id, file).first->second;
        kept.in_campaign = kept.in_campaign || built_in.path.starts_with("campaign/");
    }
    std::vector<LevelFile> levels;
    levels.reserve(by_id.size());
    for (auto& [id, file] : by_id) levels.push_back(std::move(file));
    return levels;
}

LevelFile find_level(const std::string& path_or_id) {
    std::error_code ignored;
    if (fs::is_regular_file(path_or_id, ignored) || !is_valid_id(path_or_id)) return read_level(path_or_id);
    const std::vector<LevelFile> levels = load_levels();
    std::vector<std::string_view> ids;
    for (const LevelFile& file : levels) {
        if (file.id == path_or_id) return file;
        ids.emplace_back(file.id);
    }
    throw UnreadableFile(path_or_id, "no such file, and " + unknown("built-in level", path_or_id, ids));
}

}  // namespace match3
