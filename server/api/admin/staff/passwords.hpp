#pragma once

// Staff's passwords. Hashing takes 64 MiB and tens of milliseconds, so one thread does it, for one request at a time.

#include "server/api/call.hpp"

namespace match3::server::staff_api {

/// Says why, if it is not fit to be this login's new password.
[[nodiscard]] std::optional<v1::Error> check_new_password(const std::string& password, std::string_view login);

/// Lets the login be tried afresh.
void forget_tries(Database& db, std::string_view login);

/// It may outlive the call. Whenever it does not get as far as `then`, it replies by itself.
class Passwords {
public:
    explicit Passwords(const Call& call) : services_(call.services), waiting_(call.shared.passwords_waiting) {}

    /// Gives `then` what is to be stored.
    void hash(const std::string& password, const Reply& reply,
              const std::function<void(const std::string&)>& then) const;

    /// Gives `then` the member's stored hash, or nothing if the password is wrong. The try is counted in the database
    /// first, so the limit holds however many come at once and to whichever nodes. A login that does not exist or has
    /// no password is counted and takes its time like any other.
    void verify(const std::string& login, const std::string& password, const Reply& reply,
                const std::function<void(const std::optional<std::string>&)>& then) const;

private:
    void in_turn(std::function<void()> work, const Reply& reply, std::function<void()> done) const;

    const Services& services_;
    int& waiting_;
};

}  // namespace match3::server::staff_api
