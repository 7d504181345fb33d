#include "session/session.hpp"

#include "codec/codec.hpp"
#include "codec/text_forms.hpp"
#include "session/secrets.hpp"

using namespace match3::sdk;

namespace {

std::string without_last_slash(std::string_view url) {
    return std::string(url.substr(0, url.find_last_not_of('/') + 1));
}

/// Empty unless the answer has one that can be sent and stored.
std::string token_in(const match3_session_event& answer) {
    const auto* guest = match3_answer_create_guest_response(&answer);
    const auto* signed_in = match3_answer_sign_in_response(&answer);
    const std::string_view token = guest ? guest->token : signed_in ? signed_in->token : "";
    return std::string(is_one_word(token) ? token : "");
}

}  // namespace

match3_session::match3_session(std::uint32_t sdk_version, const match3_session_options& options, Saved saved)
    : storage(options, std::move(saved), events),
      network(this, *options.transport, without_last_slash(options.server)),
      play(options, network, events, storage),
      token(options.token && *options.token ? options.token : storage.saved.token),
      sdk_version_(sdk_version),
      makes_guests_(!options.no_guest),
      clock_(options.now),
      context_(options.context) {}

match3_time match3_session::now() const {
    using namespace std::chrono;
    return clock_ ? clock_(context_) : duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
}

void match3_session::work(std::uint32_t wait_ms) {
    play.flush(now());
    const match3_time due = std::min(calls.deadline(), match3_client_deadline(&play.client()));
    const match3_time begun = now();
    const match3_time wait = due <= begun ? 0 : std::min(due, begun + wait_ms) - begun;
    for (const Report& report : network.take_reports(static_cast<std::uint32_t>(wait))) {
        if (report.what == Report::What::answer) {
            calls.answered(now(), report);
        } else {
            play.receive(now(), report);
        }
    }
    play.tick(now());
    calls.tick(now());
    for (auto batch = calls.take_finished(); !batch.empty(); batch = calls.take_finished()) {
        for (const Calls::Finished& finished : batch) {
            if (std::erase(guest_calls_, finished.answer.shown.request) != 0) {
                got_guest(finished);
            } else {
                follow_account(finished);
                events.push(finished.answer);
            }
        }
    }
}

void match3_session::connect() {
    if (token.empty()) {
        if (makes_guests_ && wanted_guest_ == 0) new_guest();
    } else if (play.client().token != token) {
        play.use_token(now(), token);
    } else {
        match3_client_connect(&play.client(), now());
        play.flush(now());
    }
}

void match3_session::use_token(const std::string& next, bool store) {
    token = next;
    wanted_guest_ = 0;
    if (store && is_one_word(token)) {
        storage.saved.replace_token(token);
        storage.store();
    }
    calls.sign(is_one_word(token) ? token : "");
    play.use_token(now(), token);
}

void match3_session::new_guest() {
    token.clear();
    play.forget(now());
    play.use_token(now(), token);
    const std::string key = new_request_key();
    ask_for_guest(to_json({.type = types::create_guest_request, .request_key = key.c_str()}), 0);
}

void match3_session::ask_for_guest(std::string body, match3_time not_before) {
    const Route& route = routes::post_guests;
    wanted_guest_ =
        calls.start({&route, std::string(route.method), std::string(route.path), std::move(body), "", not_before});
    guest_calls_.push_back(wanted_guest_);
    calls.tick(now());
}

void match3_session::got_guest(const Calls::Finished& finished) {
    const match3_session_event& answer = finished.answer.shown;
    if (answer.request != wanted_guest_) return;
    if (const std::string made = token_in(answer); !made.empty()) return use_token(made, true);

    Event failure = answer.error ? Event{{.kind = MATCH3_ON_ERROR, .error = answer.error}, finished.answer.arena}
                                 : with_error(MATCH3_ON_ERROR, "the new guest has no token");
    const match3_v1_error& error = *failure.shown.error;
    // They would otherwise wait for as long as there is no network.
    calls.fail_unsigned(failure);
    if (error.code == MATCH3_V1_ERROR_CODE_UNSPECIFIED || error.code == MATCH3_V1_ERROR_CODE_UNAVAILABLE ||
        error.code == MATCH3_V1_ERROR_CODE_RATE_LIMITED) {
        ask_for_guest(finished.call.body,
                      now() + std::max(guest_retry_ms, match3_time{error.retry_after_seconds} * 1000));
    } else {
        wanted_guest_ = 0;
        failure.shown.kind = MATCH3_ON_STOPPED;
        failure.shown.close_code = MATCH3_V1_CLOSE_CODE_UNAUTHENTICATED;
    }
    events.push(std::move(failure));
}

void match3_session::follow_account(const Calls::Finished& finished) {
    const match3_session_event& answer = finished.answer.shown;
    const Route* route = finished.call.route;
    if (answer.error != nullptr) return;
    if (route == &routes::post_sign_in || route == &routes::post_transfers || route == &routes::post_recoveries) {
        const auto* signed_in = match3_answer_sign_in_response(&answer);
        if (signed_in != nullptr && *signed_in->other_token != '\0' && is_one_word(signed_in->other_token)) {
            storage.saved.add_earlier_token(signed_in->other_token);
            storage.store();
        }
        const std::string next = token_in(answer);
        if (next.empty() || next == token) return;
        play.forget(now());
        use_token(next, true);
    } else if (route == &routes::post_me_sign_out || route == &routes::delete_me) {
        const std::string& ended = *finished.call.token;
        if (storage.saved.token == ended) {
            storage.saved.token.clear();
            storage.store();
        }
        if (token != ended) return;
        // The server closes the socket, which brings the STOPPED.
        token.clear();
        play.forget(now());
    }
}

std::uint32_t match3_session::call(const Route& route, std::initializer_list<const char*> variables,
                                   const match3_query* query, const void* body) {
    try {
        Call request{&route, std::string(route.method), path_to(route, variables, {types::query, query, sdk_version_})};
        if (route.takes != nullptr)
            request.body = to_json({*route.takes, body, sdk_version_, new_request_key().c_str()});
        return call(std::move(request));
    } catch (const Malformed& cause) {
        return calls.refuse(cause.what());
    }
}

std::uint32_t match3_session::call(Call request) {
    // With a token that is good, a sign-in links the identity to its player.
    const bool links = request.route == &routes::post_sign_in && !play.token_refused();
    if (request.route != nullptr && !request.route->needs_token && !links) {
        request.token = "";
    } else if (wanted_guest_ == 0) {
        request.token = is_one_word(token) ? token : "";
    }
    const std::uint32_t number = calls.start(std::move(request));
    calls.tick(now());
    return number;
}

bool match3_session::ask_lobby(std::uint32_t kind, const void* request) {
    const Field& field = *types::lobby_request.field(kind);
    return play.ask(now(), field, {*field.message, request, sdk_version_});
}
