#pragma once

#include "hosting/client.hpp"

namespace ply::compliance {

/// An engine under test, and what the steps have in common.
class Trial {
 public:
  Trial(const hosting::ClientSettings& settings, Logger& log) : settings_(settings), log_(log) {}

  const hosting::ClientSettings& settings() const { return settings_; }
  const protocol::Dialect& dialect() const { return settings_.dialect; }

  /// Starts the program, and says nothing to it yet.
  hosting::Client& launch();
  /// The running engine, or a fresh one after discard().
  template <class Kind = hosting::Client>
  Kind& client() {
    return dynamic_cast<Kind&>(running());
  }
  void discard() { client_.reset(); }

  /// The engine's lines since it was launched, or since the last forget().
  const std::vector<std::string>& heard() const { return heard_; }
  void forget() { heard_.clear(); }
  bool has_heard(std::string_view first_word) const;

  void send(const std::string& lines);
  /// Reads on until a line starts with one of these words, and gives that line.
  std::string await(std::initializer_list<std::string_view> first_words, std::string_view what);
  /// Reads for a moment, to catch what the engine should not say.
  void listen_briefly();

  /// Always the same game of random moves: so many plies into it, or just before its end, with a
  /// side to move.
  std::unique_ptr<State> sample_game(int plies) const;
  /// A new game for the engine, which starts where sample_game() does.
  std::unique_ptr<State> new_game(int plies = 0);
  /// Has the engine choose, and checks its move. None if it resigns.
  std::optional<Move> ask(const Turn& turn, const SearchLimits& limits);
  /// The same, where the time that it takes is not what is tested.
  std::optional<Move> ask_patiently(const State& state, const SearchLimits& limits = brief());
  static SearchLimits brief() { return {.movetime = std::chrono::milliseconds(100)}; }

 private:
  hosting::Client& running();

  const hosting::ClientSettings& settings_;
  Logger& log_;
  std::vector<std::string> heard_;
  std::unique_ptr<hosting::Client> client_;
};

/// A step ends early by throwing one of these. A PlayerFault or an InputError fails it too.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct NotApplicable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Step {
  std::string_view name;
  void (*run)(Trial&);
  bool is_vital = false;  ///< the later ones cannot run if it fails
};

using Steps = std::vector<Step>;

/// What one protocol adds to the steps that all share.
struct ProtocolSteps {
  Steps on_greeting;  ///< these find the whole greeting in Trial::heard()
  Steps in_play;
};

ProtocolSteps uci_steps(Protocol protocol);
ProtocolSteps xboard_steps();
ProtocolSteps gtp_steps();

}  // namespace ply::compliance
