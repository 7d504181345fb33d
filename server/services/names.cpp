#include "server/services/names.hpp"

#include "match3/replay/crypto.hpp"
#include "server/services/accounts.hpp"
#include "server/store/cleared_names.hpp"
#include "server/store/players.hpp"

namespace match3::server {
namespace {

Hash hash_of(std::string_view name) {
    return sha256({skeleton_of(name)});
}

}  // namespace

std::optional<NameObjection> objection_to_name(Database& db, const NameFilter& filter, const Account& player,
                                               std::string_view name) {
    if (name.empty() || name == player.name) return std::nullopt;
    if (const auto word = filter.objection_to(name))
        return word->kind == ListKind::reserved ? NameObjection::reserved : NameObjection::offensive;
    return cleared_names::has(db, hash_of(name)) ? std::optional(NameObjection::cleared) : std::nullopt;
}

void clear_name(Database& db, const PlayerId& player, const ActionId& decision) {
    const Account account = players::find(db, player).value();
    cleared_names::add(db, decision, hash_of(account.name), account);
    rename_account(db, player, "");
}

void restore_name(Database& db, const PlayerId& player, const ActionId& decision) {
    const std::string name = cleared_names::name_in(db, decision);
    cleared_names::remove(db, decision);
    if (players::find(db, player).value().name.empty()) rename_account(db, player, name);
}

int index_old_names(Database& db, int count) {
    const std::vector<Account> accounts = players::unsearchable(db, count);
    for (const Account& each : accounts) players::set_name(db, each.id, each.name, searchable_name(each.name));
    return static_cast<int>(accounts.size());
}

}  // namespace match3::server
