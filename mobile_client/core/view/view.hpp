#pragma once

#include <cstdint>
#include <vector>

#include "play/seat.hpp"
#include "view/choreography.hpp"
#include "view/gestures.hpp"

namespace match3::client {

inline constexpr match3_time default_hint_after_ms = 6000;

/// Joins a seat's game to the player: gestures become swaps, and the game becomes frames.
class View : private Watcher {
public:
    View(Seat& seat, match3_time now);
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    virtual ~View() { seat_.watch(nullptr); }

    void place(Point corner, Point cell_size);
    void place_target(std::uint32_t index, Point on_screen);
    bool tune(std::uint32_t name, Tween tween) { return timeline_.tweens.set(name, tween); }
    void set(std::uint32_t option, std::uint32_t value);
    void touch(match3_time now, std::uint32_t phase, std::int32_t finger, Point on_screen);
    void key(match3_time now, std::uint32_t key);
    bool arm(match3_time now, std::uint32_t booster);

    const match3_frame& frame(match3_time now);
    [[nodiscard]] match3_time deadline() const;

private:
    void left() override;
    void replaced(match3_time now) override;
    void moved(match3_time now, const Move& move) override;
    void refused(match3_time now) override;
    void updated(match3_time now, const Update& update) override;

    [[nodiscard]] bool unlocked(match3_time now, std::uint32_t booster = no_booster) const {
        return seat_.can_move(booster) && timeline_.at_rest(now);
    }
    void skip_finale(match3_time now);
    [[nodiscard]] Point in_cells(Point on_screen) const;
    /// Something happened: the picture is out of date, and the wait for a hint starts again.
    void stir(match3_time now);
    void hold(std::uint32_t booster);
    /// Uses a booster that needs no cell, if one is held and the board is ready for it.
    void use_held(match3_time now);
    void act(match3_time now, const Intent& intent);
    [[nodiscard]] match3_time hint_start() const;
    void draw_hint(match3_time now);
    void draw_hands(match3_time now);
    void draw_aim(Position at);
    void put_under_blocks(match3_sprite mark);
    void count(match3_time now, const Mirror& mirror);

    Seat& seat_;
    Gestures gestures_;
    Timeline timeline_;
    Choreography choreography_{timeline_};
    Point corner_;
    Point cell_size_{1, 1};
    match3_time hint_after_ms_ = default_hint_after_ms;

    std::uint32_t armed_ = no_booster;
    bool has_board_ = false;
    bool out_of_date_ = true;
    /// Of the swap that a gesture is making.
    float lead_ = 0;
    match3_time stirred_at_ = 0;
    match3_time selected_at_ = 0;
    match3_time drawn_at_ = 0;

    // Reused from frame to frame, and only ever grown.
    Sprites sprites_;
    std::vector<match3_cue> cues_;
    std::vector<std::uint32_t> targets_left_;
    match3_frame frame_{};
};

}  // namespace match3::client
