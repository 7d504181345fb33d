#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace match3 {

/// Help that costs no move. The values are those of the schema, and are stored.
enum class Booster : std::uint8_t {
    hammer = 1,
    free_swap = 2,
    shuffle = 3,
    extra_moves = 4,
    starting_specials = 5,
    row = 6,
    column = 7,
};

inline constexpr std::array<Booster, 7> all_boosters{Booster::hammer,      Booster::free_swap,         Booster::shuffle,
                                                     Booster::extra_moves, Booster::starting_specials, Booster::row,
                                                     Booster::column};
/// Those that rules version 1 has.
inline constexpr std::array<Booster, 5> first_boosters{Booster::hammer, Booster::free_swap, Booster::shuffle,
                                                       Booster::extra_moves, Booster::starting_specials};

// Of each kind, from the level and again from the game. It bounds a record, since boosters cost no move.
inline constexpr std::uint32_t max_boosters = 99;
inline constexpr std::uint32_t moves_per_extra_moves = 5;

constexpr bool aims_at_a_cell(Booster booster) {
    return booster == Booster::hammer || booster == Booster::row || booster == Booster::column;
}

/// The enumerator's own name.
[[nodiscard]] std::string_view name(Booster booster);

/// How many of each booster.
class Boosters {
public:
    std::uint32_t& operator[](Booster booster) { return counts_[static_cast<int>(booster) - 1]; }
    std::uint32_t operator[](Booster booster) const { return counts_[static_cast<int>(booster) - 1]; }
    [[nodiscard]] bool empty() const { return *this == Boosters{}; }
    [[nodiscard]] bool has_row_or_column() const { return ((*this)[Booster::row] | (*this)[Booster::column]) != 0; }

    friend bool operator==(const Boosters&, const Boosters&) = default;

private:
    std::array<std::uint32_t, all_boosters.size()> counts_{};
};

}  // namespace match3
