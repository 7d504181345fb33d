#include "server/node/competition_job.hpp"

#include "server/services/competitions/stages.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

// Leaves room for commits that hold only moves.
constexpr Time between_competition_steps = 5ms;
constexpr Time between_looks_for_the_lead = 1s;

}  // namespace

void CompetitionJob::run(bool leads) {
    if (!leads) return rest(between_looks_for_the_lead);
    next_ = never;
    commits_.ask([catalog = catalog_, &limits = limits_,
                  utc_ms = world_.utc_ms()](Database& db) { return advance_competitions(db, catalog, limits, utc_ms); },
                 [this](std::chrono::milliseconds wait) { rest(std::max<Time>(wait, between_competition_steps)); },
                 [this] { rest(between_looks_for_the_lead); }, Lane::chores);
}

}  // namespace match3::server
