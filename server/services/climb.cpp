#include "server/services/climb.hpp"

#include "match3/replay/replay.hpp"
#include "match3/v1/social.pb.h"

namespace match3::server {
namespace {

// More than a minute's moves. In a longer game, moves that lie close together share a step.
constexpr std::int64_t max_climb_steps = 300;

}  // namespace

std::optional<StoredChallenge> challenge_from(std::string_view replay) {
    const auto opened = open_replay(replay);
    if (!opened) return std::nullopt;
    const auto record = decode_record(opened->record);
    if (!record || !record->ending || record->nonces.size() != 1) return std::nullopt;
    const auto level = decode_level(record->level);
    if (!level) return std::nullopt;

    const Opening& opening = record->opening;
    Game game = start_game(opening, record->nonces, *level);
    v1::Challenge climb;
    // A block may add time. The least that has been left so far only ever falls, and ends at 0 in any game.
    GameTime left = game.time_left(GameTime{});
    const std::int64_t step_ms = left.count() / max_climb_steps + 1;
    std::uint32_t score = 0;
    for (const Input& input : record->inputs) {
        left = std::min(left, game.time_left(input.time));
        if (!game.play(input)) return std::nullopt;
        if (game.standing(0).score == score) continue;
        score = game.standing(0).score;
        auto& steps = *climb.mutable_climb();
        const bool shares =
            !steps.empty() && std::int64_t{steps.rbegin()->time_left_ms()} / step_ms == left.count() / step_ms;
        v1::ClimbStep& step = shares ? *steps.rbegin() : *steps.Add();
        step.set_time_left_ms(static_cast<std::uint32_t>(left.count()));
        step.set_score(score);
    }
    return StoredChallenge{.game = opening.game,
                           .level = opening.level_id,
                           .level_hash = opening.level_hash,
                           .seconds = opening.terms.seconds,
                           .score = score,
                           .climb = climb.SerializeAsString()};
}

}  // namespace match3::server
