#include <charconv>

#include "match3/replay/record.hpp"
#include "match3/v1/admin.pb.h"
#include "match3/v1/wallet.pb.h"
#include "server/messages/items.hpp"
#include "server/messages/json.hpp"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/table.hpp"
#include "tools/admin/wallet_commands.hpp"

namespace match3::tools {
namespace {

std::string signed_amounts(const server::ItemMap& amounts) {
    std::string text;
    for (const auto& [item, amount] : server::read_items(amounts))
        text += fmt::format("{}{:+} {}", text.empty() ? "" : ", ", amount, item);
    return text;
}

void show_wallet(const v1::Wallet& wallet) {
    if (wallet.has_entry()) {
        const v1::LedgerEntry& entry = wallet.entry();
        print_table({{fmt::format("Entry {}, of {}: {}", entry.number(), moment(entry.time()),
                                  signed_amounts(entry.items()))}});
    }
    std::vector<Row> rows;
    for (const auto& [item, count] : server::read_items(wallet.items())) {
        rows.push_back({item, std::to_string(count)});
        for (const v1::ItemRefill& refill : wallet.refills()) {
            if (refill.item() == item) rows.back().push_back("full at " + moment(refill.full()));
        }
        for (const v1::Spell& spell : wallet.spells()) {
            if (spell.item() == item) rows.back().push_back("minutes, until " + moment(spell.ends()));
        }
    }
    print_table(rows.empty() ? std::vector<Row>{{"The game has no items."}} : rows);
}

void show_wallet(const v1::ListLedgerResponse& page) {
    if (page.entries().empty()) return fmt::print("No entries.\n");
    std::vector<Row> rows{{"ENTRY", "TIME", "CAUSE", "CHANGE", "ABOUT", "KEY", "BY", "REASON"}};
    for (const v1::LedgerEntry& entry : page.entries()) {
        rows.push_back({std::to_string(entry.number()), moment(entry.time()), word(entry.cause()),
                        signed_amounts(entry.items()), entry.subject(), entry.key(), entry.by(), entry.reason()});
    }
    print_table(rows);
    print_next("--before", page.next());
}

class WalletCommand {
public:
    WalletCommand(const AdminWalletOptions& options, bool json)
        : options_(options), given_(*options.access), json_(json), client_(given_) {}

    int run() {
        using enum AdminWalletOptions::Action;
        switch (options_.action) {
            case show: print<v1::Wallet>("GET", "wallet"); break;
            case ledger: print<v1::ListLedgerResponse>("GET", "ledger?before=" + percent_encoded(given_.before)); break;
            case grant: print<v1::Wallet>("POST", "grants", grant_body()); break;
            case refund: print<v1::Wallet>("POST", "refunds", server::to_json(keyed<v1::RefundGrantRequest>())); break;
        }
        return 0;
    }

private:
    template <class Answer>
    void print(const std::string& method, const std::string& route, const std::string& body = {}) {
        Answer answer;
        const std::string json = client_.ask(answer, method, "players/" + player_id() + "/" + route, body);
        json_ ? fmt::print("{}\n", json.substr(0, json.rfind('}') + 1)) : show_wallet(answer);
    }

    std::string player_id() {
        if (given_.studio_id.empty()) {
            if (const auto id = from_hex<PlayerId>(given_.id)) return to_hex(*id);
            throw std::runtime_error(R"(PLAYER, unless you pass --studio-id, must be 32 hexadecimal digits; )"
                                     R"("match3 admin search" finds those by a short id)");
        }
        v1::Player player;
        client_.ask(player, "GET", "players?studioId=" + percent_encoded(given_.studio_id));
        return player.player_id();
    }

    template <class Request>
    [[nodiscard]] Request keyed() const {
        Request request;
        request.set_request_key(given_.request_key);
        request.set_reason(given_.reason);
        return request;
    }

    [[nodiscard]] std::string grant_body() const {
        auto request = keyed<v1::GrantItemsRequest>();
        for (const std::string& typed : options_.items) {
            const std::size_t sign = std::min(typed.find('='), typed.size());
            const std::string_view digits = std::string_view(typed).substr(std::min(sign + 1, typed.size()));
            std::int32_t amount = 0;
            const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), amount);
            if (read.ec != std::errc() || read.ptr != digits.data() + digits.size() ||
                !request.mutable_items()->insert({typed.substr(0, sign), amount}).second)
                throw std::runtime_error("--items must name each item once, as in coins=100,hammer=3");
        }
        return server::to_json(request);
    }

    const AdminWalletOptions& options_;
    const AdminOptions& given_;
    bool json_;
    AdminClient client_;
};

}  // namespace

int admin_wallet(const AdminWalletOptions& options, bool json) {
    return telling_refusal(json, [&] { return WalletCommand(options, json).run(); });
}

}  // namespace match3::tools
