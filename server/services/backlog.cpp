#include "server/services/backlog.hpp"

#include "server/db/together.hpp"
#include "server/domain/modes.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/backlogs.hpp"
#include "server/store/entries.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/shares.hpp"

namespace match3::server {
namespace {

// They are only read.
constexpr int games_per_slice = 1'000;

bool any_of(const std::vector<bool>& answers) {
    return std::find(answers.begin(), answers.end(), true) != answers.end();
}

bool erase_some(Database& db, const PlayerId& player) {
    return any_of(together_for(db, handlers(), [&](const Handler* handler) {
        return handler->erase_some != nullptr && handler->erase_some(db, player);
    }));
}

std::optional<Share> tallied(const Leaderboard& board, const std::optional<Share>& earlier,
                             const std::vector<shares::Game>& games) {
    std::vector<Share> all;
    if (earlier) all.push_back(*earlier);
    const std::string id = " " + board.id + " ";
    for (const shares::Game& game : games) {
        if (game.leaderboards.find(id) == std::string::npos) continue;
        all.push_back({share_of(board.tally, game.verdict, game.score, game.rating_change), game.ended_ms, game.id});
    }
    return tallied(board.tally, std::move(all));
}

void replace_entry(Database& db, const Leaderboard& board, const Account& account, std::optional<Share> entry) {
    for (const Mode mode : rated_modes()) {
        if (entry && board.id == rating_leaderboard(mode).id)
            entry->value = rating_of(ratings::of(db, account.id, mode, entry->utc_ms).skill).points;
    }
    entries::replace(db, board, account, entry);
}

/// The entries change with the last slice. Until then, returns the game that the next one begins behind.
std::optional<GameNumber> retally_some(Database& db, const Account& account, GameNumber after, int count) {
    std::vector<shares::Retally> retallies;
    std::vector<shares::Game> games;
    together(db, {[&] { retallies = shares::retallies(db, account.id); },
                  [&] { games = shares::games_after(db, account.id, after, count); }});
    const bool is_last = std::ssize(games) < count;
    together_for(db, retallies, [&](const shares::Retally& each) {
        const auto share = tallied(each.board, after == 0 ? each.past : each.so_far, games);
        is_last ? replace_entry(db, each.board, account, share) : shares::set_so_far(db, each.board, account.id, share);
    });
    if (!is_last) return games.back().number;
    shares::end_retallies(db, account.id);
    return std::nullopt;
}

bool work_off_one(Database& db, const PlayerId& player, int games) {
    Account account;
    std::optional<Backlog> backlog;
    together(db, {[&] { account = players::find(db, player).value_or(Account{}); },
                  [&] { backlog = backlogs::find(db, player); }});
    if (!backlog) return false;
    Backlog left;
    if (!account.deleted) {
        if (backlog->relist_after) left.relist_after = entries::relist_some(db, account, *backlog->relist_after);
        if (backlog->retally_after) left.retally_after = retally_some(db, account, *backlog->retally_after, games);
    }
    const bool more = account.deleted ? erase_some(db, player) : left.relist_after || left.retally_after;
    backlogs::remove(db, player);
    if (more) backlogs::add(db, player, left);
    return more;
}

}  // namespace

void relist(Database& db, const Account& account) {
    if (account.deleted) return;
    if (const auto next = entries::relist_some(db, account, 0)) backlogs::add(db, account.id, {.relist_after = next});
}

void erase_history(Database& db, const PlayerId& player) {
    if (erase_some(db, player)) backlogs::add(db, player, {});
}

bool work_off(Database& db, const std::vector<PlayerId>& players) {
    players::lock(db, players);
    return any_of(together_for(db, players, [&](const PlayerId& player) {
        return work_off_one(db, player, games_per_slice / static_cast<int>(players.size()));
    }));
}

}  // namespace match3::server
