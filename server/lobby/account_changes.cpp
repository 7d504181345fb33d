#include "server/lobby/account_changes.hpp"
#include "server/messages/errors.hpp"
#include "server/store/players.hpp"
#include "server/store/seats.hpp"

namespace match3::server {

void AccountChanges::expel(const PlayerId& player, const Expulsion& expulsion) {
    if (expulsion.cause == Expulsion::Cause::deleted) renamed(player);
    // A place in a room outlives its player's connection.
    if (expulsion.cause == Expulsion::Cause::banned || expulsion.cause == Expulsion::Cause::deleted) {
        matchmaker_.end_wait(player);
    }
    Session* session = sessions_.find(player);
    if (session == nullptr || expulsion.token.value_or(session->token) != session->token) return;
    const auto close = [&](std::string_view why) {
        sessions_.close(*session, v1::CLOSE_CODE_UNAUTHENTICATED, v1::ERROR_CODE_UNAUTHENTICATED, why);
    };
    switch (expulsion.cause) {
        case Expulsion::Cause::banned:
            return sessions_.close(*session, v1::CLOSE_CODE_BANNED, banned_error(player, expulsion.ban));
        case Expulsion::Cause::signed_out: return close("the player has signed out");
        case Expulsion::Cause::moved: return sessions_.close(*session, v1::CLOSE_CODE_REPLACED, moved_error());
        case Expulsion::Cause::deleted: return close("the account has been deleted");
    }
}

void AccountChanges::expel_for(const Notice& notice) {
    using enum Expulsion::Cause;
    if (notice.kind == NoticeKind::deleted) return expel(notice.subject, {deleted});
    if (notice.kind == NoticeKind::signed_out) return expel(notice.subject, {signed_out, notice.token});
    // The ban may have been lifted, or the session may be that of the device to which the account has moved.
    Expulsion expulsion{notice.kind == NoticeKind::moved ? moved : banned};
    if (notice.kind == NoticeKind::moved) {
        const Session* session = sessions_.find(notice.subject);
        if (session == nullptr || session->is_remote()) return;
        expulsion.token = session->token;
    }
    commits_.ask(
        [player = notice.subject, expulsion, utc_ms = world_.utc_ms()](Database& db) -> std::optional<Expulsion> {
            if (expulsion.token)
                return players::find_by_token(db, *expulsion.token, utc_ms) ? std::nullopt : std::optional(expulsion);
            const Account account = players::find(db, player).value_or(Account{});
            return account.banned ? std::optional(Expulsion{.cause = banned, .ban = account.ban}) : std::nullopt;
        },
        [this, player = notice.subject](const std::optional<Expulsion>& due) {
            if (due) expel(player, *due);
        });
}

void AccountChanges::renamed(const PlayerId& player) {
    if (!commits_.ready()) return;
    // Any race or duel of theirs that is still on a screen is among their latest games.
    const auto read = [player, count = limits_.unfinished_games + 1](Database& db) {
        return std::pair(players::find(db, player).value_or(Account{}).name, seats::latest_games(db, player, count));
    };
    commits_.ask(read, [this, player](const std::pair<std::string, std::vector<GameId>>& found) {
        const auto& [name, ids] = found;
        rooms_.rename(player, name);
        for (const GameId& id : ids) {
            LiveGame* live = games_.find(id);
            if (live == nullptr || !live->multiplayer) continue;
            live->multiplayer->listing.seats[live->seat_of(player).value()].name = name;
            standings_.changed(*live);
        }
    });
}

}  // namespace match3::server
