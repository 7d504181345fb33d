#include "section.hpp"

#include "game_files.hpp"

namespace match3 {

using namespace toml_file;

std::string as_line(const toml::node& node, std::string_view key, std::size_t max_length) {
    std::string text = as_text(node, key);
    text.erase(0, text.find_first_not_of(' ')).erase(text.find_last_not_of(' ') + 1);
    if (text.empty() || text.size() > max_length || std::ranges::any_of(text, [](unsigned char c) { return c < ' '; }))
        fail(node.source(), std::string(key) + " must be one line of 1 to " + std::to_string(max_length) + " bytes");
    return text;
}

std::string as_picture(const toml::node& node, std::string_view key, const GameFiles& files) {
    constexpr std::size_t max_written_path_bytes = 2'000;
    std::string path = as_line(node, key, max_written_path_bytes);
    std::ranges::replace(path, '\\', '/');
    if (path.starts_with("./")) path.erase(0, 2);
    if (const auto cause = check_reference(files, path, FileKind::picture)) fail(node.source(), *cause);
    return path;
}

}  // namespace match3
