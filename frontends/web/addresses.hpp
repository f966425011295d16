#pragma once

#include <string>

namespace ply::web {

/// An IPv4 address by which other machines may reach this one; 127.0.0.1 if it has none.
std::string outward_address();

}  // namespace ply::web
