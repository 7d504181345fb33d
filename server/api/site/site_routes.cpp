#include "server/api/site/site_routes.hpp"

#include "server/api/responses.hpp"
#include "server/api/site/editor_site.hpp"
#include "server/api/site/other_builds.hpp"

namespace match3::server {
namespace {

bool could_be_the_games(std::string_view name) {
    return name.starts_with("themes/") || name.starts_with("pictures/") || name.starts_with("sounds/") ||
           name.starts_with("languages/");
}

void add_files(Router& router, const Services& services, PackedFiles Site::*files, const FileServer& server) {
    const auto others = std::make_shared<OtherBuilds>(services.query);
    router.otherwise([&services, files, server, others](const Request& request, std::string_view, const Reply& reply) {
        auto response = server.answer(*services.levels.served().site.*files, request);
        if (!response) response = server.answer(others->files(), request);
        if (response) return reply(std::move(*response));
        std::string name = file_name_in(request.path);
        if (services.node.identity() == nullptr || request.method != "GET") return reply(no_such_route());
        if (could_be_the_games(name) && !looks_named_by_hash(name)) {
            // The page may have come from a node that has taken a new version a moment sooner.
            return services.levels.catch_up([&services, files, &server, request, reply](const auto&) {
                reply(server.answer(*services.levels.served().site.*files, request).value_or(no_such_route()));
            });
        }
        if (!looks_named_by_hash(name)) return reply(no_such_route());
        // A cache may keep a 404, so that is not the answer when the database gave none.
        others->look_for(std::move(name), [&server, &found = others->files(), request, reply](bool answered) {
            reply(answered ? server.answer(found, request).value_or(no_such_route()) : unavailable());
        });
    });
}

}  // namespace

void add_site(Router& router, const Services& services, const AllowedOrigins& frame_ancestors) {
    add_files(router, services, &Site::for_players, FileServer(frame_ancestors));
}

void add_viewer(Router& router, const Services& services) {
    for (const char* pattern : {"/editor/", "/editor/*"}) {
        router.add("GET", pattern, [&services](const Request&, std::string_view name, const Reply& reply) {
            reply(editor_file(name, services.levels.served().catalog.game()).value_or(no_such_route()));
        });
    }
    add_files(router, services, &Site::for_staff, FileServer({}));
}

}  // namespace match3::server
