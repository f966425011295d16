#include <plyboard/player.hpp>

namespace {

class RandomPlayer final : public ply::Player {
 public:
  RandomPlayer(const ply::Options& options, const ply::Context& /*context*/) {
    if (options.has("seed")) own_seed_ = options.integer("seed");
  }

  void begin_game(const ply::State& /*state*/, ply::Side /*side*/, std::uint64_t seed) override {
    random_ = ply::Random(own_seed_.value_or(seed));
  }

  ply::Action take_turn(const ply::Turn& turn) override {
    return ply::Play{turn.state.random_move(random_)};
  }

 private:
  std::optional<std::uint64_t> own_seed_;
  ply::Random random_{0};
};

}  // namespace

PLYBOARD_PLAYER(RandomPlayer, .name = "random", .help = "Plays any legal move",
                .options = {{.name = "seed",
                             .kind = ply::OptionKind::integer,
                             .help = "used for every game, in place of the game's own seed",
                             .max = INT64_MAX}})
