// A player's HTTP: signing up, and all that goes through a studio's backend.

#include <google/protobuf/util/json_util.h>

#include "match3/v1/admin.pb.h"
#include "match3/v1/api.pb.h"
#include "tools/player/player.hpp"

namespace match3::tools {
namespace {

constexpr std::int64_t retry_after_ms = 250;

template <class Message>
Message parse_json(const std::string& text) {
    google::protobuf::util::JsonParseOptions options;
    options.ignore_unknown_fields = true;
    Message message;
    return google::protobuf::util::JsonStringToMessage(text, &message, options).ok() ? message : Message();
}

/// The first that has not been won, or the last.
std::string next_level(const v1::GetCampaignResponse& campaign) {
    std::string id;
    for (const v1::CampaignLevel& each : campaign.levels()) {
        id = each.level().id();
        if (!each.won()) break;
    }
    return id;
}

}  // namespace

void Player::start() {
    if (studio_ == nullptr) {
        return fetch({"POST", "/api/v1/guests", "", R"({"requestKey":")" + random_key() + "\"}"},
                     [this](const std::string& body) { connect(parse_json<v1::CreateGuestResponse>(body).token()); });
    }
    fetch(studio_->admin, studio_->find_or_create_player("bot-" + random_key()), [this](const std::string& player) {
        player_id_ = parse_json<v1::Player>(player).player_id();
        fetch(studio_->admin, studio_->issue_token(player_id_),
              [this](const std::string& issued) { connect(parse_json<v1::IssueTokenResponse>(issued).token()); });
    });
}

void Player::order_game() {
    const auto order = [this](const std::string& level) {
        fetch(studio_->admin, studio_->create_game(random_key(), player_id_, mode_, level),
              [this](const std::string& game) { join(parse_json<v1::Game>(game).game_id()); });
    };
    if (!level_.empty() || mode_ != Mode::campaign) return order(level_);
    fetch({"GET", "/api/v1/campaign", token_},
          [order](const std::string& body) { order(next_level(parse_json<v1::GetCampaignResponse>(body))); });
}

void Player::on_offer() {
    const std::uint32_t number = game()->continue_number;
    if (studio_ == nullptr || number > studio_->continues) return resign();
    // The offer may run out first, and the game's end then says so.
    constexpr int too_late = 409;
    fetch(
        studio_->admin, studio_->grant_continue(game()->id, number), [this](const std::string&) { ++tally_.continues; },
        too_late);
}

void Player::fetch(Transport& from, const Transport::Call& call, Then then, int harmless_status) {
    ++requests_open_;
    from.request(call,
                 [this, &from, call, then = std::move(then), harmless_status](int status, const std::string& body) {
                     --requests_open_;
                     if (status == 200) return then(body);
                     if (status == 0 || status == 429 || status >= 500) {
                         if (retries_.empty()) retry_at_ms_ = transport_.now_ms() + retry_after_ms;
                         retries_.emplace_back(
                             [this, &from, call, then, harmless_status] { fetch(from, call, then, harmless_status); });
                     } else if (status != harmless_status) {
                         fail(call.path + " gave status " + std::to_string(status) + ": " +
                              parse_json<v1::ErrorResponse>(body).error().message());
                     }
                 });
}

}  // namespace match3::tools
