// The C interface to the session.
#include "codec/text_forms.hpp"
#include "session/session.hpp"

using namespace match3::sdk;

namespace {

// So that a wait on a transport's `work` ends, whatever that does with longer times.
constexpr std::uint32_t longest_step_ms = 1000;

std::string or_empty(const char* text) {
    return text ? text : "";
}

bool is_server_url(std::string_view url) {
    const std::size_t scheme = url.starts_with("http://") ? 7 : url.starts_with("https://") ? 8 : url.size();
    return url.size() > scheme && url[scheme] != '/' && is_one_word(url) && url.find_first_of("?#@") == url.npos;
}

/// Null if they will do.
const char* problem_with(std::uint32_t sdk_version, const match3_session_options* options) {
    if (sdk_version > MATCH3_SDK_VERSION) return "the program was built for a newer match3 library than this one";
    if (sdk_version < first_sdk_version) return "the first argument must be MATCH3_SDK_VERSION";
    if (options == nullptr || options->transport == nullptr) return "the options have no transport";
    const match3_transport& transport = *options->transport;
    if (!transport.open_socket || !transport.send_frame || !transport.send_request || !transport.cancel) {
        return "the transport lacks one of open_socket, send_frame, send_request and cancel";
    }
    if (!is_server_url(or_empty(options->server))) return "the server must be a URL such as https://play.example.com";
    if (options->file && (options->saved || options->save)) return "the options have both a file and a saved text";
    return nullptr;
}

std::optional<Saved> saved_in(const match3_session_options& options) {
    const auto text = options.file ? read_saved_file(options.file) : or_empty(options.saved);
    return text ? Saved::from_text(*text) : std::nullopt;
}

void report(match3_session* session, Report::What what, std::uint32_t id, std::uint32_t code, const void* data,
            std::size_t size) {
    // One byte over the limit is enough to have it refused.
    const std::size_t most = what == Report::What::answer ? MATCH3_MAX_ANSWER_BYTES : MATCH3_MAX_FRAME_BYTES;
    const auto* bytes = static_cast<const char*>(data);
    session->network.report({what, id, code, bytes ? std::string(bytes, std::min(size, most + 1)) : ""});
}

/// Sends what the client has been asked to.
bool flushed(match3_session* session, bool taken) {
    session->play.flush(session->now());
    return taken;
}

}  // namespace

match3_session* match3_session_new(uint32_t sdk_version, const match3_session_options* options, const char** problem) {
    const char* fault = problem_with(sdk_version, options);
    std::optional<Saved> saved = fault ? std::nullopt : saved_in(*options);
    // Going on would make a new guest, and write over what may be the only way into an account.
    if (!fault && !saved) fault = "what was saved of the session cannot be read, or is not a session's";
    if (problem != nullptr) *problem = fault;
    if (fault != nullptr) {
        const match3_transport* transport = options ? options->transport : nullptr;
        if (transport != nullptr && transport->release != nullptr) transport->release(transport->context);
        return nullptr;
    }
    auto* session = new match3_session(sdk_version, *options, std::move(*saved));
    session->connect();
    return session;
}

void match3_session_free(match3_session* session) {
    delete session;
}

void match3_session_connect(match3_session* session) {
    session->connect();
}

void match3_session_check(match3_session* session) {
    match3_client_check(&session->play.client(), session->now());
    session->play.flush(session->now());
}

const match3_session_event* match3_session_poll(match3_session* session) {
    session->work(0);
    return session->events.take();
}

const match3_session_event* match3_session_wait(match3_session* session, uint32_t wait_ms) {
    using namespace std::chrono;
    const auto end = steady_clock::now() + milliseconds(wait_ms);
    const match3_session_event* event = match3_session_poll(session);
    for (auto at = steady_clock::now(); event == nullptr && at < end; at = steady_clock::now()) {
        session->work(std::min(static_cast<std::uint32_t>(ceil<milliseconds>(end - at).count()), longest_step_ms));
        event = session->events.take();
    }
    return event;
}

const match3_session_event* match3_session_await(match3_session* session, uint32_t request) {
    session->work(0);
    while (session->calls.is_open(request)) session->work(longest_step_ms);
    return session->events.take_answer(request);
}

const char* match3_session_token(const match3_session* session) {
    return session->token.c_str();
}

void match3_session_use_token(match3_session* session, const char* token, bool store) {
    session->use_token(or_empty(token), store);
}

void match3_session_new_guest(match3_session* session) {
    session->new_guest();
}

const char* match3_session_earlier_token(const match3_session* session, uint32_t index) {
    const std::vector<std::string>& tokens = session->storage.saved.earlier_tokens;
    return index < tokens.size() ? tokens[index].c_str() : nullptr;
}

uint32_t match3_session_call(match3_session* session, const char* method, const char* path, const char* json) {
    Call call{nullptr, or_empty(method), or_empty(path), or_empty(json)};
    if (call.method.empty() || !is_one_word(call.method)) return session->calls.refuse("the method is not a word");
    if (!call.path.starts_with("/api/v1/") || !is_one_word(call.path)) {
        return session->calls.refuse("the path must begin with /api/v1/, and be escaped as in a URL");
    }
    call.route = find_route(call.method, call.path);
    return session->call(std::move(call));
}

void match3_session_play(match3_session* session, uint32_t mode, const char* level) {
    const match3_v1_start_game request{.mode = mode, .level = level};
    match3_lobby_start_game(session, &request);
}

void match3_session_join(match3_session* session, const char* game_id) {
    session->play.join(session->now(), or_empty(game_id));
}

void match3_session_watch(match3_session* session, const char* game_id, uint32_t seat) {
    session->play.watch(session->now(), or_empty(game_id), seat);
}

void match3_session_leave(match3_session* session) {
    session->play.leave(session->now());
}

bool match3_session_swap(match3_session* session, const match3_swap* swap) {
    return swap != nullptr && flushed(session, match3_client_swap(&session->play.client(), session->now(), swap));
}

bool match3_session_boost(match3_session* session, uint32_t booster, const match3_swap* cells) {
    return flushed(session, match3_client_boost(&session->play.client(), session->now(), booster, cells));
}

bool match3_session_resign(match3_session* session) {
    return flushed(session, match3_client_resign(&session->play.client(), session->now()));
}

const match3_game* match3_session_game(const match3_session* session) {
    return match3_client_game(&session->play.client());
}

match3_client* match3_session_client(match3_session* session) {
    return &session->play.client();
}

match3_time match3_session_now(const match3_session* session) {
    return session->now();
}

void match3_report_opened(match3_session* session, uint32_t id) {
    report(session, Report::What::opened, id, 0, nullptr, 0);
}

void match3_report_frame(match3_session* session, uint32_t id, const void* data, size_t size) {
    report(session, Report::What::frame, id, 0, data, size);
}

void match3_report_closed(match3_session* session, uint32_t id, uint32_t code, const char* problem) {
    const std::string text = or_empty(problem);
    report(session, Report::What::closed, id, code, text.data(), text.size());
}

void match3_report_answer(match3_session* session, uint32_t id, uint32_t status, const void* body, size_t size) {
    report(session, Report::What::answer, id, status, body, size);
}
