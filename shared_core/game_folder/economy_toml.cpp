#include "economy_toml.hpp"

namespace match3 {
namespace {

using namespace toml_file;

constexpr std::size_t max_title_bytes = 120;
constexpr std::size_t max_ladder_steps = 1'000;
constexpr std::int64_t max_refill_seconds = std::int64_t{366} * 24 * 3'600;

struct NamedTable {
    std::string name;
    const toml::node* node;
};

/// The tables such as [items.coins], in the order of the file.
std::vector<NamedTable> tables_below(const toml::node& node, const std::string& key, std::size_t most) {
    std::vector<NamedTable> tables;
    for (const auto& entry : as_table(node, key)) tables.push_back({std::string(entry.first.str()), &entry.second});
    if (tables.size() > most) fail(node.source(), "a game may have " + std::to_string(most) + " " + key);
    std::ranges::stable_sort(tables, {}, [](const NamedTable& each) { return each.node->source().begin.line; });
    return tables;
}

/// It goes into URLs, keys of translations and the ledger as it is.
void check_item_name(const NamedTable& table, const std::string& what) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const std::string& name = table.name;
    if (!name.empty() && name.size() <= max_item_name_length && name.find_first_not_of(allowed) == std::string::npos &&
        name.front() != '_')
        return;
    fail(table.node->source(), "the name of " + what + " is 1 to " + std::to_string(max_item_name_length) +
                                   " letters, digits, - or _, which " + in_quotes(name) + " is not");
}

[[noreturn]] void fail_for_item(const toml::source_region& where, const std::string& item, const Economy& economy) {
    std::vector<std::string_view> known;
    known.reserve(economy.items.size() + all_boosters.size());
    for (const ItemKind& kind : economy.items) known.emplace_back(kind.name);
    for (const Booster booster : all_boosters) {
        if (economy.find_item(name(booster)) == nullptr) known.push_back(name(booster));
    }
    fail(where, "there is no such table in [items]: " + unknown("item", item, known));
}

class EconomyReader {
public:
    EconomyReader(const GameFiles& files, Findings& findings) : files_(files), findings_(findings) {}

    Economy read(Section& top) && {
        top.read("items", [&](const toml::node& node) { read_items(node); });
        top.read_table("campaign", [&](Section& table) {
            table.read("cost", [&](auto& node) { economy_.campaign_cost = as_price(node, "cost", economy_); });
        });
        top.read_table("continues", [&](Section& table) { read_continues(table); });
        top.read_table("rewards", [&](Section& table) {
            read_ladder(table, "first_win", as_items, economy_.first_win.steps);
            read_ladder(table, "star", as_items, economy_.star.steps);
            read_ladder(table, "chapter", as_items, economy_.chapter.steps);
            read_ladder(table, "streak", as_some_items, economy_.streak);
        });
        top.read("offers", [&](const toml::node& node) {
            for (const NamedTable& each : tables_below(node, "offers", max_offers))
                read_named(each, "an offer", [&](Section& table) { read_offer(table, each.name); });
        });
        return std::move(economy_);
    }

private:
    using ReadAmounts = Items (*)(const toml::node&, std::string_view, Economy&);

    static Items as_some_items(const toml::node& node, std::string_view key, Economy& economy) {
        if (as_table(node, key).empty()) fail(node.source(), std::string(key) + " needs an item, as in { coins = 30 }");
        return as_items(node, key, economy);
    }

    template <class Read>
    void read_named(const NamedTable& named, const std::string& what, Read read_keys) {
        findings_.attempt([&] {
            check_item_name(named, what);
            Section table(as_table(*named.node, named.name), findings_);
            read_keys(table);
            table.finish();
        });
    }

    void read_items(const toml::node& node) {
        const std::vector<NamedTable> tables = tables_below(node, "items", max_item_kinds);
        // All are named first, so that a spell may stand before its item, and one mistake brings no others.
        for (const NamedTable& each : tables) economy_.items.push_back({each.name});
        for (std::size_t place = 0; place < tables.size(); ++place)
            read_named(tables[place], "an item", [&](Section& table) { read_item(table, economy_.items[place]); });
    }

