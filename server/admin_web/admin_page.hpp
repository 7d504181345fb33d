#pragma once

#include "server/api/router.hpp"

namespace match3::server {

/// Serves the operations page at "/". Its files hold no data, and so need no token: the page asks for one.
void add_admin_page(Router& router);

}  // namespace match3::server
