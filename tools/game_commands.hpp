#pragma once

// The commands for a game's folder. They end as those of commands.hpp do.

#include <string>
#include <vector>

namespace match3 {
struct CheckedGame;
}

namespace match3::tools {

struct GameFolderOptions {
    std::string folder;
};
int game_new(const GameFolderOptions& options, bool json);
int game_check(const GameFolderOptions& options, bool json);

/// Whether `match3 check` fails for it.
[[nodiscard]] bool has_mistakes(const CheckedGame& checked);

struct CheckNamesOptions {
    std::vector<std::string> names;
    std::string file;
    /// Empty for the built-in game.
    std::string game;
};
int check_names(const CheckNamesOptions& options, bool json);

struct TranslateOptions {
    std::string folder;
    /// Empty for every text.
    std::string language;
    std::string out;
    /// A file of translated texts, to merge into the language's.
    std::string add;
};
int game_translate(const TranslateOptions& options, bool json);

/// Prints what `match3 check` does, and returns its exit status.
int report_game(const CheckedGame& checked, bool json);

}  // namespace match3::tools
