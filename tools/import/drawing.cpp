#include "tools/import/drawing.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <boost/json/serialize.hpp>

#include "match3/level_file/sheet.hpp"
#include "match3/level_file/symbols.hpp"
#include "match3/toml_file/toml_file.hpp"
#include "tools/import/tiled.hpp"

namespace match3::tools {
namespace {

/// Excel's "Unicode text" is UTF-16.
std::string to_utf8(std::string bytes, const std::string& path) {
    if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) return bytes;
    std::string text(2 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) != -1) {
        iconv(converter, &from, &unread, &to, &room);
        iconv_close(converter);
    }
    if (unread != 0) throw FileProblem(path, 0, "its UTF-16 cannot be read; save it as UTF-8");
    text.resize(text.size() - room);
    return text;
}

Drawing from_sheet(std::string_view text, const std::string& path) {
    const Symbols symbols;
    Sheet sheet = read_sheet(text, path, [&](std::string_view each) { return !symbols.mistake_in(each); });
    Drawing drawing{{}, std::move(sheet.settings), std::move(sheet.notes)};
    for (std::size_t y = 0; y < sheet.rows.size(); ++y) {
        auto& row = drawing.rows.emplace_back();
        for (std::string& symbol : sheet.rows[y]) row.push_back({std::move(symbol), sheet.lines[y]});
    }
    return drawing;
}

/// JSON's strings are TOML's too.
std::string toml_string(std::string_view text) {
    return boost::json::serialize(boost::json::string_view(text.data(), text.size()));
}

std::string setting_line(const std::string& key, const std::string& value) {
    std::string path;
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
        end = key.find('.', start);
        const std::string part = key.substr(start, end - start);
        const bool is_bare = !part.empty() && std::ranges::all_of(part, [](unsigned char c) {
            return (c < 0x80 && std::isalnum(c) != 0) || c == '_';
        });
        path += (start == 0 ? "" : ".") + (is_bare ? part : toml_string(part));
    }
    const std::string upper = toml_file::upper_case(value);
    const bool is_text = key == "name" || key == "tip" || key == "theme" || key == "tile";
    const bool is_toml = value.find_first_of("[{\"0123456789") == 0;
    const std::string written = upper == "TRUE"    ? "true"
                                : upper == "FALSE" ? "false"
                                : is_toml          ? value
                                                   : toml_string(value);
    return path + " = " + (is_text ? toml_string(value) : written) + "\n";
}

}  // namespace

std::string settings_text(const Drawing& drawing, const std::string& path) {
    std::string text;
    for (const auto& [key, value] : drawing.settings) {
        text += setting_line(key, value);
        try {
            (void)toml_file::parse(text, path);
        } catch (const FileProblem& problem) {
            throw FileProblem(path, 0, in_quotes(key) + " cannot be " + in_quotes(value) + ": " + problem.message());
        }
    }
    return text;
}

void check_size(const std::string& path, std::int64_t width, std::int64_t height) {
    if (std::min(width, height) >= min_board_side && std::max(width, height) <= max_board_side) return;
    throw FileProblem(path, 0,
                      fmt::format("a board has 3 to 12 columns and rows, and this has {} by {}", width, height));
}

Drawing read_drawing(std::string bytes, const std::string& path, const std::string& property) {
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
        throw FileProblem(path, 0, "this is a workbook; save the sheet as CSV, or paste its cells into the editor");
    }
    const std::string text = to_utf8(std::move(bytes), path);
    return is_tiled(text) ? read_tiled(text, path, property) : from_sheet(text, path);
}

std::string write_level(Drawing& drawing, const std::string& path, const std::string& blank) {
    const std::size_t width = drawing.rows.at(0).size();
    const std::size_t height = drawing.rows.size();
    check_size(path, static_cast<std::int64_t>(width), static_cast<std::int64_t>(height));
    std::string text = settings_text(drawing, path);
    const Symbols symbols(text);
    std::vector<std::size_t> widths(width);
    int blanks = 0;
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            auto& [symbol, line, walls] = drawing.rows[y][x];
            blanks += symbol.empty() ? 1 : 0;
            const auto mistake = symbols.mistake_in(symbol.empty() ? blank : symbol);
            if (mistake) throw FileProblem(path, line, fmt::format("row {}, column {}: {}", y + 1, x + 1, *mistake));
            if (symbol.empty()) symbol.append(blank).append(walls);
            symbol = toml_file::upper_case(symbol);
            widths[x] = std::max(widths[x], symbol.size());
        }
    }
    if (blanks != 0 && blank == ".") {
        drawing.notes.push_back(fmt::format("Made {} of {} empty {}; --blank '?' makes random pieces of them.",
                                            blanks == 1 ? "a hole" : "holes", blanks, blanks == 1 ? "cell" : "cells"));
    }
    text += "board = \"\"\"\n";
    for (const auto& row : drawing.rows) {
        std::string line;
        for (std::size_t x = 0; x < width; ++x) line += fmt::format("{:<{}} ", row[x].symbol, widths[x]);
        const std::string quoted = toml_string(boost::trim_right_copy(line));
        text += quoted.substr(1, quoted.size() - 2) + "\n";
    }
    return text + "\"\"\"\n";
}

}  // namespace match3::tools
