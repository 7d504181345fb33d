#pragma once

// Players as others see them.

#include "match3/v1/game.pb.h"
#include "server/storage/store.hpp"

namespace match3::server {

void write_person(const Account& account, v1::Person& out);
void write_person(const SeatListing& seat, v1::Person& out);
void write_rating(Rating rating, v1::Rating& out);

}  // namespace match3::server
