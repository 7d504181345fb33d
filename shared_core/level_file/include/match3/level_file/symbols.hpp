#pragma once

// What the symbols of a board can mean, for tools that draw one cell at a time.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "match3/rules/level.hpp"

namespace match3 {

class Symbols {
public:
    /// The built-in ones, with those that this text of a level defines, whatever mistakes it has.
    explicit Symbols(std::string_view level_text = {});

    /// Why no cell can be written so, if none can.
    [[nodiscard]] std::optional<std::string> mistake_in(std::string_view symbol) const;

    /// Nothing but a profile for every block, and every kind of floor and cover.
    [[nodiscard]] LevelSpec catalog() const;

private:
    struct Definitions;

    std::shared_ptr<const Definitions> definitions_;
};

}  // namespace match3
