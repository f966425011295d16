#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ply {

/// A number of a player's that is being tuned.
struct Parameter {
  std::string name{};     ///< as the user wrote it
  std::string setting{};  ///< the player's key, or `options.NAME`
  double start = 0;
  double min = 0;
  double max = 0;
  bool whole = true;
  /// These two stay fixed if they are given, and otherwise shrink as the games go on.
  std::optional<double> step{};  ///< how far each way the two players are from the estimate
  std::optional<double> rate{};  ///< the share of a step by which a game won moves the estimate

  /// The nearest value that the player can be given and a user can read.
  double rounded(double value) const;
  /// For a value that is rounded.
  std::string text(double value) const;
};

/// What makes a batch of two copies of one player a tuning run.
struct Tuning {
  static constexpr std::size_t most_parameters = 1000;

  std::vector<Parameter> parameters{};
  /// How many pairs of games may be under way at once; none for a number that grows.
  std::optional<std::int64_t> lag{};
};

/// To and from the keys of a store's table `batch`.
void write_tuning(const Tuning& tuning, std::map<std::string, std::string>& pairs);
/// None if the batch is no tuning run. Throws InputError for a later version, or for damage.
std::optional<Tuning> read_tuning(const std::map<std::string, std::string>& pairs);

}  // namespace ply
