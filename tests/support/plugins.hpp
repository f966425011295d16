#pragma once

#include <string>
#include <vector>

#include "game/setup.hpp"
#include "plugin/registry.hpp"

namespace ply::test {

/// Keeps warnings, and drops the rest.
class KeptLog final : public Logger {
 public:
  bool enabled(LogLevel level) const override { return level >= LogLevel::warning; }
  void write(LogLevel level, std::string_view message) override {
    if (enabled(level)) warnings.emplace_back(message);
  }

  std::vector<std::string> warnings;
};

/// The shipped plugins and those in tests/plugins, loaded once.
const Registry& registry();

/// An empty `position` is the start.
GameSetup setup_of(std::string_view game, std::string_view position = {},
                   const KeyValues& options = {});
std::unique_ptr<State> state_of(std::string_view game, std::string_view position = {},
                                const KeyValues& options = {});

/// Plays moves written with spaces between them.
void play(State& state, std::string_view moves);

/// The message of the InputError that `act` throws, or a text saying that it threw none.
std::string refusal(const std::function<void()>& act);

}  // namespace ply::test
