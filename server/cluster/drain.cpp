#include "server/cluster/drain.hpp"

#include "server/log/log.hpp"

namespace match3::server {
namespace {

constexpr Time between_slices = std::chrono::milliseconds(20);
constexpr Time for_the_balancer = std::chrono::seconds(2);
constexpr int max_percent_for_the_balancer = 40;
// A player and their game count as two, so this is 300 players a second. Each costs the other nodes, the balancer and
// the database together about a millisecond of CPU, and a queue for that is a pause for all.
constexpr std::size_t usual_slice = 12;

}  // namespace

void Drain::begin() {
    if (begun()) return;
    log::info("draining");
    const Time length = std::chrono::seconds(limits_.drain_seconds);
    next_slice_ = empties_from_ =
        world_.now() + std::min(for_the_balancer, length * max_percent_for_the_balancer / 100);
    empty_by_ = world_.now() + length;
}

void Drain::tick() {
    const Time now = world_.now();
    next_slice_ = now + between_slices;
    const auto slices = static_cast<std::size_t>(std::max<std::int64_t>((empty_by_ - now) / between_slices, 1));
    const std::size_t slice = std::max(usual_slice, (left() + slices - 1) / slices);
    const std::size_t may_stay = left() - std::min(left(), slice);
    for (auto next = games_.all().begin(); next != games_.all().end() && left() > may_stay;) {
        referee_.hand_over(GameId{(next++)->first}, Handover::clock_waits);
    }
    if (left() <= may_stay) return;
    std::size_t to_go = left() - may_stay;
    sessions_.close_if(v1::CLOSE_CODE_TRY_AGAIN, [&](const Session& session) {
        const bool goes = to_go > 0 && session.game == nullptr;
        to_go -= goes ? 1 : 0;
        return goes;
    });
}

}  // namespace match3::server
