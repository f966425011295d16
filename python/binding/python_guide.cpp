#include "binding/python_guide.hpp"

#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "binding/arrays.hpp"

namespace ply::python {

namespace {

// The history may forbid some moves, so the hash alone does not settle which there are.
std::uint64_t key_with_moves(const State& state) {
  std::uint64_t key = state.hash();
  for (const Move move : state.moves()) key = mix(key, move.bits);
  return key;
}

}  // namespace

double PythonGuide::value(const State& state) {
  constexpr std::size_t most_kept = 1 << 16;
  const std::uint64_t key = key_with_moves(state);
  double value = 0;
  in_python_on(caller_, [&] {
    Answer answer = ask(state);
    if (priors_by_position_.size() >= most_kept) priors_by_position_.clear();
    priors_by_position_[key] = std::move(answer.priors);
    value = answer.value;
  });
  return value;
}

std::vector<double> PythonGuide::priors(const State& state) {
  auto kept = in_python([&] { return priors_by_position_.extract(key_with_moves(state)); });
  if (kept) return std::move(kept.mapped());
  std::vector<double> priors;
  in_python_on(caller_, [&] { priors = ask(state).priors; });
  return priors;
}

PythonGuide::Answer PythonGuide::ask(const State& state) const {
  const py::object result =
      evaluate_(StateObject{Place::at_end_of(state.clone(), Place::Pace::steps)});
  const bool is_pair = py::isinstance<py::tuple>(result) && py::len(result) == 2;
  py::detail::make_caster<double> value;
  if (!value.load(is_pair ? py::object(result[py::int_(0)]) : result, true) ||
      !std::isfinite(static_cast<double>(value)))
    refuse_result(evaluate_, result, "a finite value, or a tuple of one and the priors");
  const double most = state.game().has_chance() ? 1e6 : 1;
  return {std::clamp<double>(value, -most, most),
          checked_priors(state, is_pair ? py::object(result[py::int_(1)]) : py::none())};
}

std::vector<double> PythonGuide::checked_priors(const State& state, const py::object& given) const {
  const std::size_t count = state.moves().size();
  std::vector<double> priors(count, 1);
  if (!given.is_none() && !state.chance_to_move()) {
    const auto array = py::array_t < double,
               py::array::c_style | py::array::forcecast > ::ensure(given);
    const py::ssize_t size = array && array.ndim() == 1 ? array.size() : -1;
    if (std::cmp_equal(size, count)) {
      priors.assign(array.data(), array.data() + size);
    } else if (const StepNumbering& numbering = ChosenGame::of(state).numbering();
               size == numbering.size()) {
      std::ranges::transform(numbering.numbers(state), priors.begin(),
                             [&array](int number) { return array.data()[number]; });
    } else {
      refuse_result(evaluate_, given,
                    fmt::format("priors for the {} legal moves, or for all {} step numbers", count,
                                numbering.size()));
    }
  }
  const double total = std::accumulate(priors.begin(), priors.end(), 0.0);
  if (!std::isfinite(total) || std::ranges::any_of(priors, [](double prior) { return prior < 0; }))
    refuse_result(evaluate_, given, "priors that are finite and not negative");
  for (double& prior : priors) prior = total > 0 ? prior / total : 1 / static_cast<double>(count);
  return priors;
}

}  // namespace ply::python
