// What the module exports. src/compiled.d.ts declares it for the page. All but the first two need an open replay.

#include <optional>

#include "answer.hpp"
#include "frames.hpp"
#include "projector.hpp"

namespace {

using match3::viewer::Answer;
using match3::viewer::answer;

std::optional<match3::viewer::Projector> opened;

match3::viewer::Projector& projector() {
    MATCH3_CHECK(opened);
    return *opened;
}

}  // namespace

MATCH3_EXPORT std::size_t match3_replay_max_bytes() {
    return match3::max_replay_bytes;
}

/// Answers with nothing, or with what is wrong with the file: a byte for the fault's kind, and then its reason.
MATCH3_EXPORT const Answer* match3_replay_open(const char* file, std::size_t size) {
    opened.reset();
    auto result = match3::viewer::Projector::open({file, size});
    if (!result) return answer(static_cast<char>(result.error().kind) + result.error().reason);
    opened = std::move(*result);
    return answer({});
}

MATCH3_EXPORT const Answer* match3_replay_signer() {
    return answer(match3::view(projector().signer()));
}

MATCH3_EXPORT const Answer* match3_replay_record() {
    return answer(projector().record());
}

MATCH3_EXPORT std::uint32_t match3_replay_points(std::size_t input) {
    return projector().points().at(input);
}

/// For an input that says that time has passed: the deadline's kind, and then each seat whose it was, a byte for each.
MATCH3_EXPORT const Answer* match3_replay_deadline(std::size_t input) {
    const auto& [kind, seats] = projector().deadlines().at(input);
    std::string bytes(1, static_cast<char>(kind));
    for (const match3::Seat seat : seats) bytes += static_cast<char>(seat);
    return answer(bytes);
}

MATCH3_EXPORT void match3_replay_seek(std::size_t played) {
    projector().seek(played);
}

MATCH3_EXPORT void match3_replay_step() {
    projector().step();
}

MATCH3_EXPORT const Answer* match3_replay_update(int seat) {
    return answer(projector().update(seat));
}

MATCH3_EXPORT const Answer* match3_replay_position(int seat) {
    return answer(match3::viewer::encode_position(projector().game(), seat));
}

MATCH3_EXPORT std::int64_t match3_replay_time_left(int seat, std::int64_t now_ms) {
    return projector().game().time_left(match3::GameTime(now_ms), seat).count();
}

MATCH3_EXPORT bool match3_replay_forfeited(int seat) {
    return projector().game().presence(seat).forfeited;
}
