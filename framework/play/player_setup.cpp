#include "play/player_setup.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "play/forwarding_player.hpp"

namespace ply {

namespace {

class NamedLog final : public Logger {
 public:
  NamedLog(Logger& log, std::string name) : log_(log), name_(std::move(name)) {}

  bool enabled(LogLevel level) const override { return log_.enabled(level); }
  void write(LogLevel level, std::string_view message) override {
    if (enabled(level)) log_.write(level, fmt::format("{}: {}", name_, message));
  }

 private:
  Logger& log_;
  std::string name_;
};

/// A player together with the log that puts its name on each line, which must outlive it.
class NamedPlayer final : public ForwardingPlayer {
 public:
  NamedPlayer(const PlayerSetup& setup, const Context& shared)
      : log_(shared.log, setup.name),
        context_{shared.game,  shared.game_options, shared.searchers,     log_,
                 setup.folder, shared.console,      shared.against_person},
        player_(setup.type->create(setup.options, context_)) {}

 private:
  Player& player() override { return *player_; }

  NamedLog log_;
  Context context_;
  std::unique_ptr<Player> player_;
};

constexpr std::string_view margin_key = "time_margin";

bool has_own_margin_key(const PlayerType& type) {
  return std::ranges::find(type.options, margin_key, &OptionSpec::name) != type.options.end();
}

}  // namespace

OptionSpecs player_options(const PlayerType& type) {
  OptionSpecs specs = type.options;
  if (!has_own_margin_key(type)) {
    specs.push_back({.name = std::string(margin_key),
                     .kind = OptionKind::integer,
                     .help = "milliseconds by which it may overrun its clock"});
  }
  return specs;
}

std::unique_ptr<Player> PlayerSetup::create(const Context& context) const {
  return located(place, [&] { return std::make_unique<NamedPlayer>(*this, context); });
}

Seat PlayerSetup::seat(Player& player, std::uint64_t seed) const {
  const bool has_margin = options.has(margin_key) && !has_own_margin_key(*type);
  return {name,         &player,
          type->person, clock ? std::optional(Clock(*clock)) : std::nullopt,
          seed,         std::chrono::milliseconds(has_margin ? options.integer(margin_key) : 0)};
}

std::optional<std::string> harmless_spec(const PlayerSetup& player) {
  std::string spec = player.type->name;
  for (const OptionSpec& option : player.type->options) {
    if (!player.options.has(option.name) || !player.options.values().at(option.name).given)
      continue;
    const bool plain = option.kind == OptionKind::integer || option.kind == OptionKind::number ||
                       option.kind == OptionKind::flag || option.kind == OptionKind::choice ||
                       option.name == "searcher" ||
                       std::ranges::count(option.choices, player.options.text(option.name)) > 0;
    if (!plain) return std::nullopt;
    spec += fmt::format("{}{}={}", spec == player.type->name ? ':' : ',', option.name,
                        player.options.text(option.name));
  }
  return spec;
}

}  // namespace ply
