// Publishing a version of the game, as a whole or by editing its files, and going back to another.

#include "server/api/admin/handlers.hpp"
#include "server/log/log.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/source_files.hpp"
#include "server/store/parts.hpp"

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

/// The versions are no longer those that a change was worked out from.
struct Overtaken : std::runtime_error {
    Overtaken() : std::runtime_error("somebody else has just changed the versions; try again") {}
};

/// Runs work of the loader's, and gives the answer for what it throws.
std::optional<Response> refusal_of(const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const MissingPart& missing) {
        return failure(v1::ERROR_CODE_STALE, missing.what());
    } catch (const Overtaken& cause) {
        return failure(v1::ERROR_CODE_STALE, cause.what());
    } catch (const SourceChanged& cause) {
        return failure(v1::ERROR_CODE_CONFLICT, cause.what());
    } catch (const BadVersion& mistake) {
        return failure(malformed(mistake.what()));
    } catch (const StorageError& cause) {
        log::error("a version cannot be read", {{"cause", cause.what()}});
        return unavailable();
    } catch (const std::runtime_error& mistakes) {
        return failure(v1::ERROR_CODE_BAD_LEVEL, valid_utf8(mistakes.what()));
    }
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
        refusal_ = refusal_of([&] { change_ = plan_(loader); });
        if (!refusal_ && !change_) refusal_ = failure(no_such("version"));
    }

    void commit() {
        if (refusal_) return reply_(*refusal_);
        if (change_->to.id == change_->from.id) return serve();
        const auto work = [change = *change_](Database& db) {
            if (change_version(db, change)) return nothing();
            return failure(v1::ERROR_CODE_STALE, Overtaken().what());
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

/// A save from the editor: put its files into the current ones on the loader's thread, store the new parts, and go on
/// as any publishing does.
class Save : public std::enable_shared_from_this<Save> {
public:
    Save(const Services& services, v1::SaveSourceFilesRequest asked, ActionNote note, Reply reply)
        : services_(services), asked_(std::move(asked)), note_(std::move(note)), reply_(std::move(reply)) {}

    void start() {
        services_.levels.with_loader([this](GameLoader& loader) { refusal_ = refusal_of([&] { draft(loader); }); },
                                     [self = shared_from_this()] { self->store_next(); });
    }

private:
    void draft(GameLoader& loader) {
        Files files;
        std::tie(based_on_, files) = loader.current_files();
        for (const v1::SourceFile& edit : asked_.files()) {
            if (!is_source_path(edit.path())) {
                throw BadVersion(in_quotes(edit.path()) + " is neither game.toml nor a .toml file in levels/");
            }
            const auto stored = files.find(edit.path());
            require_unchanged(edit, stored != files.end() ? &stored->second : nullptr);
            files[edit.path()] = edit.text();
        }
        const CutFiles cut(files);
        file_list_ = cut.file_list;
        missing_ = loader.missing_parts(cut);
    }

    void store_next() {
        if (refusal_) return reply_(*refusal_);
        if (missing_.empty()) return publish();
        if (!services_.node.ready()) return reply_(unavailable());
        const auto store = [group = std::move(missing_.back()), utc_ms = note_.utc_ms](Database& db) {
            for (const auto& [hash, bytes] : group) parts::add(db, hash, bytes, utc_ms);
            return nothing();
        };
        missing_.pop_back();
        services_.node.commits().ask(
            store, [self = shared_from_this()](const Response&) { self->store_next(); },
            [reply = reply_] { reply(unavailable()); }, Lane::chores);
    }

    void publish() {
        const auto plan = [list = file_list_, note = note_, based_on = based_on_](GameLoader& loader) {
            VersionChange change = loader.plan_publishing(list, note);
            if (change.from.id.number != based_on) throw Overtaken();
            return change;
        };
        std::make_shared<Change>(services_, plan, reply_)->start();
    }

    const Services& services_;
    v1::SaveSourceFilesRequest asked_;
    ActionNote note_;
    Reply reply_;
    std::optional<Response> refusal_;
    std::uint32_t based_on_ = 0;
    std::vector<Hash> file_list_;
    std::vector<std::map<Hash, std::string>> missing_;
};

Response show_sources(GameLoader& loader) {
    v1::ListSourceFilesResponse list;
    const auto refusal = refusal_of([&] {
        const auto [version, files] = loader.current_files();
        list.set_version(version);
        for (const auto& [path, bytes] : files) {
            if (is_source_path(path)) write_source(path, bytes, *list.add_files());
        }
    });
    return refusal ? *refusal : json(list);
}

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

Answer list_source_files(const Call& call) {
    return Answer::deferred([&services = call.services](const Caller&, const Reply& reply) {
        const auto response = std::make_shared<Response>();
        services.levels.with_loader([response](GameLoader& loader) { *response = show_sources(loader); },
                                    [response, reply] { reply(std::move(*response)); });
    });
}

Answer save_source_files(const Call& call, const v1::SaveSourceFilesRequest& asked) {
    const auto note = signed_note(call, asked.by(), asked.reason());
    if (!note) return note.error();
    if (asked.files().empty()) return malformed("files must have at least one file");
    return Answer::deferred([&services = call.services, asked, note = *note](const Caller&, const Reply& reply) {
        std::make_shared<Save>(services, asked, note, reply)->start();
    });
}

}  // namespace match3::server::admin_api
