// libFuzzer's entry points. The variable PLYBOARD_FUZZ_TARGET picks the parser.

#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.hpp"
#include "support/plugins.hpp"

namespace {
ply::fuzz::Target chosen = nullptr;
}

// NOLINTBEGIN(readability-identifier-naming)

// Plugins must be loaded by now, or their coverage is not counted.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* name = std::getenv("PLYBOARD_FUZZ_TARGET");
  chosen = ply::fuzz::targets().at(name != nullptr ? name : "record");
  ply::test::registry();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen({reinterpret_cast<const char*>(bytes), size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
