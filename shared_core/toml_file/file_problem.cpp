#include "match3/toml_file/file_problem.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <utility>
#include <vector>

namespace match3 {
namespace {

constexpr std::size_t max_quoted_bytes = 48;

std::string place(const std::string& file, int line) {
    return file + (line > 0 ? ":" + std::to_string(line) : "") + ": ";
}

std::size_t edit_distance(std::string_view typed, std::string_view known) {
    std::vector<std::size_t> row(known.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const unsigned char letter : typed.substr(0, max_quoted_bytes)) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(known[i - 1]));
            const std::size_t replaced = diagonal + (same ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

FileProblem::FileProblem(const std::string& file, int line, const std::string& message, std::vector<Position> cells)
    : std::runtime_error(place(file, line) + message),
      file_length_(file.size()),
      message_start_(place(file, line).size()),
      line_(line),
      cells_(std::make_shared<std::vector<Position>>(std::move(cells))) {}

FileProblem FileProblem::with_cells(const std::vector<Position>& more) const {
    std::vector<Position> all = cells();
    for (const Position at : more) {
        if (std::find(all.begin(), all.end(), at) == all.end()) all.push_back(at);
    }
    return {file(), line_, message(), std::move(all)};
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (error) throw UnreadableFile(path, error.message());
    if (!std::filesystem::is_regular_file(status)) throw UnreadableFile(path, "not a regular file");
    const auto size = std::filesystem::file_size(path, error);
    if (error) throw UnreadableFile(path, error.message());
    if (size > max_bytes) throw FileProblem(path, 0, "the file is over " + std::to_string(max_bytes / 1024) + " KB");

    std::string bytes(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw UnreadableFile(path, std::strerror(errno));
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) throw UnreadableFile(path, "reading failed");
    return bytes;
}

std::string in_quotes(std::string_view text) {
    std::size_t length = std::min(text.size(), max_quoted_bytes);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;  // keep UTF-8 whole
    std::string shown(text.substr(0, length));
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return '"' + shown + (length < text.size() ? "...\"" : "\"");
}

std::string unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
    std::string message = "unknown " + std::string(what) + " " + in_quotes(word);
    if (known.empty()) return message;
    const std::string_view nearest = *std::min_element(
        known.begin(), known.end(), [&](auto a, auto b) { return edit_distance(word, a) < edit_distance(word, b); });
    if (edit_distance(word, nearest) * 2 <= std::max(nearest.size(), word.size())) {
        return message + "; did you mean " + in_quotes(nearest) + "?";
    }
    const char* separator = "; expected one of ";
    for (const std::string_view each : known) message.append(std::exchange(separator, ", ")).append(each);
    return message;
}

}  // namespace match3
