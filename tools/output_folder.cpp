#include "tools/output_folder.hpp"

#include <fmt/core.h>

#include <fstream>

#include "match3/toml_file/file_problem.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_named_paths = 5;

bool holds(const fs::path& path, const std::string& bytes) {
    try {
        return read_file(path, bytes.size()) == bytes;
    } catch (const FileProblem&) {
        return false;
    }
}

void write_file(const fs::path& path, const std::string& bytes) {
    if (holds(path, bytes)) return;
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    const fs::path draft = path.parent_path() / ".match3-draft";
    if (!error) {
        std::ofstream out(draft, std::ios::binary);
        out << bytes;
        out.close();
        if (!out) error = {errno, std::generic_category()};
    }
    if (!error) fs::rename(draft, path, error);
    if (!error) return;
    const std::string cause = error.message();
    fs::remove(draft, error);
    throw std::runtime_error("cannot write " + printable(path.string()) + ": " + cause);
}

}  // namespace

std::vector<std::string> files_in_the_way(const fs::path& folder, const server::Files& files) {
    std::vector<std::string> paths;
    for (const auto& [path, bytes] : files) {
        std::error_code unknown;
        if (fs::exists(fs::symlink_status(folder / path, unknown)) && !holds(folder / path, bytes))
            paths.push_back(path);
    }
    return paths;
}

void write_files(const fs::path& folder, const server::Files& files, std::string_view last) {
    if (folder.empty()) throw std::runtime_error("the folder's name is empty");
    for (const auto& [path, bytes] : files) {
        if (path != last) write_file(folder / path, bytes);
    }
    if (const auto found = files.find(last); found != files.end()) write_file(folder / last, found->second);
}

std::string first_few(const std::vector<std::string>& paths) {
    std::string text;
    for (std::size_t i = 0; i < std::min(paths.size(), max_named_paths); ++i) {
        text += (i == 0 ? "" : ", ") + printable(paths[i]);
    }
    return paths.size() > max_named_paths ? fmt::format("{} and {} more", text, paths.size() - max_named_paths) : text;
}

}  // namespace match3::tools
