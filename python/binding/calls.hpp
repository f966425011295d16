#pragma once

// Calls between Python and C++, in both directions: the GIL, Ctrl-C and exceptions.

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stop_token>

#include <plyboard/base/error.hpp>
#include <plyboard/base/logger.hpp>

#include "binding/native_class.hpp"

namespace ply::python {

/// Runs `work` without the GIL, which the caller holds. Ctrl-C asks it to stop, and is raised once
/// it has.
void run_long(const std::function<void(const std::stop_token&)>& work);

/// The thread that waits in run_long(). A user's players and evaluations run on it, as they may
/// rely on what belongs to a thread, such as a database connection or a framework's mode.
class Caller {
 public:
  /// For the work of run_long(). Null on any other thread.
  static Caller* current();

  /// From any thread of the work, without the GIL. Waits for `task`, and passes on its exception.
  void run(const std::function<void()>& task);

 private:
  friend void run_long(const std::function<void(const std::stop_token&)>& work);

  void finish();
  /// Waits a little for a task, and runs it. False once the work is over.
  bool serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::packaged_task<void()>> tasks_;
  bool is_finished_ = false;
};

/// While this lives, run_long() on this thread works in place, and stops when `stop` asks.
class StopScope {
 public:
  explicit StopScope(const std::stop_token& stop);
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

 private:
  const std::stop_token* outer_;
};

/// Marks an object as in use, for as long as a call may let other Python code run.
class InUse {
 public:
  /// Throws if it already is. `flag` is guarded by the GIL.
  InUse(bool& flag, const char* what);
  InUse(const InUse&) = delete;
  InUse& operator=(const InUse&) = delete;
  ~InUse() { flag_ = false; }

 private:
  bool& flag_;
};

/// Holds the GIL, on any thread.
class GilHeld {
 public:
  GilHeld();
  GilHeld(const GilHeld&) = delete;
  GilHeld& operator=(const GilHeld&) = delete;
  ~GilHeld() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_;
};

/// An exception from a user's Python code, on its way through C++. Its text is one line with the
/// file and line. If it reaches Python again, it is raised as it was.
class ScriptError : public std::runtime_error {
 public:
  /// With the GIL.
  explicit ScriptError(const py::error_already_set& original);
  void restore() const;

 private:
  py::error_already_set original_;
};

/// What an InputError that Python code raises is taken for.
enum class Blame { code, input };

[[noreturn]] void rethrow_for_cpp(const py::error_already_set& error, Blame blame);

/// Runs `call` with the GIL, from any thread. Its result must hold no Python object.
template <class Call>
auto in_python(const Call& call, Blame blame = Blame::code) {
  const GilHeld gil;
  try {
    return call();
  } catch (const py::error_already_set& error) {
    rethrow_for_cpp(error, blame);
  }
}

/// in_python() on the thread of `caller`, or on this one if that is null.
template <class Call>
void in_python_on(Caller* caller, const Call& call) {
  caller != nullptr ? caller->run([&] { in_python(call); }) : in_python(call);
}

/// Raises a TypeError that names a user's function, its place, and what it should have returned.
[[noreturn]] void refuse_result(py::handle function, py::handle result, const std::string& wanted);

template <class T>
T result_as(py::handle function, const py::object& result, const char* wanted) {
  py::detail::make_caster<T> caster;
  if (!caster.load(result, false)) refuse_result(function, result, wanted);
  return py::detail::cast_op<T>(std::move(caster));
}

/// Passes warnings to the logger "plyboard" of Python's `logging`.
Logger& python_log();

/// Adds InputError, and sees to it that no work is under way when the interpreter ends.
void bind_calls(py::module_& module);

}  // namespace ply::python
