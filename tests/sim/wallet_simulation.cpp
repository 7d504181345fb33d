#include "tests/sim/wallet_simulation.hpp"

#include "match3/game_folder/economy.hpp"
#include "server/audit/audit.hpp"
#include "server/domain/results.hpp"
#include "server/domain/wallet.hpp"
#include "server/store/players.hpp"
#include "server/store/tokens.hpp"
#include "tests/sim/shopper.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;

constexpr Time wallet_storm_length = 2min;
constexpr int games_per_shopper = 5;
constexpr std::int64_t life_ms = 25'000;

std::vector<LevelFile> wallet_levels() {
    static const std::vector<LevelFile> all = [] {
        std::vector<LevelFile> files{
            parse_level("moves = 3\ngoal = { score = 300 }\nstars = [300, 500, 800]", "one.toml"),
            parse_level("moves = 3\nseconds = 40\ngoal = { collect = { G = 12 } }", "two.toml")};
        for (LevelFile& file : files) file.in_campaign = true;
        files.push_back(find_level("modern"));
        return files;
    }();
    return all;
}

Economy simulated_economy() {
    return {
        .items = {{"coins", 60}, {"lives", 2, {life_ms, 2}}, {"hammer", 2}},
        .campaign_cost = {{"lives", 1}},
        .continue_prices = {{Items{{"coins", 7}}, Items{{"coins", 19}}}},
        .continue_moves = 2,
        .continue_seconds = 8,
        .first_win = {{Items{{"coins", 23}}}},
        .star = {{Items{{"coins", 3}}}},
        .chapter = {{Items{{"hammer", 2}}}},
        .streak = {Items{{"coins", 11}}},
        .offers = {{"hammers", "", {{"coins", 30}}, {{"hammer", 2}}}, {"life", "", {{"coins", 40}}, {{"lives", 1}}}}};
}

/// Works out what a shopper should have, with no look at the ledger but for lives' refills and doubtful purchases.
class Bookkeeper {
public:
    Bookkeeper(Machine& machine, const Shopper& shopper, Findings& findings)
        : machine_(machine), economy_(*machine.economy), shopper_(shopper), findings_(findings) {}

    void check() {
        Database& db = machine_.database;
        for (const ItemKind& kind : economy_.items) due_[kind.name] = kind.start;
        add_receipts();
        db.run(
            "SELECT g.id, g.level, s.verdict, s.stars, r.bytes FROM seats s JOIN games g ON g.number = s.game "
            "JOIN replays r ON r.game = g.number WHERE s.player = $1 ORDER BY g.number",
            {shopper_.id}, [&](const Row& row) { add_game(row); });
        Items held;
        db.run("SELECT item, balance FROM balances WHERE player = $1", {shopper_.id},
               [&](const Row& row) { held[row.text("item")] = row.integer("balance"); });
        findings_.expect(held["coins"] == due_["coins"], "a player's coins are not what they earned and spent");
        findings_.expect(held["hammer"] == due_["hammer"], "a player's boosters are not what they got and used");
        // A life that came back to a full stock has taken the place of a refill.
        const std::int64_t refills = count_in_ledger(
            "SELECT CAST(sum(amount) AS BIGINT) FROM ledger WHERE player = $1 AND cause = $2", LedgerCause::refill);
        findings_.expect(held["lives"] >= due_["lives"] && held["lives"] <= due_["lives"] + refills &&
                             refills <= machine_.elapsed / std::chrono::milliseconds(life_ms),
                         "a player's lives are not what their losses and the time have left them");
        const char* count = "SELECT count(*) FROM ledger WHERE player = $1 AND cause = $2";
        findings_.count("boosters given back", count_in_ledger(count, LedgerCause::booster_returned));
        findings_.count("continues given back", count_in_ledger(count, LedgerCause::continue_returned));
        findings_.count("rewards taken back", count_in_ledger(count, LedgerCause::game_voided));
    }

private:
    std::int64_t count_in_ledger(const char* sql, LedgerCause cause) {
        return machine_.database.number(sql, {shopper_.id, cause});
    }

