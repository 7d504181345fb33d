#include "server/services/accounts.hpp"
#include "server/domain/modes.hpp"
#include "server/store/entries.hpp"
#include "server/store/feed.hpp"
#include "server/store/notices.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/tokens.hpp"

namespace match3::server {

bool ranks(Database& db, const Account& account) {
    return !account.bot && !account.deleted && (!account.studio_id.empty() || players::guests_rank(db));
}

std::vector<std::pair<Mode, PlayerSkill>> all_ratings(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    std::vector<std::pair<Mode, PlayerSkill>> all;
    for (const Mode mode : rated_modes()) all.emplace_back(mode, ratings::of(db, player, mode, utc_ms));
    return all;
}

std::optional<Account> lock_account(Database& db, const Hash& token, std::int64_t utc_ms) {
    // Another node may be revoking the token. It has the player's row locked meanwhile, so a look after that row tells.
    const auto seen = players::find_by_token(db, token, utc_ms);
    return seen && players::find(db, seen->id) ? players::find_by_token(db, token, utc_ms) : std::nullopt;
}

void rename_account(Database& db, const PlayerId& player, std::string_view name) {
    players::set_name(db, player, name);
    notices::post(db, {NoticeKind::renamed, player});
}

std::optional<PlayerId> sign_out(Database& db, const Hash& token) {
    const auto player = tokens::remove(db, token);
    if (player) notices::post(db, {NoticeKind::signed_out, *player, token});
    return player;
}

void move_account(Database& db, const PlayerId& player, const Hash& token, std::int64_t utc_ms) {
    tokens::note_move(db, player, utc_ms);
    tokens::revoke_all(db, player);
    tokens::add(db, player, token, utc_ms, 0);
    notices::post(db, {NoticeKind::moved, player});
}

void shorten_trial(Database& db, const PlayerId& guest, std::int64_t games) {
    if (players::shorten_trial(db, guest, games))
        entries::set_listed(db, guest, players::find(db, guest).value().listed());
}

void vouch_for(Database& db, const Account& account) {
    if (!account.studio_id.empty()) return;
    players::keep_for_ever(db, account.id);
    shorten_trial(db, account.id, account.trial_games);
}

PlayerData export_account(Database& db, const Account& account, std::int64_t utc_ms) {
    PlayerData data{account, utc_ms};
    run_handlers(&Handler::export_player, db, data);
    return data;
}

void delete_account(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    // Detection adds its findings under the weakest lock, so as not to delay play.
    players::lock_wholly(db, player);
    const auto account = players::find(db, player);
    if (!account || account->deleted) return;
    run_handlers(&Handler::erase_player, db, *account);
    players::mark_deleted(db, player);
    notices::post(db, {NoticeKind::deleted, player});
    feed::add(db,
              {.kind = EventKind::player_deleted, .utc_ms = utc_ms, .player = player, .studio_id = account->studio_id});
}

}  // namespace match3::server
