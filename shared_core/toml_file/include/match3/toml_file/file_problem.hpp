#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "match3/model/cell.hpp"

namespace match3 {

/// A mistake in a file that a person wrote. `what()` is "FILE:LINE: MESSAGE".
class FileProblem : public std::runtime_error {
public:
    /// Line 0 means the file as a whole.
    FileProblem(const std::string& file, int line, const std::string& message, std::vector<Position> cells = {});

    [[nodiscard]] std::string file() const { return {what(), file_length_}; }
    [[nodiscard]] int line() const { return line_; }
    [[nodiscard]] std::string message() const { return what() + message_start_; }
    /// The cells of a level's board that it is about, if it is about any.
    [[nodiscard]] const std::vector<Position>& cells() const { return *cells_; }
    /// The same problem, about these cells too.
    [[nodiscard]] FileProblem with_cells(const std::vector<Position>& more) const;

private:
    std::size_t file_length_;
    std::size_t message_start_;
    int line_;
    /// Shared, so that copying the exception cannot throw.
    std::shared_ptr<const std::vector<Position>> cells_;
};

/// A file that could not be read at all.
class UnreadableFile : public FileProblem {
public:
    UnreadableFile(const std::string& file, const std::string& message) : FileProblem(file, 0, message) {}
};

/// The whole of a regular file. Throws `UnreadableFile`, or `FileProblem` if it is larger than `max_bytes`.
[[nodiscard]] std::string read_file(const std::string& path, std::size_t max_bytes);

/// Someone's text, made fit for one line of a message: in quotes, cut short, with control characters replaced.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// `unknown WHAT "WORD"`, followed by the nearest known word, or by all of them if none is near.
[[nodiscard]] std::string unknown(std::string_view what, std::string_view word,
                                  std::span<const std::string_view> known);

}  // namespace match3
