#pragma once

// Which files belong to a game, and how they may be named.

#include "findings.hpp"

namespace match3 {

inline constexpr std::string_view game_toml_path = "game.toml";

enum class FileKind : std::uint8_t { game_toml, level, theme, picture, sound, translation, word_list };

/// Nothing for a file that is no part of a game.
[[nodiscard]] std::optional<FileKind> kind_of(std::string_view path);

/// Leaves out, with a finding, each file whose path or size is not allowed.
void keep_allowed(GameFiles& files, Findings& findings);

/// Why a picture or a sound cannot be named so, if it cannot.
[[nodiscard]] std::optional<std::string> check_reference(const GameFiles& files, std::string_view path, FileKind kind);

/// Each NAME.json of a server's folder of themes, by its path on disk. Throws `UnreadableFile`.
[[nodiscard]] GameFiles read_theme_folder(const std::string& folder, Findings& findings);

[[nodiscard]] std::string lower_case(std::string_view text);
/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(std::string_view path);
[[nodiscard]] std::string stem_of(std::string_view path);
[[nodiscard]] std::string_view without_byte_order_mark(std::string_view text);

/// As `unknown`, but it lists the known words only if they are few.
[[nodiscard]] std::string unknown_among(std::string_view what, std::string_view word,
                                        std::span<const std::string_view> known);

}  // namespace match3
