#pragma once

// What the parts of the audit share. Each check needs a transaction.

#include <map>
#include <vector>

#include "server/audit/audit.hpp"
#include "server/domain/actions.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

struct Auditor {
    Database& database;
    std::set<PublicKey> trusted;
    std::set<PublicKey> revoked;
    AuditTotals totals;
    /// Of this transaction. They are told after it, so that a slow reader of them keeps none open.
    std::vector<AuditProblem> problems;
};

void check_game(Auditor& auditor, GameNumber number);
void check_player(Auditor& auditor, const PlayerId& id);
void check_friends_and_challenges(Auditor& auditor, const PlayerId& id);
/// What the statistics keep of the player.
void check_counted(Auditor& auditor, const PlayerId& id);

/// Unlike `Row::as`, this gives zeros for the wrong length, so that one bad row does not end the audit.
inline Bytes<16> id_in(const Row& row, std::string_view column) {
    return from_bytes<Bytes<16>>(row.bytes(column)).value_or(Bytes<16>{});
}

/// Whether the log of actions holds such a decision that has not been undone.
[[nodiscard]] bool staff_decided(Database& database, ActionKind kind, const Bytes<16>& subject);

}  // namespace match3::server
