// Reports, blocks and cleared names.

#include "server/store/reports.hpp"
#include "server/services/handlers/handler.hpp"
#include "server/store/blocks.hpp"
#include "server/store/cleared_names.hpp"

namespace match3::server {
namespace {

// The reports that they made stay, with only their id, so that staff can still act on them.
void erase_player(Database& db, const Account& account) {
    blocks::erase_own(db, account.id);
    cleared_names::erase_names(db, account.id);
}

bool erase_reports_and_blocks(Database& db, const PlayerId& player) {
    const bool more_reports = reports::erase_some(db, player, rows_erased_per_slice);
    return blocks::erase_some(db, player, rows_erased_per_slice) || more_reports;
}

// Others' reports and blocks are left out, since they would give away who made them.
void export_player(Database& db, PlayerData& data) {
    data.blocks = blocks::of(db, data.account.id);
    data.reports = reports::made_by(db, data.account.id);
    data.cleared_names = cleared_names::of(db, data.account.id);
}

}  // namespace

constexpr Handler report_handler{
    .tables = "reports blocks cleared_names",
    .erase_player = erase_player,
    .erase_some = erase_reports_and_blocks,
    .export_player = export_player,
};

}  // namespace match3::server
