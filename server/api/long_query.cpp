#include "server/api/long_query.hpp"

#include "server/api/gzip.hpp"

namespace match3::server {

Answer long_query(const Call& call, Answer::Work work) {
    return Answer::deferred([&services = call.services, work = std::move(work),
                             takes_gzip = accepts_gzip(call.request)](const Caller& caller, const Reply& reply) {
        Job job = CommitQueue::question(
            [work, caller, takes_gzip](Database& db) { return compressed(work(db, caller), takes_gzip); }, reply,
            [reply] { reply(unavailable()); });
        job.subject = "long queries";
        services.query(std::move(job));
    });
}

}  // namespace match3::server
