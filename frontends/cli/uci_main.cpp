// `plyboard engine` as a program of its own, for hosts that cannot pass arguments.

#include "cli/command.hpp"

int main(int argc, char** argv) {
  std::vector<std::string> arguments{"engine"};
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  return ply::cli::launch(std::move(arguments));
}
