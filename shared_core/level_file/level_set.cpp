#include <algorithm>
#include <filesystem>

#include "match3/level_file/level_check.hpp"
#include "match3/model/embedded_file.hpp"
#include "match3/toml_file/toml_file.hpp"
#include "use_checks.hpp"

namespace match3 {

std::span<const EmbeddedFile> built_in_level_files();

namespace {

namespace fs = std::filesystem;

// Each is held in memory, and listed in one answer.
constexpr std::size_t max_levels_in_folder = 10'000;
// A subfolder may hold anything, and a reload must not wait for a walk through all of it.
constexpr int max_entries_searched = 10'000;

/// An id travels in messages, logs and replays.
bool is_valid_id(const std::string& id) {
    const auto allowed = [](unsigned char c) { return (c < 0x80 && std::isalnum(c) != 0) || c == '-' || c == '_'; };
    return id.size() <= max_level_id_length && std::all_of(id.begin(), id.end(), allowed);
}

bool is_hidden(const fs::path& path) {
    return path.filename().string().starts_with('.');
}

bool has_extension(const fs::path& path, std::string_view upper_case_extension) {
    return toml_file::upper_case(path.extension().string()) == upper_case_extension;
}

std::vector<LevelText> built_in_levels(const LevelSettings& settings) {
    std::vector<LevelText> levels;
    for (const EmbeddedFile& file : built_in_level_files()) {
        const fs::path path(file.path);
        levels.push_back(
            {path, "built-in " + path.string(), file.bytes, path.parent_path() == campaign_folder, settings.theme});
    }
    return levels;
}

/// Some level file at any depth under the folder. What cannot be listed, such as lost+found, holds none.
std::optional<fs::path> find_level_under(const fs::path& folder) {
    std::error_code error;
    fs::recursive_directory_iterator walk(folder, fs::directory_options::skip_permission_denied, error);
    for (int seen = 0; !error && walk != end(walk) && seen < max_entries_searched; walk.increment(error), ++seen) {
        if (is_hidden(*walk)) {
            walk.disable_recursion_pending();
        } else if (has_extension(*walk, ".TOML")) {
            return walk->path();
        }
    }
    return std::nullopt;
}

/// Gathers levels, and what is wrong with them.
class LevelSet {
public:
    LevelSet(std::span<const LevelText> own, const LevelSettings& settings) : settings_(settings) {
        for (const LevelText& level : own) own_.emplace(fs::path(level.path).stem(), level);
    }

    void add_file(const std::string& path, bool in_campaign_folder) {
        checked_.files.push_back(path);
        const std::string id = fs::path(path).stem();
        if (!ids_.insert(id).second) return refuse(FileProblem(path, 0, "another level has the id " + id));
        std::error_code ignored;
        if (fs::status(path, ignored).type() == fs::file_type::not_found) {
            throw UnreadableFile(path, "the file is gone");
        }
        try {
            const auto own = own_.find(id);
            const bool replaces = own != own_.end();
            add_text({path, path, read_file(path, max_level_bytes),
                      in_campaign_folder || (replaces && own->second.in_campaign),
                      replaces ? own->second.theme : settings_.theme});
        } catch (const UnreadableFile&) {
            throw;
        } catch (const FileProblem& too_large) {
            refuse(too_large);
        }
    }

    void add_folder(const fs::path& folder, bool is_campaign) {
        std::error_code error;
        std::set<fs::path> entries;
        for (const auto& entry : fs::directory_iterator(folder, error)) {
            if (!is_hidden(entry)) entries.insert(entry);
        }
        if (error) throw UnreadableFile(folder, error.message());
        const auto is_level = [](const fs::path& path) { return has_extension(path, ".TOML"); };
        if (std::ranges::count_if(entries, is_level) > std::ptrdiff_t{max_levels_in_folder}) {
            return refuse(FileProblem(folder, 0,
                                      "a folder may hold at most " + std::to_string(max_levels_in_folder) + " levels"));
        }
        for (const fs::path& path : entries) {
            if (is_level(path)) {
                add_file(path, is_campaign);
                if (const auto problem = check_level_name(path)) refuse(*problem);
            } else if (is_campaign || path.filename() != campaign_folder) {
                note_if_passed_over(path);
            }
        }
    }

    /// Those that no file has replaced.
    void add_own() {
        for (const auto& [id, level] : own_) {
            if (ids_.insert(id).second) add_text(level);
        }
    }

