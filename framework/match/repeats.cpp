#include "match/repeats.hpp"

#include <algorithm>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <plyboard/base/random.hpp>

namespace ply {

namespace {

// Players vary while over four in five replays of an opening differ from the one before: each that
// differs adds 1 to their variety, and each that does not takes off this much.
constexpr int cost_of_a_repeat = 4;
// From here on they are taken to vary for good, and their games need no memory.
constexpr int proven_variety = 32;

/// Never 0, which stands for no game.
std::uint32_t short_hash(const RepeatFinder::Game& game) {
  return static_cast<std::uint32_t>(mix(game.hashes.play, game.half_points)) | 1;
}

}  // namespace

struct RepeatFinder::History {
  /// By pairing, and then for each game of its pairs: a player may vary on one side only.
  std::vector<std::array<std::int64_t, 2>> variety;
  /// The games last played from each opening of each pairing.
  boost::unordered_flat_map<std::uint64_t, std::array<std::uint32_t, 2>> latest{};
  /// Those played before them.
  boost::unordered_flat_set<std::uint64_t> earlier{};
  /// By their moves alone, as a position's hash may change when a game's plugin is rebuilt.
  boost::unordered_flat_set<std::uint64_t> pairs{};
};

RepeatFinder::RepeatFinder() : history_(std::make_unique<History>()) {}
RepeatFinder::RepeatFinder(RepeatFinder&& other) noexcept = default;
RepeatFinder& RepeatFinder::operator=(RepeatFinder&& other) noexcept = default;
RepeatFinder::~RepeatFinder() = default;

int RepeatFinder::count_repeats(int pairing, const Pair& pair) {
  if (pairing >= std::ssize(history_->variety)) history_->variety.resize(pairing + 1);
  std::array<std::int64_t, 2>& variety = history_->variety[pairing];
  if (std::ranges::min(variety) >= proven_variety) return 0;

  std::uint64_t whole = pairing;
  for (const std::optional<Game>& game : pair)
    whole = mix(whole, game ? mix(game->hashes.moves, game->half_points) : 0);
  const bool pair_seen = !history_->pairs.insert(whole).second;

  int repeats = 0;
  for (const std::size_t seat : {0, 1}) {
    const std::optional<Game>& game = pair.at(seat);
    if (!game || variety.at(seat) >= proven_variety) continue;
    const std::uint64_t opening = mix(pairing, game->hashes.opening);
    const auto key_of = [&](std::uint32_t play) { return mix(opening + seat, play); };
    const std::uint32_t now = short_hash(*game);
    const std::uint32_t last = std::exchange(history_->latest[opening].at(seat), now);
    const bool seen = pair_seen || now == last || history_->earlier.contains(key_of(now));
    if (seen && variety.at(seat) <= 0) ++repeats;

    if (now == last) {
      variety.at(seat) -= cost_of_a_repeat;
    } else if (last != 0) {
      history_->earlier.insert(key_of(last));
      if (!game->fault) ++variety.at(seat);
    }
  }
  return repeats;
}

}  // namespace ply
