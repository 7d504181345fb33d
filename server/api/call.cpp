#include "server/api/call.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/json.hpp"

namespace match3::server {

Answer Answer::query(Work work) {
    Answer answer(Response{});
    answer.work = std::move(work);
    return answer;
}

Answer Answer::commit(Work work) {
    Answer answer = query(std::move(work));
    answer.writes = true;
    return answer;
}

Answer Answer::then(std::function<void(const Caller&)> act) && {
    after = std::move(act);
    return std::move(*this);
}

Answer Answer::then_defer(Later next) && {
    later = std::move(next);
    return std::move(*this);
}

Answer Answer::gzipped() && {
    compressed = true;
    return std::move(*this);
}

Answer Answer::as_routine() && {
    routine = true;
    return std::move(*this);
}

Answer Answer::with_header(std::string_view name, std::string value) && {
    headers.emplace_back(name, std::move(value));
    return std::move(*this);
}

std::optional<v1::Error> read_body(const Request& request, google::protobuf::Message& message) {
    const auto cause = from_json(request.body.empty() ? "{}" : request.body, message);
    return cause ? std::optional(malformed(*cause)) : std::nullopt;
}

void reply_from_query(const Services& services, const Reply& reply, std::function<Response(Database&)> work) {
    auto response = std::make_shared<Response>();
    services.query({[work = std::move(work), response](Database& db) { *response = work(db); },
                    [reply, response] { reply(std::move(*response)); }, [reply] { reply(unavailable()); }});
}

void reply_from_commit(const Services& services, const Reply& reply, std::function<Response(Database&)> work,
                       std::string subject) {
    if (!services.node.ready()) return reply(unavailable());
    Job job = CommitQueue::question(std::move(work), reply, [reply] { reply(unavailable()); });
    job.subject = std::move(subject);
    services.node.commits().add(std::move(job));
}

}  // namespace match3::server
