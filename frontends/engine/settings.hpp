#pragma once

#include <map>

#include "game/setup.hpp"
#include "protocol/messages.hpp"

namespace ply::engine {

/// The options that the engine offers its host, and their values.
class Settings {
 public:
  /// The game's own options start as they are in `game`.
  explicit Settings(const GameSetup& game);

  const std::vector<protocol::EngineOption>& offered() const { return offered_; }
  /// Returns the option's proper name. Throws InputError, and then changes nothing.
  std::string set(std::string_view name, std::string_view value);

  const GameSetup& game() const { return game_; }
  const std::string& text(const std::string& name) const { return values_.at(name); }
  /// False for its default, and for an option that is not offered.
  bool is_changed(const std::string& name) const;
  int number(const std::string& name) const { return std::stoi(text(name)); }

 private:
  void offer(protocol::EngineOption option);
  void offer_game_options();
  void set_game_option(const std::string& name, const std::string& value);

  GameSetup game_;
  Setting game_options_;
  std::vector<protocol::EngineOption> offered_;
  std::map<std::string, std::string> values_;
};

}  // namespace ply::engine
