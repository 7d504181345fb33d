#include "server/play/help_sales.hpp"

#include "server/messages/errors.hpp"
#include "server/messages/stakes.hpp"
#include "server/messages/values.hpp"
#include "server/play/game_jobs.hpp"
#include "server/play/live_stakes.hpp"

namespace match3::server {
namespace {

/// Why the rules would refuse the booster if the seat had it. It is tried on a copy, so that nobody pays for nothing.
std::optional<Refusal> try_from_stock(Game trial, const Input& grant, Boost boost) {
    if (const auto granted = trial.play(grant); !granted) return granted.error();
    const auto used = trial.play({0, std::max(grant.time, trial.standing(0).settled), boost});
    return used ? std::nullopt : std::optional(used.error());
}

v1::Error offer_has_passed(const LiveGame& live) {
    return make_error(v1::ERROR_CODE_NO_CONTINUE_OFFER,
                      live.over() ? "the game has ended" : "the game is not waiting for this continue");
}

}  // namespace

bool HelpSales::take_move(Session& session, std::uint32_t on_number, const Input::What& move) {
    const Boost* boost = std::get_if<Boost>(&move);
    LiveGame& live = *session.game;
    if (boost == nullptr || !live.stakes || !live.opening.terms.takes_grants || !session.has(v1::CAPABILITY_WALLET))
        return false;
    referee_.catch_up(live);
    const Game& game = live.game.value();
    const Grant grant = grant_from_stock(boost->booster(), on_number);
    if (!game.grants().empty() && game.grants().back() == grant) {
        // It is a repeat, and its booster was used on the board after the grant's.
        referee_.move(session, on_number + 1, move);
        return true;
    }
    if (on_number != game.number(0) || game.standing(0).boosters[grant.booster] != 0 || live.seats[0].early_move)
        return false;
    if (live.stakes->awaited) {
        if (live.stakes->awaited != move) referee_.refuse(live, 0, v1::REFUSAL_REASON_TOO_EARLY);
    } else if (const auto refusal = try_from_stock(game, clocks_.dated(live, 0, grant), *boost)) {
        referee_.refuse(live, 0, reason_for(*refusal));
    } else {
        const auto use = [this, on_number, wanted = *boost](LiveGame* still, const std::optional<v1::Error>& unpaid) {
            if (still != nullptr) use_booster(*still, on_number, wanted, !unpaid);
        };
        collect(live, on_number, move, use, {});
    }
    return true;
}

void HelpSales::use_booster(LiveGame& live, std::uint32_t on_number, Boost boost, bool paid) {
    Session* session = live.seats[0].session;
    const bool is_wanted = session != nullptr && live.game->number(0) == on_number;
    if (paid && is_wanted && !referee_.play(live, clocks_.dated(live, 0, grant_from_stock(boost.booster(), on_number))))
        return referee_.move(*session, on_number + 1, boost);
    // An ending gives it back by itself.
    if (paid && !live.ended()) give_back_unused_help(commits_, live, world_.utc_ms());
    const auto reason = live.ended()                        ? v1::REFUSAL_REASON_GAME_OVER
                        : live.game->number(0) != on_number ? v1::REFUSAL_REASON_STALE
                                                            : v1::REFUSAL_REASON_NO_BOOSTER;
    referee_.refuse(live, 0, reason);
}

bool HelpSales::sell_continue(LiveGame& live, std::uint32_t number, const Answer& answer) {
    if (!live.stakes || live.opening.terms.continue_seconds == 0 || !live.game || number == 0) return false;
    referee_.catch_up(live);
    const std::vector<std::uint32_t>& answered = live.game->answered_offers();
    const auto unavailable = [answer] { answer(database_unavailable()); };
    if (number <= answered.size() && answered[number - 1] != 0) {
        answer(std::nullopt);
    } else if (live.game->offer() != number) {
        answer(offer_has_passed(live));
    } else if (live.stakes->awaited) {
        const auto try_again = [this, id = live.opening.game, number, answer] {
            LiveGame* still = games_.find(id);
            if (still == nullptr || !sell_continue(*still, number, answer)) answer(database_unavailable());
        };
        commits_.add({.done = try_again, .failed = unavailable}, Lane::games);
    } else {
        const Continue more{decode_stakes(live.stakes->bytes).continue_moves};
        const auto go_on = [this, number, more, answer](LiveGame* still, const std::optional<v1::Error>& unpaid) {
            if (unpaid) return answer(unpaid);
            if (still == nullptr) return answer(database_unavailable());
            if (still->game->offer() == number && !referee_.play(*still, clocks_.dated(*still, 0, more)))
                return answer(std::nullopt);
            if (!still->ended()) give_back_unused_help(commits_, *still, world_.utc_ms());
            answer(offer_has_passed(*still));
        };
        collect(live, number, more, go_on, unavailable);
    }
    return true;
}

void HelpSales::collect(LiveGame& live, std::uint32_t step, const Input::What& help,
                        std::function<void(LiveGame*, const std::optional<v1::Error>&)> then,
                        std::function<void()> failed) {
    BoughtHelp bought{LedgerCause::continue_bought, step};
    Items price;
    if (const Boost* boost = std::get_if<Boost>(&help)) {
        bought = {LedgerCause::booster, step, std::string(name(boost->booster()))};
        price[bought.item] = 1;
    } else {
        price = decode_stakes(live.stakes->bytes).continue_prices.at(live.game->continues());
    }
    live.stakes->awaited = help;
    const auto pay = [game = staked_game_of(live), bought, price, utc_ms = world_.utc_ms()](Database& db) {
        return pay_for_help(db, game, bought, price, utc_ms);
    };
    const auto paid = [this, id = live.opening.game, then = std::move(then)](const std::optional<v1::Error>& unpaid) {
        LiveGame* still = games_.find(id);
        if (still == nullptr || !still->stakes->awaited) return then(nullptr, unpaid);
        // While it is still awaited, so that an ending knows of the payment.
        referee_.catch_up(*still);
        still->stakes->awaited.reset();
        then(still, unpaid);
    };
    // In this lane it comes before whatever ends the game or lets it go.
    commits_.add(about(live.opening.game, CommitQueue::question(pay, paid, std::move(failed))), Lane::games);
}

}  // namespace match3::server
