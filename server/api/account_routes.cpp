#include "server/api/display_name.hpp"
#include "server/api/players.hpp"
#include "server/log/text.hpp"
#include "server/node/people.hpp"

namespace match3::server {
namespace {

// Crockford's base 32, which has no two characters that look alike. Twelve of them are 60 bits.
constexpr std::string_view code_alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t code_length = 12;
constexpr std::size_t code_group = 4;
// Time to fetch the other phone and type.
constexpr std::chrono::seconds code_lifetime = std::chrono::minutes(15);

using AccountRoute = void (*)(const Services&, const Request&, const Reply&);

Response show_me(Store& store, const Account& account, std::int64_t utc_ms) {
    v1::Me me;
    write_me(store, account, utc_ms, me);
    return json(me);
}

/// As the server made it, however it was typed.
std::string plain_code(std::string_view typed) {
    std::string code;
    for (char c : typed) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
        if (c == 'O') c = '0';
        if (c == 'I' || c == 'L') c = '1';
        if (c != ' ' && c != '-') code += c;
    }
    return code;
}

/// No request key has a space, so this is nobody's token.
Hash code_hash(const Keys& keys, std::string_view typed) {
    return token_hash(keys.token_for("code " + plain_code(typed)));
}

/// Another node may be revoking the token. It holds the player's row meanwhile, so a look after that row tells.
std::optional<Account> lock_account(Store& store, const Hash& token, std::int64_t utc_ms) {
    const auto seen = store.find_token(token, utc_ms);
    return seen && store.find_player(seen->id) ? store.find_token(token, utc_ms) : std::nullopt;
}

/// Like `answer_player`, for work that writes.
void change_account(const Services& services, const Request& request, const Reply& reply, PlayerWork work) {
    answer_from_commit(
        services, reply,
        [hash = token_hash(bearer_token(request)), utc_ms = services.world.utc_ms(), work = std::move(work)](
            Store& store) { return as_player(store, hash, lock_account(store, hash, utc_ms), work); });
}

/// Answers from a commit, and then ends the connection of the player that `work` names, if it names one.
void answer_and_expel(const Services& services, const Reply& reply, const Expulsion& expulsion,
                      std::function<Response(Store&, std::optional<PlayerId>&)> work) {
    const auto player = std::make_shared<std::optional<PlayerId>>();
    const auto then = [&services, reply, expulsion, player](Response response) {
        if (response.status == 200 && *player) services.node.expel(**player, expulsion);
        reply(std::move(response));
    };
    answer_from_commit(services, then, [player, work = std::move(work)](Store& store) { return work(store, *player); });
}

void set_name(const Services& services, const Request& request, const Reply& reply) {
    const auto player = std::make_shared<PlayerId>();
    change_account(
        services, request, announcing_name(services, player, reply),
        [name = read_name(request), player, utc_ms = services.world.utc_ms()](Store& store, Account account) {
            if (!name) return name.error();
            *player = account.id;
            account.name = *name;
            store.set_name(account.id, account.name);
            return show_me(store, account, utc_ms);
        });
}

void create_transfer_code(const Services& services, const Request& request, const Reply& reply) {
    std::string code;
    for (const std::uint8_t byte : services.world.random<code_length>()) {
        if (code.size() % (code_group + 1) == code_group) code += '-';
        code += code_alphabet[byte % code_alphabet.size()];
    }
    const std::int64_t expires_ms = services.world.utc_ms() + std::chrono::milliseconds(code_lifetime).count();
    change_account(services, request, reply,
                   [code, expires_ms, hash = code_hash(services.keys, code)](Store& store, const Account& account) {
                       // It would turn a token that the backend gave for a day into one that never expires.
                       if (!account.studio_id.empty()) {
                           return failure(v1::ERROR_CODE_NOT_ALLOWED, "the operator's backend signs this account in");
                       }
                       store.set_transfer_code(account.id, hash, expires_ms);
                       v1::CreateTransferCodeResponse made;
                       made.set_code(code);
                       made.set_expires_in_seconds(code_lifetime.count());
                       return json(made);
                   });
}

void redeem_transfer_code(const Services& services, const Request& request, const Reply& reply) {
    v1::RedeemTransferCodeRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    if (!is_request_key(asked.request_key(), min_secret_key_length)) {
        return reply(malformed("requestKey must be 32 to 64 letters, digits, - or _"));
    }
    const std::string token =
        services.keys.token_for("transfer " + asked.request_key() + " " + plain_code(asked.code()));
    answer_and_expel(services, setting_cookie(request, token, reply), {Expulsion::Cause::moved},
                     [token, hash = code_hash(services.keys, asked.code()), utc_ms = services.world.utc_ms()](
                         Store& store, std::optional<PlayerId>& moved) {
                         // The code comes first, since that waits for an earlier try that another node is committing.
                         const auto by_code = store.find_transfer_code(hash, utc_ms);
                         const auto earlier = store.find_token(token_hash(token), utc_ms);
                         const auto& account = earlier ? earlier : by_code;
                         if (!account) return failure(v1::ERROR_CODE_BAD_CODE, "the code is unknown, used or expired");
                         if (account->banned) return banned(account->id);
                         if (!earlier) {
                             store.move_account(account->id, token_hash(token), utc_ms);
                             moved = account->id;
                         }
                         v1::CreateGuestResponse guest;
                         guest.set_player_id(to_hex(account->id));
                         guest.set_token(token);
                         return json(guest);
                     });
}

void sign_out(const Services& services, const Request& request, const Reply& reply) {
    if (bearer_token(request).empty())
        return reply(failure(v1::ERROR_CODE_UNAUTHENTICATED, "send the token that is to end"));
    const Hash hash = token_hash(bearer_token(request));
    answer_and_expel(services, clearing_cookie(request, reply), {Expulsion::Cause::signed_out, hash},
                     [hash](Store& store, std::optional<PlayerId>& player) {
                         player = store.delete_token(hash);
                         return nothing();
                     });
}

/// A ban does not take this right away.
void delete_account(const Services& services, const Request& request, const Reply& reply) {
    answer_and_expel(services, clearing_cookie(request, reply), {Expulsion::Cause::deleted},
                     [hash = token_hash(bearer_token(request)), utc_ms = services.world.utc_ms()](
                         Store& store, std::optional<PlayerId>& deleted) {
                         const auto account = lock_account(store, hash, utc_ms);
                         if (!account) return unauthenticated(store, hash);
                         store.delete_player(*account, utc_ms);
                         deleted = account->id;
                         return nothing();
                     });
}

/// Each of these routes costs a commit, and one of them is where a code would be guessed.
Router::Route limited(const Services& services, const std::shared_ptr<AddressLimiter>& limiter, int Limits::*per_minute,
                      std::uint64_t LimitsHit::*hits, AccountRoute route) {
    return [&services, limiter, per_minute, hits, route](const Request& request, std::string_view, const Reply& reply) {
        if (limiter->allow(request.address, services.world.now(), services.limits.*per_minute)) {
            return route(services, request, reply);
        }
        ++(services.node.counters().limits_hit.*hits);
        reply(failure(v1::ERROR_CODE_RATE_LIMITED, "too many tries from this address; wait a little"));
    };
}

}  // namespace

