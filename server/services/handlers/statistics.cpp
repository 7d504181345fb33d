#include "server/services/handlers/handler.hpp"

namespace match3::server {

constexpr Handler statistics_handler{
    .tables = "counted_games counted_tries counted_players counted_days recounts",
};

}  // namespace match3::server
