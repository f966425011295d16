#pragma once

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "network/model.hpp"

namespace ply::cli {

/// A position's evaluation term by term, in hundredths for the mover.
class Explanation {
 public:
  /// Throws InputError if the game has no evaluation.
  Explanation(const State& state, const Model& model);

  Json as_json() const;
  std::string as_text() const;

 private:
  struct Part {
    std::string name;
    Weight sum;
  };

  int unscaled(Weight sum) const { return Blend{.phase = blend_.phase}.score(sum); }
  double scale() const;

  std::string mover_;
  std::vector<Part> parts_;
  Blend blend_;
  Weight sum_;
  int score_ = 0;
  bool by_network_ = false;  // the score is not the sum of the terms
};

}  // namespace ply::cli
