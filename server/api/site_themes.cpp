#include <algorithm>
#include <boost/json/parser.hpp>
#include <filesystem>
#include <set>

#include "match3/toml_file/file_problem.hpp"
#include "server/api/site.hpp"

namespace match3::server {
namespace {

namespace fs = std::filesystem;

// A phone fetches a theme before it can show the level, and the server keeps them all in memory.
constexpr std::size_t max_theme_bytes = 64 * 1024;
constexpr std::size_t max_themes = 256;
constexpr std::size_t max_name_length = 32;

std::string lower_case(std::string text) {
    for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return text;
}

/// In lower case, as a level's `theme` is.
std::string name_of(const fs::path& file) {
    std::string name = lower_case(file.stem().string());
    if (name.size() > max_name_length ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
        throw FileProblem(
            file, 0,
            "a theme's name is at most " + std::to_string(max_name_length) + R"( letters, digits, "-" or "_")");
    }
    return name;
}

/// Links within the folder are fine: a mounted Kubernetes ConfigMap is made of them.
void check_is_inside(const fs::path& file, const fs::path& folder) {
    std::error_code error;
    const fs::path target = fs::canonical(file, error);
    if (error) throw UnreadableFile(file, error.message());
    if (*target.lexically_relative(fs::canonical(folder)).begin() == "..") {
        throw FileProblem(file, 0, "this link leads out of the themes folder");
    }
}

std::string read_theme(const fs::path& file) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    std::string text = read_file(file, max_theme_bytes);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    boost::json::parser parser;
    boost::json::error_code error;
    const std::string_view understood(text.data(), parser.write(text, error));
    if (error) {
        const int line = 1 + static_cast<int>(std::count(understood.begin(), understood.end(), '\n'));
        const std::string_view rest = std::string_view(text).substr(understood.size());
        const std::string place = rest.empty() ? "the end" : in_quotes(rest.substr(0, rest.find_first_of("\r\n")));
        throw FileProblem(file, line, "this is not JSON in UTF-8: " + error.message() + " at " + place);
    }
    if (!parser.release().is_object()) throw FileProblem(file, 1, "a theme is one JSON object, in { and }");
    return text;
}

/// A JSON array. The names need no escaping.
std::string list_themes(const Site& site) {
    std::string list;
    for (const fs::path file : site.names()) {
        if (file.parent_path() == "themes") list += (list.empty() ? "\"" : ",\"") + file.stem().string() + '"';
    }
    return "[" + list + "]";
}

}  // namespace

void add_themes(Site& site, Router& router, const std::string& folder) {
    std::set<std::string> names;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        const fs::path& file = entry.path();
        if (lower_case(file.extension()) != ".json" || file.filename().string().starts_with('.')) continue;
        const std::string name = name_of(file);
        if (!names.insert(name).second) throw FileProblem(file, 0, "another theme is also named " + in_quotes(name));
        if (names.size() > max_themes) {
            throw FileProblem(folder, 0, "there are more than " + std::to_string(max_themes) + " themes");
        }
        check_is_inside(file, folder);
        site.add(router, "themes/" + name + ".json", read_theme(file));
    }
    if (error) throw UnreadableFile(folder, error.message());
    site.add(router, "themes.json", list_themes(site));
}

}  // namespace match3::server
