#pragma once

#include <cstdint>
#include <optional>

#include "play/mirror.hpp"
#include "view/motion.hpp"

namespace match3::client {

/// What a touch or a key asks for.
struct Intent {
    enum class Kind : std::uint8_t {
        none,
        select,
        /// Or a tap that fires a special.
        swap,
        /// `cells.from` was tapped with a booster that is aimed.
        strike,
        /// `cells.from` was pushed, and cannot go.
        shiver,
        /// `cells.from` was dropped short of `cells.to`, which is itself if no neighbor had given way.
        spring_back,
    };

    Kind kind = Kind::none;
    Swap cells;
    /// How far a finger had already pulled `cells.from`.
    Point pulled;
};

/// Reads swipes, taps and keys. It knows which blocks can be swapped at all, and nothing of matches.
class Gestures {
public:
    /// The block under a finger.
    struct Grip {
        std::int32_t finger = 0;
        Point start;
        Position cell;
        /// Along one axis.
        Point pulled;
        /// The neighbor that gives way to it, or `cell`.
        Position partner;
        /// It went too far to be a tap, even if it came back.
        bool strayed = false;
    };

    Intent touch(const Mirror& mirror, std::uint32_t phase, std::int32_t finger, Point at);
    Intent key(const Mirror& mirror, std::uint32_t key);
    /// For when the board changes under the player. The cursor stays.
    void let_go();
    /// With a booster that is aimed, a tap strikes, and nothing can be dragged or selected.
    void hold(std::uint32_t booster);

    [[nodiscard]] const std::optional<Grip>& grip() const { return grip_; }
    [[nodiscard]] const std::optional<Position>& selection() const { return selection_; }
    [[nodiscard]] const std::optional<Position>& cursor() const { return cursor_; }

private:
    void press(const Mirror& mirror, std::int32_t finger, Point at);
    Intent pull(const Mirror& mirror, Point at, bool lifted);
    /// A key only selects a tap special at first, since the arrows have no other way to swap it.
    Intent tap(const Mirror& mirror, Position cell, Point at, bool by_key = false);
    [[nodiscard]] Intent strike(const Mirror& mirror, Position cell) const;
    Intent push(const Mirror& mirror, Swap swap, Point pulled);

    std::uint32_t booster_ = no_booster;
    std::optional<Grip> grip_;
    std::optional<Position> selection_;
    std::optional<Position> cursor_;
};

}  // namespace match3::client
