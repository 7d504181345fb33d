#pragma once

#include <memory>
#include <vector>

#include "host.hpp"

namespace match3::client {

/// In cells from the board's corner.
struct Spot {
    float x = 0;
    float y = 0;
};

/// A seated host with a view. Its cells are neither square nor at the origin.
class Screen : public Host {
public:
    explicit Screen(const v1::ServerMessage& first = snapshot(dealt, 0));

    void touch(std::uint32_t phase, Spot at, std::int32_t finger = 7);
    void tap(Spot at);
    void swipe(Spot from, Spot to);

    /// Lets time pass, and draws a frame.
    const match3_frame& after(match3_time milliseconds);
    /// The last frame's sprites of one kind.
    [[nodiscard]] std::vector<match3_sprite> sprites(std::uint32_t kind) const;
    /// The last frame in the letters of `board`, with "." wherever no block is at rest.
    [[nodiscard]] Lines picture() const;
    [[nodiscard]] bool idle() const { return match3_view_deadline(view.get()) == MATCH3_NEVER; }
    [[nodiscard]] const match3_frame& frame() const { return *frame_; }
    bool arm(std::uint32_t booster) { return match3_view_arm(view.get(), now, booster); }
    /// The kinds of all cues so far.
    std::vector<std::uint32_t> cues;

    std::unique_ptr<match3_view, decltype(&match3_view_free)> view;

private:
    const match3_frame* frame_ = nullptr;
};

}  // namespace match3::client
