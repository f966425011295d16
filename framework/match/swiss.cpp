#include "match/swiss.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace ply {

namespace {

/// Which players may be paired, as a graph.
class AllowedPairs {
 public:
  AllowedPairs(int size, const auto& may_meet)
      : size_(size), allowed_(size_ * size_), barred_(size_) {
    for (int one = 0; one < size; ++one) {
      for (int other = 0; other < size; ++other) {
        allowed_[one * size_ + other] = one != other && may_meet(one, other);
        barred_[one] += has(one, other) ? 0 : 1;
      }
      most_barred_ = std::max(most_barred_, barred_[one]);
    }
  }

  bool has(int one, int other) const { return allowed_[one * size_ + other]; }

  /// The size of a maximum matching among an even number of `players`.
  int most_pairs(std::span<const int> players) const {
    const auto count = static_cast<int>(players.size());
    // By Dirac's theorem, all can be paired if each may meet at least half of them.
    if (count == 0 || count >= 2 * most_barred_ || pair_off_greedily(players)) return count / 2;
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(count);
    for (int one = 0; one < count; ++one) {
      for (int other = 0; other < one; ++other) {
        if (has(players[one], players[other])) boost::add_edge(one, other, graph);
      }
    }
    std::vector<std::size_t> partners(count);
    boost::edmonds_maximum_cardinality_matching(graph, partners.data());
    return static_cast<int>(boost::matching_size(graph, partners.data()));
  }

 private:
  /// This usually works, and is far cheaper than Edmonds' algorithm.
  bool pair_off_greedily(std::span<const int> players) const {
    std::vector<int> hardest_first(players.begin(), players.end());
    std::ranges::sort(hardest_first, std::greater{},
                      [this](int player) { return barred_[player]; });
    std::vector<int> waiting;
    for (const int player : hardest_first) {
      const auto partner =
          std::ranges::find_if(waiting, [&](int other) { return has(player, other); });
      if (partner == waiting.end()) {
        waiting.push_back(player);
      } else {
        waiting.erase(partner);
      }
    }
    return waiting.empty();
  }

  std::size_t size_;
  std::vector<bool> allowed_;
  std::vector<int> barred_;  // how many each may not meet, counting itself
  int most_barred_ = 0;
};

/// Goes down the table, giving each player its best opponent that leaves the rest a way to be
/// paired. With an odd number of players, a dummy is added, and meeting it is the bye.
class SwissPairer {
 public:
  using Pairs = std::vector<std::pair<int, int>>;

  SwissPairer(std::span<const SwissScore> scores, std::span<const Round> rounds,
              const SideBalance& sides)
      : dummy_(static_cast<int>(scores.size())),
        size_(dummy_ + dummy_ % 2),
        round_(static_cast<int>(rounds.size())),
        sides_(sides),
        points_(size_),
        meetings_(size_, std::vector<std::uint8_t>(size_)),
        order_(size_) {
    for (const SwissScore& score : scores) points_[score.player] = score.points;
    for (const Round& round : rounds) {
      for (const Encounter& match : round)
        count_meeting(match.players.first, match.is_bye() ? dummy_ : match.players.second, 1);
    }
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater{}, [this](int player) {
      return std::pair(player == dummy_, points_[player]);
    });
  }

  /// The higher player of each comes first, and the dummy is higher than all.
  Pairs pair_all() {
    AllowedPairs allowed(size_, [this](int one, int other) {
      return is_fresh(one, other, round_) && !clash_badly(one, other);
    });
    if (allowed.most_pairs(order_) < size_ / 2) allowed = fresh_pairs(round_);
    search(allowed, order_, allowed.most_pairs(order_));
    return best_;
  }

 private:
  void count_meeting(int one, int other, int change) {
    meetings_[one][other] = meetings_[other][one] += change;
  }

  /// Once there have been rounds enough for all to meet, they may meet again.
  bool is_fresh(int one, int other, int round) const {
    return meetings_[one][other] <= round / (size_ - 1);
  }

  AllowedPairs fresh_pairs(int round) const {
    return {size_, [&](int one, int other) { return is_fresh(one, other, round); }};
  }

  bool clash_badly(int one, int other) const {
    return one != dummy_ && other != dummy_ && sides_.clash_badly(one, other);
  }

  /// Lower is better. The last member is the opponent's place in `rest`.
  using Cost = std::tuple<int, bool, double, bool, int, int>;

