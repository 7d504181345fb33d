#pragma once

#include "server/api/parameters.hpp"
#include "server/api/responses.hpp"
#include "server/api/services.hpp"
#include "server/domain/staff.hpp"

namespace match3::server {

/// Who may call a route.
enum class Permission : std::uint8_t {
    anybody,
    /// Whoever sends a token, even one that has ended.
    token,
    /// A player, even one who is banned.
    account,
    /// A player in good standing.
    player,
    /// Staff, an API key or the admin token, with the scope that the route needs.
    staff,
};

/// Who calls, and when.
struct Caller {
    /// With `Permission::account` and `Permission::player`. It is read in the transaction that the route's work runs
    /// in.
    Account account;
    Hash token{};
    std::string address;
    std::int64_t utc_ms = 0;
    /// With `Permission::staff`.
    Actor actor;
};

/// Answers that are costly to make and the same for everybody, and what else calls have in common.
struct SharedAnswers {
    struct Levels {
        Catalog catalog;
        std::string problem;
        /// Only the thread of `Services::aside` touches these two.
        std::optional<Response> plain;
        std::optional<Response> packed;
    };
    std::shared_ptr<Levels> levels;
    struct LiveGames {
        Response response;
        Time made_at{};
        /// It may tell of moves that are not durable until this is.
        Epoch epoch = 0;
        Mark written;
    } live_games;
    /// Requests that wait for the thread that hashes passwords.
    int passwords_waiting = 0;
    /// Each what-if estimate that is being worked out holds a copy.
    std::shared_ptr<int> estimates = std::make_shared<int>();
};

/// A request that has reached its route. It lasts only until the handler returns.
struct Call {
    const Services& services;
    const Request& request;
    SharedAnswers& shared;
    /// With `Permission::staff`: who calls. They have the route's scope.
    const Actor& actor;
    /// The variable part of the path, and the id that it is if its name ends in "Id".
    std::string_view name;
    Bytes<16> id{};
    Parameters parameters;
};

/// What a handler wants done. None of it happens unless the caller has the route's permission.
struct Answer {
    using Work = std::function<Response(Database&, const Caller&)>;
    using Later = std::function<void(const Caller&, const Reply&)>;

    Answer(Response ready) : response(std::move(ready)) {}
    Answer(const v1::Error& error) : response(failure(error)) {}

    /// Answers with what `work` returns on the query thread.
    static Answer query(Work work);
    /// Answers with what `work` returns, once its writes are durable.
    static Answer commit(Work work);
    /// Leaves the answer to `later`.
    static Answer deferred(Later later) { return Answer(nothing()).then_defer(std::move(later)); }

    // Each of these runs on the node's thread, and only after a success.
    Answer then(std::function<void(const Caller&)> act) &&;
    Answer then_defer(Later next) &&;

    /// For a large answer that a phone waits for.
    Answer gzipped() &&;
    /// For a step, such as an upload, whose line the log of changes need not keep for long.
    Answer as_routine() &&;
    /// Only a success gets it.
    Answer with_header(std::string_view name, std::string value) &&;

    Response response;
    Work work;
    bool writes = false;
    bool compressed = false;
    bool routine = false;
    std::vector<std::pair<std::string_view, std::string>> headers;
    std::function<void(const Caller&)> after;
    Later later;
};

/// Returns the answer to send if the body is not this message. An empty body is an empty message.
[[nodiscard]] std::optional<v1::Error> read_body(const Request& request, google::protobuf::Message& message);

/// For a route that has been deferred, and has since found something to read.
void reply_from_query(const Services& services, const Reply& reply, std::function<Response(Database&)> work);
/// `subject` is as a job's.
void reply_from_commit(const Services& services, const Reply& reply, std::function<Response(Database&)> work,
                       std::string subject = {});

}  // namespace match3::server
