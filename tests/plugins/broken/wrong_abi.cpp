#include <plyboard/detail/manifest.hpp>

const ply::detail::Manifest plyboard_manifest{.abi = ply::detail::abi_version + 1};
