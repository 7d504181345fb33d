#pragma once

// The handlers of the routes in staff.proto, by their files.

#include "match3/v1/staff.pb.h"
#include "server/api/call.hpp"

namespace match3::server::staff_api {

// sessions.cpp
Answer sign_in_by_password(const Call& call, const v1::StaffSignInRequest& asked);
Answer describe_caller(const Call& call);
Answer end_own_session(const Call& call);
Answer change_password(const Call& call, const v1::ChangePasswordRequest& asked);

// providers.cpp
Answer list_sign_in_ways(const Call& call);
Answer begin_provider_sign_in(const Call& call, const v1::BeginStaffSignInRequest& asked);
Answer finish_provider_sign_in(const Call& call, const v1::FinishStaffSignInRequest& asked);

// members.cpp
Answer list_members(const Call& call);
Answer add_member(const Call& call, const v1::SetStaffRequest& asked);
Answer change_member(const Call& call, const v1::SetStaffRequest& asked);
Answer remove_member(const Call& call);
Answer sign_member_out(const Call& call);

// api_keys.cpp
Answer list_api_keys(const Call& call);
Answer create_api_key(const Call& call, const v1::CreateApiKeyRequest& asked);
Answer revoke_api_key(const Call& call);

// changes.cpp
Answer list_changes(const Call& call);

// What those files share

/// A login or a key's name as it is stored, however it was typed.
[[nodiscard]] std::string plain_name(std::string_view typed);
/// The same, if it is fit for a new one. `field` is for the error.
[[nodiscard]] Result<std::string, v1::Error> read_new_name(std::string_view typed, std::string_view field);
[[nodiscard]] Result<std::string, v1::Error> issuer_of_provider(const Services& services, std::string_view name);
void write_member(Database& db, const StaffMember& member, std::int64_t utc_ms, v1::StaffMember& out);
[[nodiscard]] Response show_member(Database& db, const StaffMember& member, std::int64_t utc_ms);
void write_scopes(Scopes scopes, google::protobuf::RepeatedField<int>& out);

/// A session that begins if the caller proves who they are.
class NewSession {
public:
    explicit NewSession(const Call& call);

    /// Also logs it, which the route runner cannot, since it did not know the caller.
    [[nodiscard]] Response begin(Database& db, const std::string& login) const;

private:
    std::string token_;
    std::int64_t expires_ms_;
    AdminChange line_;
};

}  // namespace match3::server::staff_api
