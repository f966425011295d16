#pragma once

#include <map>

#include "game/setup.hpp"
#include "protocol/messages.hpp"

namespace ply::engine {

/// What the command line says.
struct Startup {
  GameSetup game;
  std::string searcher{};  ///< empty for the game's default
  KeyValues searcher_options{};
  SearchLimits limits{};         ///< that no search goes past, whatever the host asks
  bool lists_constants = false;  ///< the search's constants are offered, and not only accepted
};

/// The options that the engine offers its host, and their values.
class Settings {
 public:
  /// Each starts as it is in `startup`.
  explicit Settings(const Startup& startup);

  std::span<const protocol::EngineOption> offered() const {
    return std::span(accepted_).first(offered_count_);
  }
  std::span<const protocol::EngineOption> accepted() const { return accepted_; }
  /// Without regard to case. Throws InputError.
  const protocol::EngineOption& find(std::string_view name) const;
  /// Returns the option's proper name. Throws InputError, and then changes nothing.
  std::string set(std::string_view name, std::string_view value);
  /// Empty for the usual one. Throws InputError.
  void set_variant(const std::string& variant);

  /// Whether setting that option calls for a new searcher.
  bool concerns_searcher(const std::string& name) const;
  KeyValues searcher_options() const;

  const GameSetup& game() const { return game_; }
  const std::string& text(const std::string& name) const { return values_.at(name); }
  /// False for its default, and for an option that is not offered.
  bool is_changed(const std::string& name) const;
  /// By `UCI_Elo` where that is in force, and otherwise by `Skill Level`.
  double level() const;
  int number(const std::string& name) const { return std::stoi(text(name)); }

 private:
  void offer(protocol::EngineOption option);
  void offer_for_searcher(protocol::EngineOption option, const std::string& key);
  void offer_constants(const Startup& startup);
  void offer_game_options();
  void set_game_option(const std::string& name, const std::string& value);

  GameSetup game_;
  Setting game_options_;
  KeyValues first_searcher_options_;
  KeyValues searcher_keys_;  // options, each with the key of the searcher's that it sets
  std::vector<protocol::EngineOption> accepted_;
  std::size_t offered_count_ = 0;  // those come first
  std::map<std::string, std::string> values_;
};

}  // namespace ply::engine
