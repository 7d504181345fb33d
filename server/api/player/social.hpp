#pragma once

// The handlers of the routes for friends, challenges and the inbox, by their files.

#include "match3/v1/friends.pb.h"
#include "server/api/call.hpp"

namespace match3::server::player_api {

// friends.cpp
Answer list_friends(const Call& call);
Answer get_friend_code(const Call& call, const v1::FriendCodeRequest& asked);
Answer request_friend(const Call& call, const v1::AskFriendRequest& asked);
Answer add_friend(const Call& call);
Answer remove_friend(const Call& call);
Answer give_to_friend(const Call& call);
Answer invite_to_room(const Call& call, const v1::InviteFriendRequest& asked);
Answer get_friends_leaderboard(const Call& call);

// challenges.cpp
Answer create_challenge(const Call& call, const v1::CreateChallengeRequest& asked);
Answer find_recording(const Call& call, const v1::FindRecordingRequest& asked);
Answer list_challenges(const Call& call);
Answer get_challenge(const Call& call);

// inbox.cpp
Answer get_inbox(const Call& call);
Answer mark_inbox_read(const Call& call, const v1::MarkReadRequest& asked);
Answer delete_inbox_message(const Call& call);

}  // namespace match3::server::player_api
