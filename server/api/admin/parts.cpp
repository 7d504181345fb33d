// Uploading and downloading the parts of published files. Their bodies are large, so none is read on the node's thread.

#include "server/store/parts.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/messages/errors.hpp"

namespace match3::server::admin_api {
namespace {

// Other queries may wait for it.
constexpr std::size_t max_download_bytes = 2 * max_part_bytes;

Answer query_about_hashes(const Call& call, Response (*answer)(Database&, const std::vector<Hash>&)) {
    return Answer::query([request = call.request, answer](Database& db, const Caller&) {
        v1::PartHashes asked;
        if (const auto error = read_body(request, asked)) return failure(*error);
        if (std::cmp_greater(asked.hashes_size(), max_hashes_per_request)) {
            return failure(v1::ERROR_CODE_TOO_LARGE, "ask about at most 4,096 parts at once");
        }
        try {
            return answer(db, read_hashes(asked.hashes()));
        } catch (const BadVersion& mistake) {
            return failure(malformed(mistake.what()));
        }
    });
}

struct Upload {
    Request request;
    std::optional<v1::Error> refusal;
    std::map<Hash, std::string> parts;

    void read() {
        v1::Parts sent;
        refusal = read_body(request, sent);
        std::size_t bytes = 0;
        for (const std::string& part : sent.parts()) bytes += part.size();
        if (bytes > max_part_bytes || std::cmp_greater(sent.parts_size(), max_parts_per_upload)) {
            refusal = make_error(v1::ERROR_CODE_TOO_LARGE, "upload at most 500 parts and 256 KiB at once");
        }
        if (refusal) return;
        for (const std::string& part : sent.parts()) parts[sha256({part})] = part;
    }
};

}  // namespace

Answer list_missing_parts(const Call& call) {
    return query_about_hashes(call, [](Database& db, const std::vector<Hash>& hashes) {
        const auto stored = parts::sizes(db, hashes);
        v1::PartHashes missing;
        for (const Hash& hash : hashes) {
            if (!stored.contains(hash)) missing.add_hashes(std::string(view(hash)));
        }
        return json(missing);
    });
}

Answer read_parts(const Call& call) {
    return query_about_hashes(call, [](Database& db, const std::vector<Hash>& hashes) {
        v1::Parts first;
        for (std::string& part : read_first_parts(db, hashes, max_download_bytes)) first.add_parts(std::move(part));
        return json(first);
    });
}

Answer store_parts(const Call& call) {
    const auto upload = std::make_shared<Upload>(Upload{call.request});
    return Answer::deferred([&services = call.services, upload](const Caller& caller, const Reply& reply) {
               const auto store = [upload, utc_ms = caller.utc_ms](Database& db) {
                   for (const auto& [hash, bytes] : upload->parts) parts::add(db, hash, bytes, utc_ms);
                   return nothing();
               };
               services.aside([upload] { upload->read(); },
                              [&services, upload, store, reply] {
                                  if (upload->refusal) return reply(failure(*upload->refusal));
                                  if (!services.node.ready()) return reply(unavailable());
                                  services.node.commits().ask(
                                      store, reply, [reply] { reply(unavailable()); }, Lane::chores);
                              });
           })
        .as_routine();
}

}  // namespace match3::server::admin_api
