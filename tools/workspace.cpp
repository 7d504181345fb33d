#include "tools/workspace.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "match3/toml_file/toml_file.hpp"
#include "tools/file_walk.hpp"
#include "tools/level_settings.hpp"
#include "tools/output_file.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view game_toml = "game.toml";
constexpr std::size_t max_game_toml_bytes = 2 * 1024 * 1024;
// As many as a game may have. A home folder may have far more, which are no levels.
constexpr std::size_t max_listed_files = 30'000;

bool is_toml(const fs::path& path) {
    return toml_file::upper_case(path.extension().string()) == ".TOML";
}

std::size_t max_bytes_of(const fs::path& path) {
    return path.filename() == game_toml ? max_game_toml_bytes : max_level_bytes;
}

std::optional<std::string> read_if_there(const fs::path& path) {
    return fs::exists(path) ? std::optional(read_file(path, max_bytes_of(path))) : std::nullopt;
}

}  // namespace

Workspace::Workspace(const std::string& path) {
    if (path.empty()) throw std::runtime_error("PATH must not be empty");
    fs::path given = fs::absolute(path).lexically_normal();
    if (given.filename() == game_toml) given = given.parent_path();
    const bool is_folder = fs::is_directory(given);
    if (!is_folder && !is_toml(given)) {
        throw std::runtime_error(printable(path) + (fs::exists(given)
                                                        ? " is no .toml file; match3 level import makes one of a map"
                                                        : " is no folder, and a new level's name ends with .toml"));
    }
    const std::string around = game_around(given);
    root_ = !around.empty() ? fs::absolute(around).lexically_normal() : is_folder ? given : given.parent_path();
    if (!root_.has_filename()) root_ = root_.parent_path();
    is_game_ = !around.empty() || (is_folder && fs::exists(given / game_toml));
    if (!is_folder) named_level_ = given.lexically_relative(root_);
    if (const auto problem = check_level_name(path); problem && !is_folder && !fs::exists(given)) {
        throw FileProblem(*problem);
    }
}

v1::ListSourceFilesResponse Workspace::list() const {
    std::set<std::string> paths;
    if (is_game_) paths.emplace(game_toml);
    if (!named_level_.empty()) paths.insert(named_level_);
    const std::string levels = is_game_ ? root_ / "levels" : root_;
    if (!is_one_file() && fs::exists(levels)) {
        for (FileWalk walk({&levels, 1}, ".toml"); const auto file = walk.next();) {
            paths.insert(fs::path(*file).lexically_relative(root_));
            if (paths.size() > max_listed_files) throw UnreadableFile(levels, "the folder has over 30,000 levels");
        }
    }
    v1::ListSourceFilesResponse list;
    list.set_folder(printable(root_.string()));
    list.set_one_file(is_one_file());
    for (const std::string& path : paths) {
        v1::SourceFile& file = *list.add_files();
        file.set_path(printable(path));
        try {
            if (const auto bytes = read_if_there(root_ / path)) server::write_source(path, *bytes, file);
        } catch (const FileProblem& problem) {
            file.set_problem(printable(problem.message()));
        }
    }
    return list;
}

fs::path Workspace::place_of(const std::string& path) const {
    const fs::path relative(path);
    const auto is_hidden = [](const fs::path& part) { return part.native().starts_with('.'); };
    const bool is_inside = path == printable(path) && relative.is_relative() &&
                           std::none_of(relative.begin(), relative.end(), is_hidden) &&
                           (is_game_ ? server::is_source_path(path) : is_toml(relative));
    if (path != named_level_ && (is_one_file() || !is_inside)) {
        throw std::invalid_argument(in_quotes(path) + " is not among the files that the editor was opened on");
    }
    // Saving must not put a file in the place of a link.
    return fs::weakly_canonical(root_ / relative);
}

void Workspace::save(const v1::SaveSourceFilesRequest& request) const {
    std::vector<std::pair<fs::path, const v1::SourceFile*>> edits;
    for (const v1::SourceFile& edit : request.files()) {
        const fs::path& place = edits.emplace_back(place_of(edit.path()), &edit).first;
        if (edit.text().size() > max_bytes_of(place))
            throw std::invalid_argument(in_quotes(edit.path()) + " is too large");
    }
    const auto check = [](const fs::path& place, const v1::SourceFile& edit) {
        const auto stored = read_if_there(place);
        server::require_unchanged(edit, stored ? &*stored : nullptr);
    };
    for (const auto& [place, edit] : edits) check(place, *edit);
    // So game.toml never lists a level that is not there yet.
    std::stable_partition(edits.begin(), edits.end(),
                          [](const auto& each) { return each.second->path() != game_toml; });
    for (const auto& [place, edit] : edits) {
        // Writing the others took time.
        check(place, *edit);
        replace_file(place, edit->text());
    }
}

}  // namespace match3::tools
