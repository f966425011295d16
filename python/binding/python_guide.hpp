#pragma once

#include <unordered_map>

#include <plyboard/toolkit/guide.hpp>

#include "binding/calls.hpp"

namespace ply::python {

/// A Guide that asks the method `evaluate` of a Python object. Make and destroy it with the GIL.
class PythonGuide final : public toolkit::Guide {
 public:
  explicit PythonGuide(py::object evaluate) : evaluate_(std::move(evaluate)) {}

  /// Before each search. With null, Python is called on the search's own threads.
  void call_on(Caller* caller) { caller_ = caller; }

  double value(const State& state) override;
  std::vector<double> priors(const State& state) override;

 private:
  struct Answer {
    double value = 0;
    std::vector<double> priors{};
  };

  Answer ask(const State& state) const;
  std::vector<double> checked_priors(const State& state, const py::object& given) const;

  py::object evaluate_;
  Caller* caller_ = nullptr;
  /// A search asks for a position's value when it first gets there, and for its priors only when it
  /// comes again. Keeping them saves a second call. Guarded by the GIL.
  std::unordered_map<std::uint64_t, std::vector<double>> priors_by_position_;
};

}  // namespace ply::python
