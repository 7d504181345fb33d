#include "server/node/modes.hpp"

#include "match3/level_file/level_check.hpp"
#include "server/node/catalog.hpp"

namespace match3::server {

std::string ModeSettings::level_of(Mode mode) const {
    if (mode == Mode::timed) return timed_level;
    if (mode == Mode::race) return race_level;
    return mode == Mode::duel ? duel_level : "";
}

Terms ModeSettings::terms_of(Mode mode) const {
    const auto count = [](int setting) { return static_cast<std::uint32_t>(setting); };
    Terms terms;
    if (mode == Mode::timed) terms.seconds = count(timed_seconds);
    if (mode == Mode::race) terms.seconds = count(race_seconds);
    if (mode == Mode::duel) {
        terms.turns = {count(duel_moves), count(duel_rounds), count(duel_turn_seconds), count(duel_missed_turns)};
    }
    if (has_rivals(mode)) terms.grace_seconds = count(grace_seconds);
    if (has_rivals(mode) || mode == Mode::timed) terms.lag_credit = GameTime(lag_credit_ms);
    return terms;
}

std::optional<std::string> ModeSettings::check_level(Mode mode, const Catalog& catalog) const {
    const Catalog::Entry* entry = catalog.find(level_of(mode));
    const auto fault = entry != nullptr ? misfit(*entry->stored->level, mode, terms_of(mode), seats_in(mode))
                                        : "there is no such level";
    if (!fault) return std::nullopt;
    return mode_level_refusal(mode, level_of(mode), *fault);
}

}  // namespace match3::server
