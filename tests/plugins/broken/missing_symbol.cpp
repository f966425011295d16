// With lazy binding this would load, and then end the host when it asked for the game.

#include <plyboard/detail/manifest.hpp>

extern "C" __attribute__((visibility("default"))) const ply::Game* defined_nowhere();

const ply::detail::Manifest plyboard_manifest{
    .game = []() -> const ply::Game& { return *defined_nowhere(); }};
