#include "server/messages/capabilities.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>

#include "server/domain/modes.hpp"
#include "server/messages/errors.hpp"

namespace match3::server {
namespace {

bool has_blockers(const Level& level) {
    const LevelSpec& spec = level.spec();
    const Board board(level, spec.board);
    return level.has(Behavior::growth) || level.has(Behavior::countdown) || level.has(Behavior::ingredient) ||
           spec.gravity == Gravity::slide || !spec.empty_cells.empty() ||
           !(board.floored().any() | board.locks() | board.exits()).empty();
}

bool has_goals(const LevelSpec& spec) {
    return !spec.goal.targets.empty() ||
           std::any_of(spec.profiles.begin(), spec.profiles.end(), [](const auto& each) { return each.has_effects(); });
}

bool has_floors_or_covers(const LevelSpec& spec) {
    for (int i = 0; i < spec.board.size(); ++i) {
        if (beyond_first_rules(spec, spec.board[i])) return true;
    }
    const auto is_later = [](const Target& target) { return beyond_first_rules(target).has_value(); };
    const Terrain& terrain = spec.terrain;
    return !terrain.floors.empty() || !terrain.covers.empty() || !terrain.treasures.empty() ||
           std::any_of(spec.goal.targets.begin(), spec.goal.targets.end(), is_later);
}

std::vector<v1::Capability> those_needed(std::initializer_list<std::pair<v1::Capability, bool>> all) {
    std::vector<v1::Capability> needs;
    for (const auto& [capability, needed] : all) {
        if (needed) needs.push_back(capability);
    }
    return needs;
}

}  // namespace

std::vector<v1::Capability> later_needs(const LevelSpec& spec) {
    if (spec.rules < second_rules_version) return {};
    const auto any_profile = [&](auto is_it) { return std::any_of(spec.profiles.begin(), spec.profiles.end(), is_it); };
    return those_needed({
        {v1::CAPABILITY_RULES_2, true},
        {v1::CAPABILITY_TAPS, any_profile([](const Profile& each) { return each.taps; })},
        {v1::CAPABILITY_FLOORS_AND_COVERS, has_floors_or_covers(spec)},
        {v1::CAPABILITY_OBSTACLES,
         any_profile([](const Profile& each) { return each.is_large() || each.is_guarded() || each.is_generator(); })},
        {v1::CAPABILITY_PATHS, spec.terrain.bends_falls()},
        {v1::CAPABILITY_FINALE, spec.finale},
    });
}

std::optional<v1::Error> check_capabilities(const Level& level, std::uint32_t capabilities, const Opening& opening) {
    const Terms& terms = opening.terms;
    const bool later_terms = rules_of(level, terms) != level.spec().rules;
    std::vector<v1::Capability> needs = those_needed({
        {v1::CAPABILITY_CLOCK, level.spec().seconds != 0 || terms.seconds != 0 || terms.turns.seconds != 0},
        {v1::CAPABILITY_SPECIALS, level.uses(trait::special | trait::layered)},
        {v1::CAPABILITY_BLOCKERS, has_blockers(level)},
        {v1::CAPABILITY_GOALS, has_goals(level.spec())},
        {v1::CAPABILITY_CONTINUE, terms.continue_seconds != 0},
        {v1::CAPABILITY_RIVALS, spec_of(opening.mode).has_rivals()},
        {v1::CAPABILITY_RULES_2, later_terms},
    });
    const std::vector<v1::Capability> later = later_needs(level.spec());
    needs.insert(needs.end(), later.begin(), later.end());

    std::string missing;
    for (const v1::Capability need : needs) {
        if ((capabilities >> need & 1) == 0) missing += (missing.empty() ? "" : ", ") + v1::Capability_Name(need);
    }
    if (missing.empty()) return std::nullopt;
    return make_error(v1::ERROR_CODE_UNSUPPORTED, "the game needs " + missing);
}

}  // namespace match3::server
