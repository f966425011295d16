// `plyboard engine` as a program of its own, for hosts that cannot pass arguments.

#include "cli/command.hpp"

int main(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (argc >= 2 && arguments.front() == "bench") arguments.front() = "--bench";
  if (argc < 2 || arguments.front() != ply::helper_flag)
    arguments.insert(arguments.begin(), "engine");
  return ply::cli::launch(arguments);
}
