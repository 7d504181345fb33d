// Publishing a version of the game, and going back to another.

#include "server/api/admin/handlers.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"

namespace match3::server::admin_api {
namespace {

v1::GameVersion summary_of(const StoredVersion& version) {
    v1::GameVersion summary;
    if (!summary.ParseFromString(version.summary)) summary.set_number(version.id.number);
    return summary;
}

Response show_versions(Database& db) {
    v1::ListVersionsResponse list;
    list.set_current(versions::current(db).id.number);
    for (const StoredVersion& version : versions::all(db)) *list.add_versions() = summary_of(version);
    return json(list);
}

/// One request's way: plan on the loader's thread, commit, serve the outcome here, tidy up, and answer. Other nodes
/// find it by themselves.
class Change : public std::enable_shared_from_this<Change> {
public:
    using Plan = std::function<std::optional<VersionChange>(GameLoader&)>;

    Change(const Services& services, Plan plan, Reply reply)
        : services_(services), plan_(std::move(plan)), reply_(std::move(reply)) {}

    void start() {
        aside([this](GameLoader& loader) { plan(loader); }, [this] { commit(); });
    }

private:
    // Only the node's thread may be the last to hold a reply, which holds a connection.
    void aside(std::function<void(GameLoader&)> work, std::function<void()> then) {
        services_.levels.with_loader(std::move(work), [self = shared_from_this(), then = std::move(then)] { then(); });
    }

    void plan(GameLoader& loader) {
        try {
            change_ = plan_(loader);
            if (!change_) refusal_ = failure(no_such("version"));
        } catch (const MissingPart& missing) {
            refusal_ = failure(v1::ERROR_CODE_STALE, missing.what());
        } catch (const BadVersion& mistake) {
            refusal_ = failure(malformed(mistake.what()));
        } catch (const StorageError& cause) {
            log::error("a version cannot be read", {{"cause", cause.what()}});
            refusal_ = unavailable();
        } catch (const std::runtime_error& mistakes) {
            refusal_ = failure(v1::ERROR_CODE_BAD_LEVEL, valid_utf8(mistakes.what()));
        }
    }

    void commit() {
        if (refusal_) return reply_(*refusal_);
        if (change_->to.id == change_->from.id) return serve();
        const auto work = [change = *change_](Database& db) {
            if (change_version(db, change)) return nothing();
            return failure(v1::ERROR_CODE_STALE, "somebody else has just changed the versions; try again");
        };
        const auto then = [self = shared_from_this()](Response outcome) {
            if (outcome.status != 200) return self->reply_(std::move(outcome));
            log::info("current version changed",
                      {{"published_version", self->change_->to.id.number}, {"by", self->change_->note.by}});
            self->serve();
        };
        reply_from_commit(services_, then, work);
    }

    void serve() {
        if (services_.levels.served().version == change_->to.id) return tidy();
        services_.levels.reload([self = shared_from_this()](const auto&) { self->tidy(); });
    }

    void tidy() {
        if (change_->kind != ActionKind::publish) return reply_from_query(services_, reply_, show_versions);
        const auto find = [this](GameLoader& loader) {
            try {
                *unused_ = loader.unused_parts(change_->note.utc_ms);
            } catch (const std::runtime_error& cause) {
                log::warn("unused parts of old versions stay for now", {{"cause", cause.what()}});
            }
        };
        aside(find, [this] { delete_slice(0); });
    }

    /// What is left goes with the next version.
    void delete_slice(std::size_t slice) {
        if (slice >= unused_->slices.size()) return reply_(json(summary_of(change_->to)));
        const auto work = [unused = unused_, slice](Database& db) {
            return delete_unused_parts(db, *unused, slice) ? nothing() : unavailable();
        };
        const auto then = [self = shared_from_this(), slice](const Response& outcome) {
            self->delete_slice(outcome.status == 200 ? slice + 1 : SIZE_MAX);
        };
        reply_from_commit(services_, then, work);
    }

    const Services& services_;
    Plan plan_;
    Reply reply_;
    std::optional<VersionChange> change_;
    std::optional<Response> refusal_;
    std::shared_ptr<UnusedParts> unused_ = std::make_shared<UnusedParts>();
};

Answer carry_out(const Call& call, Change::Plan plan) {
    return Answer::deferred([&services = call.services, plan = std::move(plan)](const Caller&, const Reply& reply) {
        std::make_shared<Change>(services, plan, reply)->start();
    });
}

Answer return_to(const Call& call, std::uint32_t number, const std::string& by, const std::string& reason) {
    const auto note = signed_note(call, by, reason);
    if (!note) return note.error();
    return carry_out(call, [number, note = *note](GameLoader& loader) { return loader.plan_return(number, note); });
}

}  // namespace

Answer list_versions(const Call& /*call*/) {
    return Answer::query([](Database& db, const Caller&) { return show_versions(db); });
}

Answer publish(const Call& call, const v1::PublishRequest& asked) {
    const auto note = signed_note(call, asked.by(), asked.reason());
    if (!note) return note.error();
    if (asked.file_list().empty()) return malformed("fileList must have the hashes of the parts of a FileList");
    return carry_out(call, [list = asked.file_list(), note = *note](GameLoader& loader) {
        return loader.plan_publishing(read_hashes(list), note);
    });
}

Answer set_current_version(const Call& call, const v1::SetCurrentVersionRequest& asked) {
    if (asked.number() == 0) return malformed("number must be that of a version");
    return return_to(call, asked.number(), asked.by(), asked.reason());
}

Answer unpublish(const Call& call, const v1::ActionNote& asked) {
    return return_to(call, 0, asked.by(), asked.reason());
}

}  // namespace match3::server::admin_api