    void read_item(Section& table, ItemKind& kind) const {
        ItemTiming& timing = kind.timing;
        table.read("start", [&](auto& node) { kind.start = as_integer(node, "start", 0, max_amount); });
        table.read("most", [&](auto& node) {
            table.require("refill_seconds", "most is as far as the item refills, so it needs refill_seconds");
            timing.most = as_integer(node, "most", 1, max_amount);
        });
        table.read("refill_seconds", [&](auto& node) {
            table.require("most", "an item that refills needs a most, as in most = 5");
            timing.refill_ms = as_integer(node, "refill_seconds", 1, max_refill_seconds) * 1'000;
        });
        table.read("unlimited", [&](const toml::node& node) {
            const std::string& item = as_text(node, "unlimited");
            if (booster_named(item) || booster_named(kind.name))
                fail(node.source(), "a spell can neither be a booster nor make one unlimited");
            if (economy_.find_item(item) == nullptr) fail_for_item(node.source(), item, economy_);
            if (item == kind.name) fail(node.source(), "a spell makes another item unlimited, such as lives");
            if (timing.refills()) fail(node.source(), "a spell runs out, so it cannot refill");
            timing.unlimited = item;
        });
        table.read("name", [&](auto& node) { kind.title = as_line(node, "name", max_title_bytes); });
        table.read("picture", [&](auto& node) { kind.picture = as_picture(node, "picture", files_); });
    }

    /// One table, or a list of them.
    void read_ladder(Section& table, std::string_view key, ReadAmounts read_amounts, std::vector<Items>& steps) {
        table.read(key, [&](const toml::node& node) {
            const toml::array* list = node.as_array();
            if (list == nullptr) return steps.push_back(read_amounts(node, key, economy_));
            if (list->empty() || list->size() > max_ladder_steps) {
                fail(node.source(), std::string(key) + " must list 1 to " + std::to_string(max_ladder_steps) +
                                        " tables, as in [{ coins = 30 }, { coins = 60 }]");
            }
            for (const toml::node& each : *list)
                findings_.attempt([&] { steps.push_back(read_amounts(each, key, economy_)); });
        });
    }

    static Items as_some_price(const toml::node& node, std::string_view key, Economy& economy) {
        static_cast<void>(as_some_items(node, key, economy));
        return as_price(node, key, economy);
    }

    void read_continues(Section& table) {
        table.require("prices", "continues need prices, as in prices = [{ coins = 30 }, { coins = 60 }]");
        read_ladder(table, "prices", as_some_price, economy_.continue_prices.steps);
        table.read("moves", [&](auto& node) {
            economy_.continue_moves = static_cast<std::uint32_t>(as_integer(node, "moves", 1, max_continue_moves));
        });
        table.read("seconds", [&](auto& node) {
            economy_.continue_seconds =
                static_cast<std::uint32_t>(as_integer(node, "seconds", 1, max_continue_seconds));
        });
    }

    void read_offer(Section& table, const std::string& offer_name) {
        ShopOffer offer{offer_name};
        table.require("price", "the offer needs a price, as in price = { coins = 30 }");
        table.require("gives", "the offer needs something to give, as in gives = { hammer = 3 }");
        table.read("name", [&](auto& node) { offer.title = as_line(node, "name", max_title_bytes); });
        table.read("price", [&](auto& node) { offer.price = as_some_price(node, "price", economy_); });
        table.read("gives", [&](const toml::node& node) {
            offer.gives = as_some_items(node, "gives", economy_);
            for (const auto& given : offer.gives) {
                if (offer.price.contains(given.first))
                    fail(node.source(), "the offer both costs and gives " + in_quotes(given.first));
            }
        });
        economy_.offers.push_back(std::move(offer));
    }

    const GameFiles& files_;
    Findings& findings_;
    Economy economy_;
};

}  // namespace

const ItemKind* Economy::find_item(std::string_view name) const {
    const auto found = std::ranges::find(items, name, &ItemKind::name);
    return found != items.end() ? &*found : nullptr;
}

const ShopOffer* Economy::find_offer(std::string_view name) const {
    const auto found = std::ranges::find(offers, name, &ShopOffer::name);
    return found != offers.end() ? &*found : nullptr;
}

std::optional<Booster> booster_named(std::string_view item) {
    for (const Booster booster : all_boosters) {
        if (name(booster) == item) return booster;
    }
    return std::nullopt;
}

Items as_items(const toml::node& node, std::string_view key, Economy& economy) {
    Items items;
    for (const auto& entry : as_table(node, key)) {
        const std::string item(entry.first.str());
        if (economy.find_item(item) == nullptr) {
            if (!booster_named(item)) fail_for_item(entry.second.source(), item, economy);
            economy.items.push_back({item});
        }
        items[item] = as_integer(entry.second, "the amount of " + item, 1, max_amount);
    }
    return items;
}

Items as_price(const toml::node& node, std::string_view key, Economy& economy) {
    Items price = as_items(node, key, economy);
    for (const auto& part : price) {
        if (economy.find_item(part.first)->timing.is_spell())
            fail(node.source(), in_quotes(part.first) + " is a spell, which nobody can pay with");
    }
    return price;
}

Economy read_economy(Section& top, const GameFiles& files) {
    return EconomyReader(files, top.findings()).read(top);
}

}  // namespace match3
