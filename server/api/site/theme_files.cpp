#include "server/api/site/theme_files.hpp"

#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/json/parser.hpp>
#include <filesystem>

#include "match3/model/embedded_file.hpp"

namespace match3 {
std::span<const EmbeddedFile> built_in_theme_files();
}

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

std::set<std::string> tiles_in(std::string_view theme) {
    std::set<std::string> names;
    const boost::json::value parsed = boost::json::parse(theme);
    const boost::json::value* tiles = parsed.as_object().if_contains("tiles");
    if (tiles == nullptr || !tiles->is_object()) return names;
    for (const auto& tile : tiles->as_object()) names.emplace(tile.key());
    return names;
}

}  // namespace

std::map<std::string, std::string> read_themes(const std::string& folder) {
    std::map<std::string, std::string> themes;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        const fs::path& file = entry.path();
        if (lower_case(file.extension()) != ".json" || file.filename().string().starts_with('.')) continue;
        const std::string name = name_of(file);
        if (themes.contains(name)) throw FileProblem(file, 0, "another theme is also named " + in_quotes(name));
        if (themes.size() == max_themes) {
            throw FileProblem(folder, 0, "there are more than " + std::to_string(max_themes) + " themes");
        }
        check_is_inside(file, folder);
        themes[name] = read_theme(file);
    }
    if (error) throw UnreadableFile(folder, error.message());
    return themes;
}

ThemeTiles read_theme_tiles(const std::string& folder) {
    ThemeTiles themes;
    for (const EmbeddedFile& file : built_in_theme_files()) themes[name_of(file.path)] = tiles_in(file.bytes);
    // A theme gives only what differs from the built-in default.
    const std::set<std::string> inherited = themes.at(Look().theme);
    if (!folder.empty()) {
        for (const auto& [name, text] : read_themes(folder)) themes[name] = tiles_in(text);
    }
    for (auto& [name, tiles] : themes) tiles.insert(inherited.begin(), inherited.end());
    return themes;
}

}  // namespace match3::server
