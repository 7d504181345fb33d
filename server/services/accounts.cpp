#include "server/services/accounts.hpp"
#include "match3/names/names.hpp"
#include "server/db/together.hpp"
#include "server/domain/modes.hpp"
#include "server/services/backlog.hpp"
#include "server/store/feed.hpp"
#include "server/store/identities.hpp"
#include "server/store/notices.hpp"
#include "server/store/players.hpp"
#include "server/store/ratings.hpp"
#include "server/store/tokens.hpp"

namespace match3::server {

bool ranks(Database& db, const Account& account) {
    if (account.bot || account.deleted) return false;
    return !account.studio_id.empty() || players::guests_rank(db) || identities::any(db, account.id);
}

std::vector<std::pair<Mode, PlayerSkill>> all_ratings(Database& db, const PlayerId& player, std::int64_t utc_ms) {
    return together_for(db, rated_modes(),
                        [&](Mode mode) { return std::pair(mode, ratings::of(db, player, mode, utc_ms)); });
}

std::vector<Account> find_accounts(Database& db, const std::vector<PlayerId>& ids) {
    return together_for(db, ids, [&](const PlayerId& id) {
        return players::find(db, id).value_or(Account{.id = id, .deleted = true});
    });
}

std::optional<Account> lock_account(Database& db, const Hash& token, std::int64_t utc_ms) {
    auto seen = players::find_by_token(db, token, utc_ms);
    if (!seen) return seen;
    // Another node may be revoking the token. It has the player's row locked meanwhile, so a look after that row tells.
    players::lock(db, {seen->id});
    return players::find_by_token(db, token, utc_ms);
}

std::optional<Account> lock_account_by_code(Database& db, const Hash& code, std::int64_t utc_ms) {
    const auto seen = tokens::find_transfer_code(db, code, utc_ms);
    const auto account = seen ? players::find(db, *seen) : std::nullopt;
    // As with a token.
    return account && tokens::find_transfer_code(db, code, utc_ms) == seen ? account : std::nullopt;
}

void rename_account(Database& db, const PlayerId& player, std::string_view name) {
    players::set_name(db, player, name, searchable_name(name));
    notices::post(db, {NoticeKind::renamed, player});
}

std::optional<PlayerId> sign_out(Database& db, const Hash& token) {
    const auto player = tokens::owner(db, token);
    if (!player) return player;
    players::lock(db, {*player});
    if (!tokens::remove(db, token)) return std::nullopt;
    notices::post(db, {NoticeKind::signed_out, *player, token});
    return player;
}

void sign_out_elsewhere(Database& db, const PlayerId& player, const Hash& token, std::int64_t utc_ms) {
    tokens::note_move(db, player, utc_ms, token);
    tokens::remove(db, token);
    // That device may have asked for it, and could come back with it and end all other tokens.
    tokens::end_transfer_code(db, player);
    notices::post(db, {NoticeKind::moved, player});
}

void move_account(Database& db, const PlayerId& player, const Hash& token, std::string_view device,
                  std::int64_t utc_ms) {
    tokens::note_move(db, player, utc_ms);
    tokens::revoke_all(db, player);
    tokens::add(db, player, token, utc_ms, 0, device);
    notices::post(db, {NoticeKind::moved, player});
}

void shorten_trial(Database& db, Account& guest, std::int64_t games) {
    if (guest.trial_games == 0) return;
    guest.trial_games -= std::min(games, guest.trial_games);
    players::set_trial(db, guest.id, guest.trial_games);
    if (guest.trial_games == 0) relist(db, guest);
}

void vouch_for(Database& db, Account& account) {
    if (!account.studio_id.empty()) return;
    players::keep_for_ever(db, account.id);
    shorten_trial(db, account, account.trial_games);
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
    erase_history(db, player);
    players::mark_deleted(db, player);
    notices::post(db, {NoticeKind::deleted, player});
    feed::add(db,
              {.kind = EventKind::player_deleted, .utc_ms = utc_ms, .player = player, .studio_id = account->studio_id});
}

}  // namespace match3::server
