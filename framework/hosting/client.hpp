#pragma once

#include "hosting/client_settings.hpp"

namespace ply::hosting {

/// A host's side of one protocol, with one running engine. Every member may throw PlayerFault,
/// after which the engine is of no more use.
class Client {
 public:
  /// Starts the program, and says nothing to it yet. `settings` must outlive the client.
  static std::unique_ptr<Client> launch(const ClientSettings& settings, Logger& log);
  /// launch(), greet() and configure().
  static std::unique_ptr<Client> start(const ClientSettings& settings, Logger& log);

  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  virtual ~Client() = default;

  /// Learns what the engine can do.
  virtual void greet() = 0;
  /// Sets its options. Throws InputError for one that it lacks, or a game that it cannot play.
  virtual void configure() = 0;
  /// Throws InputError for a limit that this engine cannot be given.
  virtual void check_limits(const SearchLimits& /*limits*/) const {}

  /// Throws InputError if the engine cannot be given the position that `state` started from.
  virtual void new_game(const State& state) = 0;
  /// Brings the engine's board up to date, whatever was played or taken back, and lets it choose.
  Action take_turn(const Turn& turn, SearchLimits limits);
  /// The opponent's turn begins. Called only if the settings allow pondering.
  virtual void ponder(const Turn& /*turn*/, const SearchLimits& /*limits*/) {}
  virtual bool accepts_draw() { return false; }
  virtual void hear_outcome(const State& /*state*/, Side /*side*/, const Outcome& /*outcome*/) {}
  virtual void end_game() {}
  virtual bool can_play_again() const { return true; }

  Pipes& pipes() { return pipes_; }
  /// For an answer that needs no search: `what` completes "did not ...".
  WaitLimit prompt_limit(std::string_view what) const;

 protected:
  Client(const ClientSettings& settings, Logger& log)
      : settings_(settings), pipes_(settings.command, log) {}

  const ClientSettings& settings() const { return settings_; }
  const protocol::Dialect& dialect() const { return settings_.dialect; }
  /// The settings' first lines, each with its line feed.
  std::string init_text() const;
  /// Whether an engine may take `start` for granted.
  bool is_usual_start(const State& start) const;
  /// Throws PlayerFault unless `text` is a legal move.
  Move legal_move(const State& state, std::string_view text) const;
  /// Gives a second to a turn that has no clock and no limit.
  virtual void complete_limits(SearchLimits& limits, bool has_clock) const;

 private:
  virtual Action think(const Turn& turn, const SearchLimits& limits, const WaitLimit& wait) = 0;

  const ClientSettings& settings_;
  Pipes pipes_;
};

/// Whether `later` has all the moves of `earlier`, and perhaps more.
bool continues(const State& later, const State& earlier);

}  // namespace ply::hosting
