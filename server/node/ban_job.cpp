#include "server/node/ban_job.hpp"

#include <algorithm>

#include "server/services/moderation.hpp"
#include "server/store/players.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Another node may have stored a ban that ends sooner than those that are known.
constexpr Time between_looks = 5s;
constexpr Time between_bans = 1ms;

}  // namespace

void BanJob::run(bool leads) {
    const auto rest = [this](Time duration) { next_look_ = world_.now() + duration; };
    if (!leads) return rest(1s);
    next_look_ = never;
    // One ban in a transaction, since it may bring hundreds of entries back.
    const auto end_next = [id = world_.random<16>(), utc_ms = world_.utc_ms()](Database& db) {
        const auto next = players::next_ban_end(db);
        if (next && next->utc_ms <= utc_ms) end_ban(db, next->player, id, utc_ms);
        return next;
    };
    const auto then = [this, rest](const std::optional<players::BanEnd>& next) {
        if (!next) return rest(between_looks);
        rest(std::clamp<Time>(std::chrono::milliseconds(next->utc_ms - world_.utc_ms()), between_bans, between_looks));
    };
    commits_.ask(
        end_next, then, [rest] { rest(1s); }, Lane::chores);
}

}  // namespace match3::server
