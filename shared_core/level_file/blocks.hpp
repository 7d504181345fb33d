#pragma once

#include <array>
#include <optional>
#include <vector>

#include "match3/rules/level.hpp"
#include "problems.hpp"

namespace match3 {

/// The blocks that a level file can name: the first built-in ones, its own, and then the later built-in ones.
class Blocks {
public:
    /// `own` is the file's [blocks] table, or null.
    Blocks(const toml::node* own, Problems& problems);

    /// The block that a token stands for, numbered as in this list. A countdown with no number has the counter 0.
    [[nodiscard]] std::optional<Cell> find(std::string_view token) const;
    [[nodiscard]] const Profile& profile(BlockId block) const { return profiles_[block - 1]; }
    [[nodiscard]] const std::vector<Profile>& profiles() const { return profiles_; }
    /// For a token such as "?*": that block in red, which stands for any color until `resolve`.
    [[nodiscard]] std::optional<Cell> find_in_any_color(std::string_view token) const;
    /// The built-in plain pieces come first, in the order of their colors.
    [[nodiscard]] static BlockId plain(Color color) { return static_cast<BlockId>(color); }

    /// Gives the level the profiles that it can meet, and renumbers its blocks to suit. Every replay carries them,
    /// which is why the others are left out.
    void resolve(LevelSpec& spec);

    /// After `resolve`: where the file defines one of the level's profiles, or null if it is built in.
    [[nodiscard]] const toml::node* definition(int profile_index) const { return kept_[profile_index]; }

private:
    void add_own(const toml::node& own, Problems& problems);
    void add_own(const toml::key& name, const toml::node& definition, Problems& problems);
    /// Marks all that the level draws, lists, deals or emits.
    [[nodiscard]] std::array<bool, max_profiles + 1> find_named(LevelSpec& spec) const;

    std::vector<Profile> profiles_;
    std::vector<const toml::node*> definitions_;
    std::vector<const toml::node*> kept_;
};

}  // namespace match3
