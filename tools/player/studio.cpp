#include "tools/player/studio.hpp"

#include <google/protobuf/util/json_util.h>

#include "match3/v1/admin.pb.h"

namespace match3::tools {
namespace {

constexpr std::uint32_t moves_per_continue = 5;

Transport::Call post(const std::string& path, const std::string& token, const google::protobuf::Message& body) {
    Transport::Call call{"POST", "/admin/v1/" + path, token};
    (void)google::protobuf::util::MessageToJsonString(body, &call.body);  // the server refuses what is left of it
    return call;
}

}  // namespace

Transport::Call Studio::find_or_create_player(const std::string& studio_id) const {
    v1::FindOrCreatePlayerRequest request;
    request.set_studio_id(studio_id);
    return post("players", token, request);
}

Transport::Call Studio::issue_token(const std::string& player_id) const {
    return post("players/" + player_id + "/tokens", token, v1::IssueTokenRequest());
}

Transport::Call Studio::create_game(const std::string& key, const std::string& player_id, Mode mode,
                                    const std::string& level) const {
    v1::CreateGameRequest request;
    request.set_request_key(key);
    request.set_reference(key);
    request.set_mode(static_cast<v1::Mode>(mode));
    request.set_level(level);
    request.set_continue_seconds(continues != 0 ? continue_seconds : 0);
    v1::SeatOrder& seat = *request.add_seats();
    seat.set_player_id(player_id);
    v1::Boosters& granted = *seat.mutable_boosters();
    granted.set_hammer(boosters);
    granted.set_free_swap(boosters);
    granted.set_shuffle(boosters);
    granted.set_extra_moves(boosters);
    granted.set_starting_specials(boosters);
    return post("games", token, request);
}

Transport::Call Studio::grant_continue(const std::string& game_id, std::uint32_t number) const {
    v1::GrantContinueRequest request;
    request.set_number(number);
    request.set_moves(moves_per_continue);
    return post("games/" + game_id + "/continues", token, request);
}

}  // namespace match3::tools