    void add_receipts() {
        const Receipts& receipts = shopper_.receipts;
        auto purchases = receipts.purchases;
        for (const auto& doubtful : receipts.doubtful_purchases) {
            if (machine_.database.any("SELECT 1 FROM ledger WHERE key = $1", {doubtful.first}))
                purchases.insert(doubtful);
        }
        for (const auto& [key, name] : purchases) {
            add_items(due_, economy_.find_offer(name)->gives);
            add_items(due_, scaled(economy_.find_offer(name)->price, -1));
        }
        due_["coins"] += std::int64_t{receipts.grants} * Shopper::coins_granted;
        if (receipts.collected_reward) add_items(due_, economy_.streak[0]);
    }

    void add_game(const Row& row) {
        const HelpUsed used = help_used_in(row.bytes("bytes")).at(0);
        due_["hammer"] -= used.boosters[Booster::hammer];
        for (std::size_t bought = 0; bought < used.continues; ++bought)
            add_items(due_, scaled(economy_.continue_prices.at(bought), -1));
        findings_.count("boosters from stock", used.boosters[Booster::hammer]);
        findings_.count("continues bought", used.continues);
        if (row.as<Verdict>("verdict") != Verdict::won) return add_items(due_, scaled(economy_.campaign_cost, -1));

        const auto [best, is_first] = best_stars_.try_emplace(row.text("level"), 0);
        const std::int64_t new_stars = std::max<std::int64_t>(row.integer("stars") - best->second, 0);
        best->second += new_stars;
        findings_.count(is_first ? "first wins" : "later wins");
        if (shopper_.receipts.voided.contains(to_hex(row.as<GameId>("id")))) return;
        add_items(due_, scaled(economy_.star.at(0), new_stars));
        if (is_first) add_items(due_, economy_.first_win.at(0));
        if (is_first && best->first == "two") add_items(due_, economy_.chapter.at(0));
    }

    Machine& machine_;
    const Economy& economy_;
    const Shopper& shopper_;
    Findings& findings_;
    Items due_;
    std::map<std::string, std::int64_t> best_stars_;
};

}  // namespace

void simulate_wallets(std::uint64_t seed, Findings& findings) {
    Machine machine(wallet_levels(), seed);
    machine.economy = std::make_shared<const Economy>(simulated_economy());
    const int nodes = seed % 3 == 0 ? 3 : 1;
    if (seed % 5 == 1 && nodes == 1) machine.use_disk();
    SimulatedNetwork network(machine, nodes, findings);
    std::deque<Shopper> shoppers;
    for (int count = 0; count < 2; ++count) {
        const PlayerId id = machine.random<16>();
        players::add(machine.database, {id, machine.utc_ms()});
        tokens::add(machine.database, id, token_hash(to_hex(id)), machine.utc_ms(), 0);
        shoppers.emplace_back(network, findings, id, to_hex(id), games_per_shopper);
    }
    while (!std::ranges::all_of(shoppers, &Shopper::done)) {
        network.stormy = machine.elapsed < wallet_storm_length;
        findings.expect(machine.elapsed < wallet_storm_length + 10min, "a shopper never gets through their games");
        if (!findings.fault.empty()) return;
        network.run_for(100ms);
        for (Shopper& shopper : shoppers) shopper.live();
    }
    network.stormy = false;
    network.run_for(15s);
    for (const Shopper& shopper : shoppers) Bookkeeper(machine, shopper, findings).check();
    audit(machine.database, {},
          {[&](const AuditProblem& problem) { findings.expect(false, "the audit: " + problem.reason); }});
    // A game for one is never relayed: it moves to its player's node.
    findings.counts.erase("remote sessions");
}

}  // namespace match3::server
