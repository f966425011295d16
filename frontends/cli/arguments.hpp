#pragma once

#include "cli/command.hpp"

namespace ply::cli {

struct Arguments {
  const Command* command = nullptr;  ///< null if none was named
  Setting given{};
  std::string help{};      ///< of the command, or of the program
  bool only_help = false;  ///< print `help` and do nothing else
};

/// `common` flags go with every command, before or after its name. Throws InputError.
Arguments parse_arguments(std::vector<std::string> words, std::span<const Command> commands,
                          std::span<const Flag> common);

/// As the help writes it, in capitals.
std::string operand_name(const OptionSpec& operand);

}  // namespace ply::cli
