// What one game took from its player's wallet, against its stakes and its replay.

#include "match3/replay/replay.hpp"
#include "server/audit/wallet_checks.hpp"
#include "server/domain/bought_help.hpp"
#include "server/domain/results.hpp"
#include "server/domain/wallet.hpp"
#include "server/messages/stakes.hpp"
#include "server/store/wallets.hpp"

namespace match3::server {
namespace {

struct StakedRow {
    GameId id{};
    PlayerId player{};
    Stakes stakes;
    bool is_void = false;
    bool won = false;
    /// Empty until it has finished.
    std::string replay;
};

std::string describe_help(const BoughtHelp& help) {
    return help.cause == LedgerCause::booster ? "the " + help.item + " on board " + std::to_string(help.step)
                                              : "continue " + std::to_string(help.step);
}

/// Nothing if the replay is invalid, which the game's own check tells of.
std::optional<std::set<BoughtHelp>> help_in_replay(std::string_view replay) {
    const std::vector<HelpUsed> used = help_used_in(replay);
    if (used.size() != 1) return std::nullopt;
    if (used[0].granted.empty() && used[0].continues == 0) return std::set<BoughtHelp>();
    const auto record = decode_record(record_in(replay));
    const auto level = decode_level(record->level);
    if (!level) return std::nullopt;
    const auto game = rebuild(*record, *level);
    if (!game || !*game) return std::nullopt;
    return help_received(**game);
}

class StakeCheck {
public:
    StakeCheck(Auditor& auditor, StakedRow game)
        : auditor_(auditor),
          game_(std::move(game)),
          entries_(wallets::entries_with_key(auditor.database, game_.player, to_hex(game_.id))) {}

    void run() {
        if (const Items taken = scaled(sum_of(LedgerCause::game_cost), -1); taken != game_.stakes.cost) {
            report("it cost " + describe_items(game_.stakes.cost) + ", but the ledger took " + describe_items(taken));
        }
        check_return();
        // The last inputs of a game in play may be only in the log.
        if (game_.is_void) check_help({});
        if (const auto received = help_in_replay(game_.replay)) check_help(*received);
    }

private:
    void report(std::string reason) { auditor_.problems.push_back({"game", to_hex(game_.id), std::move(reason)}); }

    [[nodiscard]] Items sum_of(LedgerCause cause) const {
        Items sum;
        for (const LedgerEntry& entry : entries_) {
            if (entry.cause == cause) add_items(sum, entry.amounts);
        }
        return sum;
    }

    void check_return() {
        const Items returned = sum_of(LedgerCause::cost_returned);
        Items due = game_.won || game_.is_void ? game_.stakes.cost : Items();
        std::erase_if(due, [](const auto& part) { return part.second == 0; });
        const auto is_right = [&](const auto& part) {
            const auto given = returned.find(part.first);
            if (given == returned.end() || given->second < 0 || given->second > part.second) return false;
            // Time may have made up for some of it.
            return given->second == part.second ||
                   given->second +
                           wallets::refilled_since(auditor_.database, game_.player, part.first, to_hex(game_.id)) >=
                       part.second;
        };
        if (returned.size() == due.size() && std::ranges::all_of(due, is_right)) return;
        report("it should have given back " + describe_items(due) + ", but the ledger has " + describe_items(returned));
    }

    void check_help(const std::set<BoughtHelp>& received) {
        auto paid = help_paid_for(entries_);
        std::size_t continues = 0;
        for (const BoughtHelp& help : received) {
            const Items price = help.cause == LedgerCause::booster ? Items{{help.item, 1}}
                                                                   : game_.stakes.continue_prices.at(continues++);
            const auto payment = paid.extract(help);
            if (const Items taken = payment ? payment.mapped() : Items(); taken != price) {
                report(describe_help(help) + " cost " + describe_items(price) + ", but the ledger took " +
                       describe_items(taken));
            }
        }
        for (const auto& [help, price] : paid)
            report("the ledger took " + describe_items(price) + " for " + describe_help(help) + ", which it never had");
    }

    Auditor& auditor_;
    StakedRow game_;
    std::vector<LedgerEntry> entries_;
};

}  // namespace

void check_stakes(Auditor& auditor, GameNumber number) {
    auto game = auditor.database.one(
        "SELECT g.id, g.stakes, g.void_reason, s.player, s.verdict, r.bytes FROM games g "
        "JOIN seats s ON s.game = g.number AND s.seat = 0 JOIN players p ON p.id = s.player AND p.deleted = 0 "
        "LEFT JOIN replays r ON r.game = g.number WHERE g.number = $1 AND g.stakes IS NOT NULL",
        {number}, [](const Row& row) {
            return StakedRow{id_in(row, "id"),
                             id_in(row, "player"),
                             decode_stakes(row.bytes("stakes")),
                             !row.is_null("void_reason"),
                             row.integer("verdict") == static_cast<std::int64_t>(Verdict::won),
                             row.text("bytes")};
        });
    if (game) StakeCheck(auditor, std::move(*game)).run();
}

}  // namespace match3::server
