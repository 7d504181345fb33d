#include "server/api/admin/staff/passwords.hpp"

#include <sodium.h>
#include <utf8proc.h>

#include <algorithm>
#include <set>

#include "server/api/admin/staff/handlers.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/store/staff.hpp"

namespace match3::server::staff_api {
namespace {

constexpr int min_password_characters = 12;
constexpr std::size_t max_password_bytes = 1'024;
constexpr std::size_t min_different_bytes = 5;
// Ten at once, and then 40 an hour.
constexpr std::int64_t tries_at_once = 10;
constexpr std::int64_t ms_per_try = 90'000;
// A few seconds' worth.
constexpr int max_passwords_waiting = 32;

/// Keyboards differ in how they write an accent or a wide letter.
std::string normalized(const std::string& password) {
    // No such password can be set, and a long run of accents takes quadratic time.
    if (password.size() > max_password_bytes) return password;
    utf8proc_uint8_t* bytes = nullptr;
    const auto size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(password.data()), std::ssize(password), &bytes,
                     static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
    return size < 0 ? password : std::string(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size));
}

/// Empty if there is no memory for it.
std::string hash_of(const std::string& password) {
    const std::string text = normalized(password);
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    const int status = crypto_pwhash_str_alg(hash.data(), text.data(), text.size(), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                                             crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13);
    return status == 0 ? hash.data() : "";
}

bool matches(const std::string& hash, const std::string& password) {
    if (hash.empty()) {
        // Only to take as long.
        hash_of(password);
        return false;
    }
    const std::string text = normalized(password);
    return crypto_pwhash_str_verify(hash.c_str(), text.data(), text.size()) == 0;
}

/// Three bytes bound the table, and tell a thief next to nothing of a password that was typed as a login.
std::int64_t bucket_of(std::string_view login) {
    const Hash hash = sha256({login});
    return std::int64_t{hash[0]} << 16 | std::int64_t{hash[1]} << 8 | std::int64_t{hash[2]};
}

Response too_many_tries(std::int64_t wait_ms) {
    const v1::Error error =
        rate_limited("this login has been tried too often; wait a minute or two", std::chrono::milliseconds(wait_ms));
    Response response = failure(error);
    for (auto& [name, value] : response.headers) {
        if (name == "Retry-After") value = std::to_string(error.retry_after_seconds());
    }
    return response;
}

}  // namespace

std::optional<v1::Error> check_new_password(const std::string& password, std::string_view login) {
    if (password.size() > max_password_bytes || !is_plain_text(password)) {
        return malformed("a password must be at most 1,024 bytes of UTF-8, with no control characters");
    }
    const std::string text = normalized(password);
    const auto starts_a_character = [](char byte) { return (byte & 0xc0) != 0x80; };
    if (std::count_if(text.begin(), text.end(), starts_a_character) < min_password_characters) {
        return malformed("a password needs at least " + std::to_string(min_password_characters) + " characters");
    }
    if (plain_name(text) == login || std::set(text.begin(), text.end()).size() < min_different_bytes) {
        return malformed("a password cannot be the login, or a few characters over and over");
    }
    return std::nullopt;
}

void forget_tries(Database& db, std::string_view login) {
    staff_accounts::forget_tries(db, bucket_of(login));
}

void Passwords::hash(const std::string& password, const Reply& reply,
                     const std::function<void(const std::string&)>& then) const {
    const auto made = std::make_shared<std::string>();
    in_turn([made, password] { *made = hash_of(password); }, reply,
            [made, reply, then] {
                if (!made->empty()) return then(*made);
                log::error("there is no memory for hashing a password");
                reply(failure(v1::ERROR_CODE_UNAVAILABLE, "the server is short of memory; ask again"));
            });
}

void Passwords::verify(const std::string& login, const std::string& password, const Reply& reply,
                       const std::function<void(const std::optional<std::string>&)>& then) const {
    if (!services_.node.ready()) return reply(unavailable());
    struct Try {
        std::string hash;
        std::int64_t wait_ms = 0;
    };
    const auto count = [login, utc_ms = services_.world.utc_ms()](Database& db) {
        const auto member = read_new_name(login, "login") ? staff_accounts::find(db, login) : std::nullopt;
        return Try{member ? member->password_hash : "",
                   staff_accounts::pay_for_try(db, bucket_of(login), utc_ms, ms_per_try, tries_at_once * ms_per_try)};
    };
    const auto compare = [self = *this, password, reply, then](const Try& counted) {
        if (counted.wait_ms != 0) {
            ++self.services_.node.counters().limits_hit.request_rate;
            return reply(too_many_tries(counted.wait_ms));
        }
        const auto right = std::make_shared<bool>();
        self.in_turn([right, hash = counted.hash, password] { *right = matches(hash, password); }, reply,
                     [right, hash = counted.hash, then] { then(*right ? std::optional(hash) : std::nullopt); });
    };
    Job job = CommitQueue::question(count, compare, [reply] { reply(unavailable()); });
    // So that a flood of tries takes only a few places in a commit.
    job.subject = "password tries";
    services_.node.commits().add(std::move(job));
}

void Passwords::in_turn(std::function<void()> work, const Reply& reply, std::function<void()> done) const {
    if (waiting_ >= max_passwords_waiting) {
        return reply(failure(v1::ERROR_CODE_UNAVAILABLE, "too many passwords wait to be checked; ask again"));
    }
    ++waiting_;
    services_.aside_for_passwords(std::move(work), [&waiting = waiting_, done = std::move(done)] {
        --waiting;
        done();
    });
}

}  // namespace match3::server::staff_api
