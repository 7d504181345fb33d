#pragma once

#include "server/api/router.hpp"
#include "server/api/services.hpp"

namespace match3::server {

class AllowedOrigins;

// Each answers for the paths that the router has no route for, with the files of whichever game is being served.

void add_site(Router& router, const Services& services, const AllowedOrigins& frame_ancestors);
/// Only the replay viewer and the level editor, for the admin port.
void add_viewer(Router& router, const Services& services);

}  // namespace match3::server
