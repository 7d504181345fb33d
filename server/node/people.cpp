#include "server/node/people.hpp"

namespace match3::server {

void write_person(const Account& account, v1::Person& out) {
    out.set_player_id(to_hex(account.id));
    out.set_name(account.name);
    out.set_bot(account.bot);
}

void write_person(const SeatListing& seat, v1::Person& out) {
    out.set_player_id(to_hex(seat.player));
    out.set_name(seat.name);
    out.set_bot(seat.bot);
}

void write_rating(Rating rating, v1::Rating& out) {
    out.set_rating(rating.points);
    out.set_provisional(rating.provisional);
}

}  // namespace match3::server
