#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "blocks.hpp"

namespace match3 {

/// All that one token of a board says.
struct DrawnCell {
    Cell cell;
    bool starts_empty = false;
    bool random_color = false;
    bool wall_right = false;
    bool wall_below = false;
    bool dry = false;
    // The numbers that the file gives them, or 0.
    int treasure = 0;
    int portal_in = 0;
    int portal_out = 0;
    std::optional<std::vector<Spawn>> spawner;
};

/// The marks that a level file can put on a cell: the built-in ones, and its own floors, covers and spawners.
class Marks {
public:
    Marks(const toml::table& document, const Blocks& blocks, Problems& problems);

    /// Adds a mark, such as "ICE2", to a cell. A kind of floor or cover joins the terrain when it is first used, so
    /// that its number follows from the board alone. Throws if the mark is unknown or does not fit.
    void apply(std::string_view text, const toml::source_region& where, DrawnCell& drawn, Terrain& terrain) const;

    /// Whether the name is that of a floor or a cover.
    [[nodiscard]] bool names_a_kind(const std::string& name) const;
    /// Adds every kind of floor and cover, however many there are.
    void list_kinds(Terrain& terrain) const;

private:
    using Meaning = std::variant<FloorKind, CoverKind, std::vector<Spawn>>;

    template <class Read>
    void read_own(const toml::table& document, std::string_view key, Problems& problems, Read read);

    /// By their names in upper case.
    std::map<std::string, Meaning> named_;
};

/// Adds what the cells' marks say to the terrain and the deal. `rows` has where each row of the board stands.
void lay_out(const std::vector<DrawnCell>& cells, const std::vector<toml::source_region>& rows, LevelSpec& spec,
             Problems& problems);

}  // namespace match3
