#include "hosting/usi_client.hpp"

#include <fmt/format.h>

namespace ply::hosting {

void UsiClient::configure() {
  assume_option({.name = "USI_Hash", .type = "spin", .min = 1});
  assume_option({.name = "USI_Ponder", .type = "check"});
  UciClient::configure();
}

// Some engines ponder unless they are told not to, so that is always said.
KeyValues UsiClient::implied_options() const {
  KeyValues implied{{offered("Ponder") != nullptr ? "Ponder" : "USI_Ponder",
                     settings().ponders ? "true" : "false"}};
  const std::string variant = dialect().variant(settings().game.options);
  if (!variant.empty() && offered("UCI_Variant") != nullptr)
    implied.emplace_back("UCI_Variant", variant);
  return implied;
}

// In USI it is `isready` that prepares for a game, so it comes first.
void UsiClient::announce_game() {
  synchronise();
  pipes().send("usinewgame\n", prompt_limit("read its input"));
}

// Where the rules allow a side to declare a win, the game has a move of that name.
Action UsiClient::action_for(const State& state, std::string_view best_move) const {
  if (best_move == "resign") return Resign{};
  if (best_move == "win" && !dialect().read_move(state, best_move))
    throw PlayerFault(Fault::illegal_move, "declared a win that the rules do not give");
  return UciClient::action_for(state, best_move);
}

void UsiClient::hear_outcome(const State& /*state*/, Side side, const Outcome& outcome) {
  end_game();
  const std::string_view word = !outcome.winner ? "draw" : outcome.winner == side ? "win" : "lose";
  pipes().send(fmt::format("gameover {}\n", word), prompt_limit("read its input"));
}

}  // namespace ply::hosting
