#include "server/messages/values.hpp"

#include <algorithm>

#include "match3/wire/writer.hpp"

namespace match3::server {
namespace {

// These are converted by casting.
static_assert(int{v1::Color_MAX} == static_cast<int>(Color::white));
static_assert(int{v1::Behavior_MAX} == static_cast<int>(Behavior::ingredient));
static_assert(int{v1::EndReason_MAX} == static_cast<int>(EndReason::draw_agreed));
static_assert(int{v1::Verdict_MAX} == static_cast<int>(Verdict::drawn));
static_assert(int{v1::HitBy_MAX} == static_cast<int>(HitBy::specials));
static_assert(int{v1::Booster_MAX} == static_cast<int>(all_boosters.back()));

void write_target(const Target& target, v1::Target& out) {
    out.set_count(target.count);
    if (const auto* color = std::get_if<Color>(&target.what)) out.set_color(static_cast<v1::Color>(*color));
    if (const auto* block = std::get_if<BlockId>(&target.what)) out.set_block(*block);
    if (const auto* kind = std::get_if<Behavior>(&target.what)) out.set_behavior(static_cast<v1::Behavior>(*kind));
    if (std::holds_alternative<Target::Jelly>(target.what)) out.set_jelly(true);
    if (const auto* floors = std::get_if<Target::Floors>(&target.what)) out.set_floors(floors->kinds);
    if (const auto* covers = std::get_if<Target::Covers>(&target.what)) out.set_covers(covers->kinds);
    if (std::holds_alternative<Target::Treasures>(target.what)) out.set_treasures(true);
    out.set_all(target.all);
}

Swap read_swap(const v1::CellPair& pair) {
    return {{pair.from_x(), pair.from_y()}, {pair.to_x(), pair.to_y()}};
}

}  // namespace

std::uint32_t ms_until(Time end, Time now) {
    return static_cast<std::uint32_t>(std::chrono::floor<GameTime>(std::max(end - now, Time{})).count());
}

std::optional<Input::What> read_move(const v1::Move& move) {
    if (move.has_swap()) return read_swap(move.swap());
    const v1::Booster booster = move.boost().booster();
    if (booster == v1::BOOSTER_UNSPECIFIED || !v1::Booster_IsValid(booster)) return std::nullopt;
    return Boost(static_cast<Booster>(booster), read_swap(move.boost().cells()));
}

std::optional<Boosters> read_boosters(const v1::Boosters& counts) {
    const std::array in_order{counts.hammer(),      counts.free_swap(),         counts.shuffle(),
                              counts.extra_moves(), counts.starting_specials(), counts.row(),
                              counts.column()};
    static_assert(in_order.size() == all_boosters.size());
    Boosters boosters;
    for (std::size_t i = 0; i < in_order.size(); ++i) {
        if (in_order[i] > max_boosters) return std::nullopt;
        boosters[all_boosters[i]] = in_order[i];
    }
    return boosters;
}

v1::RefusalReason reason_for(Refusal refusal) {
    switch (refusal) {
        case Refusal::game_over: return v1::REFUSAL_REASON_GAME_OVER;
        case Refusal::out_of_bounds: return v1::REFUSAL_REASON_OUT_OF_BOUNDS;
        case Refusal::not_adjacent: return v1::REFUSAL_REASON_NOT_ADJACENT;
        case Refusal::not_swappable: return v1::REFUSAL_REASON_NOT_SWAPPABLE;
        case Refusal::no_match: return v1::REFUSAL_REASON_NO_MATCH;
        case Refusal::too_early: return v1::REFUSAL_REASON_TOO_EARLY;
        case Refusal::no_booster: return v1::REFUSAL_REASON_NO_BOOSTER;
        case Refusal::no_effect: return v1::REFUSAL_REASON_NO_EFFECT;
        case Refusal::out_of_moves: return v1::REFUSAL_REASON_OUT_OF_MOVES;
        case Refusal::not_your_turn: return v1::REFUSAL_REASON_NOT_YOUR_TURN;
        // A session only ever has a real seat, cannot send a continue, and has no say in its lag.
        case Refusal::too_much_lag:
        case Refusal::no_such_seat:
        case Refusal::no_offer: break;
    }
    return v1::REFUSAL_REASON_UNSPECIFIED;
}

void write_area(Area area, v1::Area& out) {
    out.set_left(area.left);
    out.set_top(area.top);
    out.set_right(area.right);
    out.set_bottom(area.bottom);
}

void write_boosters(const Boosters& boosters, v1::Boosters& out) {
    out.set_hammer(boosters[Booster::hammer]);
    out.set_free_swap(boosters[Booster::free_swap]);
    out.set_shuffle(boosters[Booster::shuffle]);
    out.set_extra_moves(boosters[Booster::extra_moves]);
    out.set_starting_specials(boosters[Booster::starting_specials]);
    out.set_row(boosters[Booster::row]);
    out.set_column(boosters[Booster::column]);
}

void write_look(const Look& look, v1::Look& out) {
    out.set_title(look.title);
    out.set_theme(look.theme);
    out.set_tile(look.tile);
    out.set_tip(look.tip);
    v1::Touch& touch = *out.mutable_touch();
    touch.set_swipe_distance(look.touch.swipe_distance);
    touch.set_swipe_diagonal(look.touch.swipe_diagonal);
    touch.set_swipe_straight(look.touch.swipe_straight);
    touch.set_tap_reach(look.touch.tap_reach);
}

void write_terms(const LevelSpec& spec, v1::Goal& goal, v1::Allowance& allowance) {
    goal.set_score(spec.goal.score);
    for (const Target& target : spec.goal.targets) write_target(target, *goal.add_targets());
    for (const std::uint32_t mark : spec.goal.stars) goal.add_stars(mark);
    goal.set_move_bonus(spec.goal.move_bonus);
    allowance.set_moves(spec.moves);
    allowance.set_seconds(spec.seconds);
    if (!spec.boosters.empty()) write_boosters(spec.boosters, *allowance.mutable_boosters());
}

void write_profile(const Profile& profile, v1::Profile& out) {
    out.set_token(profile.token);
    out.set_color(static_cast<v1::Color>(profile.color));
    out.set_swaps(profile.swaps);
    out.set_falls(profile.falls);
    out.set_points(profile.points);
    out.set_plain(profile.plain);
    out.set_indestructible(profile.indestructible);
    out.set_layers(profile.layers);
    out.set_behavior(static_cast<v1::Behavior>(profile.behavior));
    for (const Area& area : profile.areas) write_area(area, *out.add_areas());
    out.set_multiplier(profile.multiplier);
    out.set_extra_moves(profile.extra_moves);
    out.set_extra_seconds(profile.extra_seconds);
    out.set_attack(profile.attack);
    out.set_taps(profile.taps);
    if (profile.is_large()) {
        out.set_width(profile.width);
        out.set_height(profile.height);
    }
    out.set_hit_by(static_cast<v1::HitBy>(profile.hit_by));
    out.set_only_color(static_cast<v1::Color>(profile.only_color));
    out.set_emits(pack(profile.emits));
    out.set_emit_count(profile.emit_count);
    out.set_delivers(profile.delivers);
    out.set_endless(profile.endless);
}

void write_terrain(const Terrain& terrain, int board_width, v1::Terrain& out) {
    std::vector<char> buffer;
    wire::Writer writer(buffer, board_width);
    wire::describe(writer, terrain);
    MATCH3_CHECK(out.ParseFromString(std::string(writer.bytes())));
}

void write_turns(const Turns& turns, v1::Turns& out) {
    out.set_moves(turns.moves);
    out.set_rounds(turns.rounds);
    out.set_seconds(turns.seconds);
    out.set_misses(turns.misses);
}

void write_result(const SeatResult& result, v1::SeatResult& out) {
    out.set_verdict(static_cast<v1::Verdict>(result.verdict));
    out.set_score(result.score);
    out.set_moves(result.moves);
    out.set_stars(result.stars);
    out.set_place(result.place);
}

void write_ending(const Ending& ending, v1::Ending& out) {
    out.set_reason(static_cast<v1::EndReason>(ending.reason));
    for (const SeatResult& result : ending.seats) write_result(result, *out.add_seats());
}

void write_person(const Account& account, v1::Person& out) {
    out.set_player_id(to_hex(account.id));
    out.set_name(account.name);
    out.set_bot(account.bot);
}

void write_person(const SeatListing& seat, v1::Person& out) {
    out.set_player_id(to_hex(seat.player));
    out.set_name(seat.name);
    out.set_bot(seat.bot);
}

void write_ban(const BanTerms& terms, v1::Ban& out) {
    static_assert(int{v1::BanCause_MAX} == static_cast<int>(BanCause::conduct));
    out.set_cause(static_cast<v1::BanCause>(terms.cause));
    out.set_message(terms.message);
    if (terms.ends_ms != 0) out.mutable_ends()->set_seconds(terms.ends_ms / 1000);
}

void write_rating(Rating rating, v1::Rating& out) {
    out.set_rating(rating.points);
    out.set_provisional(rating.provisional);
}

}  // namespace match3::server
