#include "session/calls.hpp"

#include <tuple>

#include "codec/codec.hpp"
#include "codec/text_forms.hpp"

namespace match3::sdk {
namespace {

constexpr std::string_view variable_mark = "{}";

bool has_path(std::string_view pattern, std::string_view path) {
    for (std::size_t at = 0; (at = pattern.find(variable_mark)) != std::string_view::npos;) {
        if (!path.starts_with(pattern.substr(0, at))) return false;
        path.remove_prefix(std::min(path.find('/', at), path.size()));
        pattern.remove_prefix(at + variable_mark.size());
    }
    return pattern == path;
}

bool may_pass(std::uint32_t status) {
    return status == 0 || status == 502 || status == 503 || status == 504;
}

/// Throws `Malformed`.
Event read_answer(const Route* route, std::uint32_t status, std::string_view body) {
    if (body.size() > MATCH3_MAX_ANSWER_BYTES) throw Malformed("it is too large");
    Event event{{.kind = MATCH3_ON_ANSWER}, std::make_shared<Arena>()};
    event.shown.body = keep_bytes(*event.arena, body);
    if (status / 100 != 2) {
        // It is an ErrorResponse with two more fields.
        const auto* failure =
            static_cast<const match3_v1_account_choice*>(from_json(types::account_choice, body, *event.arena));
        if (failure->error == nullptr) throw Malformed("it names no error");
        event.shown.error = failure->error;
        if (failure->current != nullptr && failure->other != nullptr) event.shown.choice = failure;
    } else if (route != nullptr && route->gives != nullptr) {
        event.shown.answer = from_json(*route->gives, body, *event.arena);
        event.shown.answer_type = route->gives->name;
    } else if (route != nullptr && route->gives_json) {
        // A hotel's sign-in page also comes with status 200.
        std::ignore = from_json(types::ping, body, *event.arena);
    }
    return event;
}

Event answer_to(const Call& call, std::uint32_t status, std::string_view body) {
    const std::string name = call.method + " " + call.path.substr(0, call.path.find('?'));
    if (status == 0) {
        return with_error(MATCH3_ON_ANSWER, name + " got no answer" + (body.empty() ? "" : ": ") + std::string(body));
    }
    try {
        return read_answer(call.route, status, body);
    } catch (const Malformed& cause) {
        return with_error(MATCH3_ON_ANSWER,
                          name + " got a malformed answer with status " + std::to_string(status) + ": " + cause.what());
    }
}

}  // namespace

const Route* find_route(std::string_view method, std::string_view path) {
    const Route* found = nullptr;
    path = path.substr(0, path.find('?'));
    for (const Route* route : all_routes) {
        if (route->method != method || !has_path(route->path, path)) continue;
        if (found == nullptr || route->path == path) found = route;
    }
    return found;
}

std::string path_to(const Route& route, std::span<const char* const> variables, const Source& query) {
    std::string path(route.path);
    for (const char* variable : variables) {
        const std::string segment = escaped_for_url(variable ? variable : "");
        if (segment.empty() || segment == "." || segment == "..") throw Malformed("an id is missing");
        path.replace(path.find(variable_mark), variable_mark.size(), segment);
    }
    char separator = '?';
    for (const Field& field : query.type.fields) {
        for (const Value& value : query.values(field)) {
            path.append(1, std::exchange(separator, '&')).append(field.name).append("=");
            path +=
                field.kind == Kind::text ? escaped_for_url(value.text()) : std::to_string(value.as<std::uint32_t>());
        }
    }
    return path;
}

std::uint32_t Calls::start(Call call) {
    if (open_.size() >= max_open_calls) return refuse("too many calls are open", MATCH3_V1_ERROR_CODE_RATE_LIMITED);
    const match3_time due = call.not_before;
    open_.push_back({.number = ++last_number_, .call = std::move(call), .due = due});
    return last_number_;
}

std::uint32_t Calls::refuse(std::string_view message, std::uint32_t code) {
    Open refused{.number = ++last_number_};
    finish(refused, with_error(MATCH3_ON_ANSWER, message, code));
    return last_number_;
}

void Calls::sign(const std::string& token) {
    for (Open& open : open_) {
        if (!open.call.token) open.call.token = token;
    }
}

void Calls::fail_unsigned(const Event& cause) {
    for (auto open = open_.begin(); open != open_.end();) {
        const bool waits = !open->call.token;
        if (waits) finish(*open, {{.kind = MATCH3_ON_ANSWER, .error = cause.shown.error}, cause.arena});
        open = waits ? open_.erase(open) : open + 1;
    }
}

void Calls::answered(match3_time now, const Report& report) {
    const auto open = std::ranges::find(open_, report.id, &Open::sent_as);
    if (report.id != 0 && open != open_.end() && end_try(now, *open, report.code, report.bytes)) open_.erase(open);
}

void Calls::tick(match3_time now) {
    for (auto open = open_.begin(); open != open_.end();) {
        bool finished = false;
        if (open->call.token && now >= open->due) {
            if (open->sent_as == 0) {
                send(now, *open);
            } else {
                network_.cancel(open->sent_as);
                finished = end_try(now, *open, 0, "it took too long");
            }
        }
        open = finished ? open_.erase(open) : open + 1;
    }
}

match3_time Calls::deadline() const {
    match3_time first = finished_.empty() ? MATCH3_NEVER : 0;
    for (const Open& open : open_) {
        if (open.call.token) first = std::min(first, open.due);
    }
    return first;
}

bool Calls::is_open(std::uint32_t number) const {
    return std::ranges::find(open_, number, &Open::number) != open_.end();
}

void Calls::send(match3_time now, Open& open) {
    const Call& call = open.call;
    const std::string url = network_.server() + call.path;
    const std::string authorization = "Bearer " + *call.token;
    ++open.tries;
    open.due = now + call_patience_ms;
    open.sent_as =
        network_.send_request({call.method.c_str(), url.c_str(), call.token->empty() ? nullptr : authorization.c_str(),
                               call.body.empty() ? nullptr : call.body.c_str()});
}

bool Calls::end_try(match3_time now, Open& open, std::uint32_t status, std::string_view body) {
    open.sent_as = 0;
    if (may_pass(status) && open.tries < max_tries_per_call) {
        open.due = now + (first_call_retry_ms << (open.tries - 1));
        return false;
    }
    Event answer = answer_to(open.call, status, body);
    answer.shown.status = status;
    finish(open, std::move(answer));
    return true;
}

void Calls::finish(Open& open, Event answer) {
    answer.shown.request = open.number;
    finished_.push_back({std::move(open.call), std::move(answer)});
}

}  // namespace match3::sdk
