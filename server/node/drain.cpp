#include "server/node/drain.hpp"

#include "server/log/log.hpp"

namespace match3::server {
namespace {

constexpr Time between_slices = std::chrono::milliseconds(20);
constexpr int percent_for_the_balancer = 40;

}  // namespace

void Drain::begin() {
    if (begun()) return;
    log::info("draining");
    const Time length = std::chrono::seconds(limits_.drain_seconds);
    next_slice_ = empties_from_ = world_.now() + length * percent_for_the_balancer / 100;
    empty_by_ = world_.now() + length;
}

void Drain::tick() {
    const Time now = world_.now();
    if (now < deadline()) return;
    next_slice_ = now + between_slices;
    const auto slices = static_cast<std::size_t>(std::max<std::int64_t>((empty_by_ - now) / between_slices, 1));
    const std::size_t may_stay = left() - (left() + slices - 1) / slices;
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
