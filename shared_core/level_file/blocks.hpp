#pragma once

#include <optional>
#include <vector>

#include "match3/rules/level.hpp"
#include "match3/toml_file/toml_file.hpp"

namespace match3 {

/// The blocks that a level file can name: the built-in ones, then its own.
class Blocks {
public:
    /// `own` is the file's [blocks] table, or null.
    explicit Blocks(const toml::node* own);

    /// The cell that a token stands for, with a block numbered as in this list.
    [[nodiscard]] std::optional<Cell> find(std::string_view token) const;

    /// Gives the level the profiles that it can meet, and renumbers its cells to suit. Every replay carries them,
    /// which is why the others are left out.
    void resolve(LevelSpec& spec);

    /// After `resolve`: where the file defines one of the level's profiles, or null if it is built in.
    [[nodiscard]] const toml::node* definition(int profile_index) const { return kept_[profile_index]; }

private:
    void add_own(const toml::key& name, const toml::node& definition);

    std::vector<Profile> profiles_;
    std::vector<const toml::node*> definitions_;
    std::vector<const toml::node*> kept_;
};

/// "line", "blast", "bomb" or "flyer".
[[nodiscard]] Behavior as_behavior(const toml::node& node, std::string_view name);

}  // namespace match3
