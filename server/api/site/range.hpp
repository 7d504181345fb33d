#pragma once

#include <string_view>

#include "server/net/http.hpp"

namespace match3::server {

/// Cuts a lent body down to the part that a Range header asks for, with status 206, or 416 if the file has no such
/// part. As HTTP allows, it keeps the whole file if the header is anything but one range of bytes.
void put_range(Response& response, std::string_view range);

}  // namespace match3::server
