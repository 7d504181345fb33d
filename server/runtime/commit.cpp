#include "server/runtime/commit.hpp"
#include "server/store/epochs.hpp"

namespace match3::server {

void Commit::run(Database& db) {
    const bool recovers = epoch == 0;
    bool marked = false;
    try {
        db.transaction(Access::write, [&] {
            if (recovers) {
                epoch = known->begin_epoch(db, membership, utc_ms);
                return;
            }
            epochs::require_open(db, epoch);
            if (!log.empty()) epochs::write_log(db, epoch, number, log);
            db.interleave(jobs.size(), [&](std::size_t index) {
                const Job& job = jobs[index];
                if (!job.subject.empty()) db.hold(job.subject);
                if (job.work) job.work(db);
            });
            marked = log.empty() && KnownCommits::mark(db, epoch, writer);
        });
        addressees = db.take_addressees();
        recovers ? known->epoch_begun() : known->committed(writer, log.empty() ? 0 : number, marked);
    } catch (const StorageError& failure) {
        error = failure.what();
    }
}

}  // namespace match3::server
