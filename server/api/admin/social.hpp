#pragma once

// What staff and the feed are shown of friends and challenges.

#include "match3/v1/social.pb.h"
#include "server/api/call.hpp"
#include "server/domain/feed.hpp"

namespace match3::server::admin_api {

Answer get_social(const Call& call);

void write_challenge_news(Database& db, const Event& event, const Catalog& catalog, std::int64_t utc_ms,
                          v1::ChallengeNews& out);
void write_friend_news(Database& db, const Event& event, v1::FriendNews& out);

}  // namespace match3::server::admin_api
