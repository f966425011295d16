#pragma once

#include "match/referee.hpp"

namespace ply {

/// A parameter as a config has it, before the player has been asked about it.
struct WrittenParameter {
  Parameter parameter{};
  std::string place{};
  std::optional<bool> whole{};
};

/// Settles what each parameter is to the batch's first player: a key or an option, whole or not.
/// Only an engine knows its options, so workers start the player with the ends of each range.
/// Throws InputError with the place of one that it refuses.
std::vector<Parameter> checked_parameters(std::span<const WrittenParameter> written,
                                          const BatchContext& batch);

}  // namespace ply