Reply announcing_name(const Services& services, std::shared_ptr<PlayerId> player, const Reply& reply) {
    return [&services, player = std::move(player), reply](Response response) {
        if (response.status == 200) services.node.renamed(*player);
        reply(std::move(response));
    };
}

Result<std::string, Response> read_name(const Request& request) {
    if (valid_utf8(request.body) != request.body) {
        return failure(v1::ERROR_CODE_BAD_NAME, "the name is not well-formed UTF-8");
    }
    v1::SetNameRequest asked;
    if (auto refusal = read_body(request, asked)) return *refusal;
    const auto name = read_display_name(asked.name());
    if (!name) return failure(v1::ERROR_CODE_BAD_NAME, name.error().message);
    return *name;
}

void write_mode_rating(Mode mode, const PlayerSkill& skill, v1::ModeRating& out) {
    out.set_mode(static_cast<v1::Mode>(mode));
    write_rating(rating_of(skill.skill), *out.mutable_rating());
    out.set_games(static_cast<std::uint32_t>(skill.games));
}

void write_me(Store& store, const Account& account, std::int64_t utc_ms, v1::Me& out) {
    write_person(account, *out.mutable_person());
    write_time(account.created_ms, *out.mutable_created());
    out.set_guest(account.studio_id.empty());
    out.set_ranked(store.ranks(account));
    out.set_games_until_listed(static_cast<std::uint32_t>(account.trial_games));
    for (const Mode mode : rated_modes)
        write_mode_rating(mode, store.skill(account.id, mode, utc_ms), *out.add_ratings());
}

void add_account_routes(Router& router, const Services& services) {
    router.add("GET", "/api/v1/me", [&](const Request& request, std::string_view, const Reply& reply) {
        answer_player(services, request, reply, [utc_ms = services.world.utc_ms()](Store& store, const Account& me) {
            return show_me(store, me, utc_ms);
        });
    });
    const auto change = [&, limiter = std::make_shared<AddressLimiter>()](AccountRoute route) {
        return limited(services, limiter, &Limits::account_changes_per_minute, &LimitsHit::account_rate, route);
    };
    router.add("DELETE", "/api/v1/me", change(delete_account));
    router.add("PUT", "/api/v1/me/name", change(set_name));
    router.add("POST", "/api/v1/me/sign-out", change(sign_out));
    router.add("POST", "/api/v1/me/transfer-code", change(create_transfer_code));
    router.add("POST", "/api/v1/transfers",
               limited(services, std::make_shared<AddressLimiter>(), &Limits::transfers_per_minute,
                       &LimitsHit::transfer_rate, redeem_transfer_code));
}

}  // namespace match3::server