  /// Of each opponent for the first of `rest`. The top half of a group with equal points meets its
  /// bottom half, and the bye goes to the last.
  std::vector<Cost> costs_of_opponents(std::span<const int> rest) const {
    const int player = rest.front();
    const auto group = static_cast<int>(
        std::ranges::count(rest, points_[player], [this](int other) { return points_[other]; }));
    std::vector<Cost> costs;
    for (int at = 1; at < std::ssize(rest); ++at) {
      const int other = rest[at];
      const int met = is_fresh(player, other, round_) ? 0 : meetings_[player][other];
      if (player == dummy_) {
        costs.emplace_back(met, false, 0, false, -at, at);
      } else {
        costs.emplace_back(met, clash_badly(player, other), points_[player] - points_[other],
                           sides_.clash(player, other), std::abs(at - group / 2), at);
      }
    }
    return costs;
  }

  /// Pairs `rest` so that `wanted` of its pairs are allowed. Returns whether the search is over.
  bool search(const AllowedPairs& allowed, std::span<const int> rest, int wanted) {
    if (rest.empty()) return consider_chosen();
    for (std::vector<Cost> costs = costs_of_opponents(rest); !costs.empty();) {
      const auto cheapest = std::ranges::min_element(costs);
      const int at = std::get<5>(*cheapest);
      costs.erase(cheapest);
      std::vector<int> others(rest.begin() + 1, rest.end());
      others.erase(others.begin() + at - 1);
      const int still_wanted = wanted - (allowed.has(rest.front(), rest[at]) ? 1 : 0);
      if (allowed.most_pairs(others) < still_wanted) continue;
      chosen_.emplace_back(rest.front(), rest[at]);
      if (search(allowed, others, still_wanted)) return true;
      chosen_.pop_back();
    }
    return false;
  }

  /// In a small field, a careless round can force a rematch in the next, so a few more are tried.
  bool consider_chosen() {
    constexpr int most_tries = 200;
    for (const auto& [one, other] : chosen_) count_meeting(one, other, 1);
    const bool leaves_a_round = fresh_pairs(round_ + 1).most_pairs(order_) == size_ / 2;
    for (const auto& [one, other] : chosen_) count_meeting(one, other, -1);
    if (leaves_a_round || best_.empty()) best_ = chosen_;
    return leaves_a_round || ++tries_ == most_tries;
  }

  int dummy_;
  int size_;
  int round_;
  const SideBalance& sides_;
  std::vector<double> points_;
  std::vector<std::vector<std::uint8_t>> meetings_;
  std::vector<int> order_;  // by points, and then by seed
  Pairs chosen_;
  Pairs best_;
  int tries_ = 0;
};

void add_tie_breaks(std::vector<SwissScore>& scores, const Encounter& match, std::int64_t games) {
  for (const Side side : both_sides) {
    if (match.players[side] == Encounter::nobody) continue;
    SwissScore& score = scores[match.players[side]];
    const double theirs =
        match.is_bye() ? score.points : scores[match.players[opponent(side)]].points;
    score.buchholz += theirs;
    score.sonneborn_berger +=
        theirs * (match.is_bye() ? static_cast<double>(games) : match.points(side));
  }
}

}  // namespace

std::vector<SwissScore> swiss_scores(int players, std::span<const Round> rounds,
                                     std::int64_t games) {
  std::vector<SwissScore> scores(players);
  for (int player = 0; player < players; ++player) scores[player].player = player;
  for (const Round& round : rounds) {
    for (const Encounter& match : round) {
      for (const Side side : both_sides) {
        if (match.players[side] == Encounter::nobody) continue;
        SwissScore& score = scores[match.players[side]];
        score.points += match.is_bye() ? static_cast<double>(games) : match.points(side);
        score.wins += match.wins[side];
      }
    }
  }
  for (const Round& round : rounds) {
    for (const Encounter& match : round) add_tie_breaks(scores, match, games);
  }
  // Divided last, so that rounding cannot part equal sums.
  for (SwissScore& score : scores) score.sonneborn_berger /= static_cast<double>(games);
  std::ranges::stable_sort(scores, std::greater{}, [](const SwissScore& score) {
    return std::tuple(score.points, score.buchholz, score.sonneborn_berger, score.wins);
  });
  return scores;
}

Round pair_swiss(std::span<const SwissScore> scores, std::span<const Round> rounds,
                 const SideBalance& sides) {
  const SwissPairer::Pairs pairs = SwissPairer(scores, rounds, sides).pair_all();
  const bool has_bye = scores.size() % 2 == 1;
  Round round;
  for (const auto& [higher, lower] : std::span(pairs).subspan(has_bye ? 1 : 0))
    round.push_back({sides.sides_for(higher, lower, round.size())});
  if (has_bye) round.push_back({{pairs.front().second, Encounter::nobody}});
  return round;
}

}  // namespace ply