    void require_mode_levels(const std::string& folder) {
        for (const auto& [mode, id] : settings_.mode_levels) {
            if (ids_.contains(id)) continue;
            const std::string where =
                folder.empty() ? "the game's levels" : (fs::path(folder) / (id + ".toml")).string();
            refuse(FileProblem(where, 0, mode_level_refusal(mode, id, "there is no such level")));
        }
    }

    CheckedLevels take() {
        std::ranges::sort(checked_.levels, {}, &LevelFile::id);
        return std::move(checked_);
    }

private:
    void refuse(const FileProblem& problem) { checked_.add(Severity::refusal, problem); }

    void add_text(const LevelText& level) {
        LevelFile file;
        try {
            file = parse_level(level.text, level.path);
        } catch (const FileProblem& first) {
            if (!checked_.refusal) checked_.refusal = first;
            for (const FileProblem& problem : check_level(level.text, level.path)) refuse(problem);
            return;
        }
        const toml::table document = toml_file::parse(level.text, level.path);
        if (!document.contains("theme")) file.look.theme = level.theme;
        file.in_campaign = level.in_campaign;
        for (const auto& [severity, problem] : check_use(file, document, level.label, settings_))
            checked_.add(severity, problem);
        checked_.levels.push_back(std::move(file));
    }

    void note_if_passed_over(const fs::path& path) {
        // Some editors add this to a name, and then hide it.
        if (has_extension(path, ".TXT") && has_extension(path.stem(), ".TOML")) {
            checked_.add(Severity::mistake, FileProblem(path, 0, "not loaded, since a level's name ends with .toml"));
        } else if (const auto level = find_level_under(path)) {
            checked_.add(Severity::mistake,
                         FileProblem(path, 0,
                                     "the levels in this subfolder, such as " +
                                         in_quotes(level->lexically_relative(path).string()) +
                                         ", are not loaded. Move them into the folder of levels or its campaign/, or "
                                         "hide the subfolder with a dot before its name"));
        }
    }

    const LevelSettings& settings_;
    std::map<std::string, LevelText> own_;
    /// Also of the files that were refused.
    std::set<std::string> ids_;
    CheckedLevels checked_;
};

}  // namespace

CheckedLevels check_levels(std::span<const LevelText> own, const std::string& folder, const LevelSettings& settings) {
    LevelSet levels(own, settings);
    if (!folder.empty()) {
        levels.add_folder(folder, false);
        const fs::path campaign = fs::path(folder) / campaign_folder;
        if (fs::exists(campaign)) levels.add_folder(campaign, true);
    }
    levels.add_own();
    levels.require_mode_levels(folder);
    return levels.take();
}

CheckedLevels check_level_folder(const std::string& folder, const LevelSettings& settings) {
    return check_levels(built_in_levels(settings), folder, settings);
}

CheckedLevels check_campaign_folder(const std::string& folder, const LevelSettings& settings) {
    LevelSet levels({}, settings);
    levels.add_folder(folder, true);
    return levels.take();
}

CheckedLevels check_level_file(const std::string& path, const LevelSettings& settings) {
    LevelSet levels(built_in_levels(settings), settings);
    levels.add_file(path, is_campaign_folder(fs::absolute(path).parent_path()));
    return levels.take();
}

std::optional<FileProblem> check_level_name(const std::string& path) {
    if (is_valid_id(fs::path(path).stem())) return std::nullopt;
    return FileProblem(path, 0, "the file's name is the level's id: use up to 64 letters, digits, - and _");
}

bool is_campaign_folder(const std::string& folder) {
    return (fs::absolute(folder) / "").lexically_normal().parent_path().filename() == campaign_folder;
}

std::vector<LevelFile> load_levels(const std::string& folder) {
    CheckedLevels checked = check_level_folder(folder, {});
    if (checked.refusal) throw FileProblem(*checked.refusal);
    return std::move(checked.levels);
}

LevelFile find_level(const std::string& path_or_id) {
    std::error_code ignored;
    if (fs::is_regular_file(path_or_id, ignored) || !is_valid_id(path_or_id)) {
        return parse_level(read_file(path_or_id, max_level_bytes), path_or_id);
    }
    const std::vector<LevelFile> levels = load_levels();
    std::vector<std::string_view> ids;
    for (const LevelFile& file : levels) {
        if (file.id == path_or_id) return file;
        ids.emplace_back(file.id);
    }
    throw UnreadableFile(path_or_id, "no such file, and " + unknown("built-in level", path_or_id, ids));
}

}  // namespace match3
