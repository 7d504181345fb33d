#include "server/messages/stakes.hpp"

#include "server/messages/items.hpp"

namespace match3::server {

void write_stakes(const Stakes& stakes, v1::Stakes& out) {
    write_items(stakes.cost, *out.mutable_cost());
    write_items(stakes.first_win, *out.mutable_first_win());
    write_items(stakes.star, *out.mutable_star());
    write_items(stakes.chapter, *out.mutable_chapter());
    out.set_boosters_from_stock(stakes.boosters_from_stock);
    for (const Items& price : stakes.continue_prices.steps)
        write_items(price, *out.add_continue_prices()->mutable_items());
    out.set_continue_moves(stakes.continue_moves);
}

std::string encode_stakes(const Stakes& stakes) {
    v1::Stakes message;
    write_stakes(stakes, message);
    return message.SerializeAsString();
}

Stakes decode_stakes(std::string_view bytes) {
    v1::Stakes message;
    if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return {};
    Stakes stakes{read_items(message.cost()), read_items(message.first_win()), read_items(message.star()),
                  read_items(message.chapter()), message.boosters_from_stock()};
    for (const v1::Amounts& price : message.continue_prices())
        stakes.continue_prices.steps.push_back(read_items(price.items()));
    stakes.continue_moves = message.continue_moves();
    return stakes;
}

}  // namespace match3::server
