// A player with a known best setting, for tuning: the further `x` is from 70 and `y` from -0.5,
// the more often it resigns.

#include <cmath>
#include <csignal>

#include <plyboard/player.hpp>

namespace {

class Erring final : public ply::Player {
 public:
  Erring(const ply::Options& options, const ply::Context& /*context*/)
      : distance_(std::abs(options.number("x") - 70) / 100 +
                  std::abs(options.number("y") + 0.5) / 2),
        crashes_(options.integer("x") < options.integer("crash_below")) {}

  void begin_game(const ply::State& /*state*/, ply::Side /*side*/, std::uint64_t seed) override {
    random_ = ply::Random(seed);
  }

  ply::Action take_turn(const ply::Turn& turn) override {
    if (crashes_) std::raise(SIGSEGV);
    if (static_cast<double>(random_.below(1000)) < 500 * distance_) return ply::Resign{};
    return ply::Play{turn.state.random_move(random_)};
  }

 private:
  double distance_;
  bool crashes_;
  ply::Random random_{0};
};

}  // namespace

PLYBOARD_PLAYER(
    Erring, .name = "erring", .help = "Resigns more often the worse it is tuned",
    .options = {
        {.name = "x", .kind = ply::OptionKind::integer, .fallback = "70", .max = 100},
        {.name = "y", .kind = ply::OptionKind::number, .fallback = "-0.5", .min = -1, .max = 1},
        {.name = "crash_below", .kind = ply::OptionKind::integer, .fallback = "0"}})
