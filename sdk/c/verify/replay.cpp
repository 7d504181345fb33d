// The C interface to replays.
#include <algorithm>
#include <memory>
#include <span>

#include "match3/replay/fault.hpp"
#include "match3/verify.h"
#include "match3/version.h"

namespace match3 {
namespace {

static_assert(static_cast<int>(ReplayFault::Kind::unfinished) + 1 == MATCH3_REPLAY_UNFINISHED);

/// Holds all that the caller's pointers lead to.
class OwnedReplay : public match3_replay {
public:
    OwnedReplay(std::uint32_t kind, std::string why) : match3_replay{.fault = kind}, reason_(std::move(why)) {
        point();
    }

    explicit OwnedReplay(const VerifiedGame& game)
        : match3_replay{.mode = static_cast<std::uint32_t>(game.opening.mode),
                        .rules_version = game.opening.rules,
                        .end_reason = static_cast<std::uint32_t>(game.ending.reason)},
          signer_(to_hex(game.signer)),
          game_id_(to_hex(game.opening.game)),
          level_(game.opening.level_id),
          level_hash_(to_hex(game.opening.level_hash)) {
        for (const SeatResult& result : game.ending.seats) {
            const std::uint32_t seat = seat_count++;
            players_.at(seat) = to_hex(game.opening.players.at(seat));
            seats_[seat] = {players_[seat].c_str(), static_cast<std::uint32_t>(result.verdict),
                            result.score,           result.moves,
                            result.stars,           result.place};
            seat_list_[seat] = &seats_[seat];
        }
        point();
    }

private:
    void point() {
        reason = reason_.c_str();
        signer = signer_.c_str();
        game_id = game_id_.c_str();
        level = level_.c_str();
        level_hash = level_hash_.c_str();
        seats = seat_list_.data();
    }

    std::string reason_;
    std::string signer_;
    std::string game_id_;
    std::string level_;
    std::string level_hash_;
    std::array<std::string, max_seats> players_;
    std::array<match3_replay_seat, max_seats> seats_{};
    std::array<const match3_replay_seat*, max_seats> seat_list_{};
};

}  // namespace
}  // namespace match3

using namespace match3;

uint32_t match3_verify_version() {
    return MATCH3_SDK_VERSION;
}

const match3_replay* match3_replay_verify_any_signer(const void* file, size_t size) {
    const auto game = judge_replay({static_cast<const char*>(file), size});
    if (!game) return new OwnedReplay(static_cast<std::uint32_t>(game.error().kind) + 1, game.error().reason);
    return new OwnedReplay(*game);
}

const match3_replay* match3_replay_verify(const void* file, size_t size, const char* const* keys, size_t key_count) {
    if (keys == nullptr || key_count == 0) return new OwnedReplay(MATCH3_REPLAY_BAD_KEY, "no key is trusted");
    std::vector<PublicKey> trusted;
    for (const char* text : std::span(keys, key_count)) {
        const auto key = from_hex<PublicKey>(text ? text : "");
        if (!key) return new OwnedReplay(MATCH3_REPLAY_BAD_KEY, "a key is not 64 hexadecimal digits");
        trusted.push_back(*key);
    }
    // Before the game is played again, so that a stranger's file costs little.
    const auto parts = open_replay({static_cast<const char*>(file), size});
    if (parts && std::ranges::find(trusted, parts->signer) == trusted.end()) {
        return new OwnedReplay(MATCH3_REPLAY_UNTRUSTED, "its signer " + to_hex(parts->signer) + " is not trusted");
    }
    return match3_replay_verify_any_signer(file, size);
}

void match3_replay_free(const match3_replay* replay) {
    delete static_cast<const OwnedReplay*>(replay);
}
