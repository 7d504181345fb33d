// What players' games suggest of a level at another move limit, and of a level that nobody has played yet.

#include "match3/v1/tuning.pb.h"
#include "server/api/admin/tuning/handlers.hpp"
#include "server/api/long_query.hpp"
#include "server/db/together.hpp"
#include "server/messages/errors.hpp"
#include "server/stats/levels.hpp"
#include "server/tuning/move_limits.hpp"

namespace match3::server::admin_api {
namespace {

// That gives an interval of about two points either way.
constexpr int max_games_estimated = 2'000;
// They take turns with players' large answers on one thread, and each holds megabytes.
constexpr int max_estimates_at_once = 4;
// More would make a fit slower, and no better.
constexpr std::size_t max_level_results = 60;

/// One request's way: read the games, study them aside a slice at a time, and answer.
class LimitEstimate : public std::enable_shared_from_this<LimitEstimate> {
public:
    /// With `moves` of 0, it gives every limit.
    LimitEstimate(const Call& call, LevelVersion on, std::int64_t moves)
        : services_(call.services), ticket_(call.shared.estimates), on_(std::move(on)), moves_(moves) {}

    void start(const Reply& reply) {
        const auto self = shared_from_this();
        Job job = CommitQueue::question(
            [self](Database& db) { return self->read(db); },
            [self, reply](Response outcome) { outcome.status == 200 ? self->go_on(reply) : reply(std::move(outcome)); },
            [reply] { reply(unavailable()); });
        job.subject = "long queries";
        services_.query(std::move(job));
    }

private:
    Response read(Database& db) {
        const auto counted = stats::find_level(db, on_);
        const std::shared_ptr<const Level> level = counted && counted->level ? counted->level : on_offer();
        if (!level) return failure(no_such("version of the level"));
        limit_ = level->spec().moves;
        if (limit_ == 0) return failure(v1::ERROR_CODE_NOT_ALLOWED, "the level has no move limit");
        if (moves_ > limit_ + tuning::max_added_moves) {
            return failure(malformed("moves may be at most " + std::to_string(limit_ + tuning::max_added_moves) +
                                     ", which is " + std::to_string(tuning::max_added_moves) +
                                     " above the level's own"));
        }
        study_.emplace(level, stats::latest_replays(db, on_, max_games_estimated), moves_ == 0 || moves_ > limit_);
        return nothing();
    }

    [[nodiscard]] std::shared_ptr<const Level> on_offer() const {
        const Catalog::Entry* entry = catalog_.find(on_.level);
        return entry != nullptr && entry->version == on_.version ? entry->stored->level : nullptr;
    }

    void go_on(const Reply& reply) {
        const auto self = shared_from_this();
        services_.aside([self] { self->work(); },
                        [self, reply] { self->answer_ ? reply(std::move(*self->answer_)) : self->go_on(reply); });
    }

    void work() {
        if (study_->work()) return;
        v1::WhatIfResponse out;
        out.set_level(on_.level);
        out.set_version(on_.version);
        out.set_moves(limit_);
        out.set_games(static_cast<std::uint32_t>(study_->games()));
        out.set_played_on(static_cast<std::uint32_t>(study_->played_on()));
        if (study_->played_on() != 0) out.set_bot_skill(study_->bot_skill() / 100.0);
        for (std::uint32_t moves = 1; study_->games() != 0 && moves <= limit_ + tuning::max_added_moves; ++moves) {
            if (moves_ != 0 && moves != moves_) continue;
            const tuning::RateEstimate rate = study_->win_rate_with(moves);
            v1::MoveLimitEstimate& estimate = *out.add_estimates();
            estimate.set_moves(moves);
            estimate.set_win_rate(rate.value);
            estimate.set_low(rate.low);
            estimate.set_high(rate.high);
            estimate.set_basis(moves < limit_    ? v1::ESTIMATE_BASIS_STORED_GAMES
                               : moves == limit_ ? v1::ESTIMATE_BASIS_AS_PLAYED
                                                 : v1::ESTIMATE_BASIS_BOT);
        }
        answer_ = json(out);
        study_.reset();
    }

    const Services& services_;
    Catalog catalog_ = services_.node.catalog();
    std::shared_ptr<int> ticket_;
    LevelVersion on_;
    std::int64_t moves_;
    std::uint32_t limit_ = 0;
    std::optional<tuning::MoveLimitStudy> study_;
    std::optional<Response> answer_;
};

v1::LevelResult result_on(Database& db, const Catalog::Entry& level) {
    v1::LevelResult result;
    const auto counted = stats::find_level(db, {level.id, level.version});
    if (!counted) return result;
    const stats::Sums& sums = counted->sums;
    result.set_level(level.id);
    result.set_version(level.version);
    result.set_rules(level.stored->bytes);
    result.set_games(
        static_cast<std::uint32_t>(sums.total(stats::Figure::unhelped) + sums.total(stats::Figure::helped)));
    result.set_wins(
        static_cast<std::uint32_t>(sums.games(GameOutcome::won, false) + sums.games(GameOutcome::won, true)));
    return result;
}

}  // namespace

Answer estimate_move_limits(const Call& call) {
    const auto moves = natural_number(parameter(call.parameters, "moves"));
    if (call.parameters.contains("moves") && moves.value_or(0) < 1)
        return malformed("moves must be a move limit, from 1");
    LevelVersion on{std::string(call.name), parameter(call.parameters, "version")};
    if (on.version.empty()) {
        const Catalog::Entry* level = call.services.node.catalog().find(on.level);
        if (level == nullptr || !level->place) return no_such("level in the campaign");
        on.version = level->version;
    }
    if (call.shared.estimates.use_count() > max_estimates_at_once)
        return rate_limited("this node is working on other estimates", std::chrono::seconds(1));
    const auto estimate = std::make_shared<LimitEstimate>(call, std::move(on), moves.value_or(0));
    return Answer::deferred([estimate](const Caller&, const Reply& reply) { estimate->start(reply); });
}

Answer list_level_results(const Call& call) {
    return long_query(call, [catalog = call.services.node.catalog()](Database& db, const Caller&) {
        std::vector<v1::LevelResult> results =
            together_for(db, catalog.campaign(), [&](const Catalog::Entry* level) { return result_on(db, *level); });
        std::erase_if(results, [](const v1::LevelResult& each) { return each.games() == 0; });
        std::ranges::stable_sort(results, std::greater(), &v1::LevelResult::games);
        v1::ListLevelResultsResponse list;
        for (std::size_t i = 0; i < std::min(results.size(), max_level_results); ++i)
            *list.add_levels() = std::move(results[i]);
        return json(list);
    });
}

}  // namespace match3::server::admin_api
