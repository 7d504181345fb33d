#include "projector.hpp"

#include <algorithm>

#include "frames.hpp"

namespace match3::viewer {
namespace {

// A few milliseconds of play, and a few megabytes of bookmarks for the largest file.
constexpr std::size_t inputs_per_bookmark = 1024;

}  // namespace

Result<Projector, ReplayFault> Projector::open(std::string_view file) {
    const auto verified = judge_replay(file);
    if (!verified) return verified.error();
    // None of these can fail any more.
    const SignedRecord parts = *open_replay(file);
    Record record = std::move(*decode_record(parts.record));
    Game dealt = start_game(record.opening, record.nonces, *decode_level(record.level));
    return Projector(parts.signer, parts.record, std::move(record.inputs), std::move(dealt));
}

Projector::Projector(const PublicKey& signer, std::string_view record, std::vector<Input> inputs, Game dealt)
    : signer_(signer), record_(record), inputs_(std::move(inputs)), bookmarks_{dealt}, game_(std::move(dealt)) {
    for (const Input& input : inputs_) {
        const std::uint32_t before = game_.standing(input.seat).score;
        if (input.what == Input::What(Action::time_passed))
            deadlines_.emplace(played_, next_deadline(game_, input.seat));
        MATCH3_CHECK(game_.play(input));
        points_.push_back(std::max(game_.standing(input.seat).score, before) - before);
        if (++played_ % inputs_per_bookmark == 0) bookmarks_.push_back(game_);
    }
    seek(0);
}

void Projector::seek(std::size_t played) {
    played = std::min(played, inputs_.size());
    game_ = bookmarks_[played / inputs_per_bookmark];
    for (played_ = played - played % inputs_per_bookmark; played_ < played; ++played_) {
        MATCH3_CHECK(game_.play(inputs_[played_]));
    }
    changed_ = {};
}

void Projector::step() {
    changed_ = {};
    if (played_ == inputs_.size()) return;
    std::array<std::uint32_t, max_seats> before{};
    for (Seat seat = 0; seat < game_.seats(); ++seat) before[seat] = game_.number(seat);
    diff_ = {};
    MATCH3_CHECK(game_.play(inputs_[played_++], &diff_));
    for (Seat seat = 0; seat < game_.seats(); ++seat) changed_[seat] = game_.number(seat) != before[seat];
}

std::string Projector::update(Seat seat) const {
    if (!changed_[seat]) return {};
    const Input& input = inputs_[played_ - 1];
    return encode_update(game_, seat, input, input.seat == seat || game_.turn() ? diff_ : Diff{});
}

}  // namespace match3::viewer
