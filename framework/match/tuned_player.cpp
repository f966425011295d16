#include "match/tuned_player.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

namespace ply {

namespace {

class ForfeitingPlayer final : public Player {
 public:
  explicit ForfeitingPlayer(const std::string& error)
      : cause_("did not start with its values: " + error) {}

  void begin_game(const State& /*state*/, Side /*side*/, std::uint64_t /*seed*/) override {
    throw PlayerFault(Fault::crash, cause_);
  }
  Action take_turn(const Turn& /*turn*/) override { throw PlayerFault(Fault::crash, cause_); }

 private:
  std::string cause_;
};

// An entry keeps its place, as an engine may depend on the order of its options.
void set_entry(KeyValues& entries, const std::string& name, const std::string& value) {
  const auto found = std::ranges::find(entries, lower_case(name),
                                       [](const auto& entry) { return lower_case(entry.first); });
  if (found == entries.end()) {
    entries.emplace_back(name, value);
  } else {
    found->second = value;
  }
}

}  // namespace

PlayerSetup with_values(PlayerSetup player, const KeyValues& values) {
  Options::Values all = player.options.values();
  for (const auto& [name, value] : values) {
    if (name.starts_with(entry_prefix)) {
      all["options"].given = true;
      set_entry(all["options"].items, name.substr(entry_prefix.size()), value);
    } else {
      all[name] = {.text = value, .given = true};
    }
  }
  player.options = Options(std::move(all));
  player.place.clear();  // the values do not come from there
  return player;
}

std::string as_assignments(const KeyValues& values) {
  std::string text;
  for (const auto& [name, value] : values)
    text += fmt::format("{}{}={}", text.empty() ? "" : ",", name, value);
  return text;
}

std::unique_ptr<Player> forfeiting_player(const std::string& error) {
  return std::make_unique<ForfeitingPlayer>(error);
}

}  // namespace ply
