// Friends, challenges and the inbox.

#include "server/db/together.hpp"
#include "server/services/challenge_views.hpp"
#include "server/services/challenges.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/inbox.hpp"

namespace match3::server {
namespace {

// Whoever has played one of their challenges keeps the result, against nobody.
bool erase_messages_and_challenges(Database& db, const PlayerId& player) {
    bool more_messages = false;
    bool more_challenges = false;
    together(db, {[&] { more_messages = inbox::erase_some(db, player, rows_erased_per_slice); },
                  [&] { more_challenges = challenges::erase_some(db, player, rows_erased_per_slice); }});
    return more_messages || more_challenges;
}

void export_social(Database& db, PlayerData& data) {
    v1::SocialData social = social_data(db, {.player = data.account.id, .utc_ms = data.utc_ms});
    social.set_friend_code(friends::code_of(db, data.account.id));
    data.social = std::make_shared<v1::SocialData>(std::move(social));
}

}  // namespace

// A challenge has a copy of what it needs, so retention takes nothing from it.
constexpr Handler social_handler{
    .tables = "inbox friend_codes friends gift_counts challenges challenged challenge_tries",
    .apply = [](Database& db, EndedGame& game) { end_challenge_try(db, game.listing, game.utc_ms); },
    .revert = void_in_challenges,
    .erase_player = [](Database& db, const Account& account) { friends::erase(db, account.id); },
    .erase_some = erase_messages_and_challenges,
    .export_player = export_social,
};

}  // namespace match3::server
