#include "binding/calls.hpp"

#include <thread>

#include "base/exception_text.hpp"
#include "base/unicode.hpp"

namespace ply::python {

namespace {

constexpr std::chrono::milliseconds between_looks{20};

thread_local const std::stop_token* current_stop = nullptr;
thread_local Caller* current_caller = nullptr;

// These are guarded by the GIL.
py::handle input_error;
int calls_under_way = 0;
bool is_exiting = false;

/// Python would otherwise make and destroy the state of one of our threads at each call.
class KeptThreadState {
 public:
  KeptThreadState() {
    if (PyGILState_GetThisThreadState() != nullptr) return;
    PyGILState_Ensure();
    kept_ = PyEval_SaveThread();
  }
  KeptThreadState(const KeptThreadState&) = delete;
  KeptThreadState& operator=(const KeptThreadState&) = delete;
  ~KeptThreadState() {
    if (kept_ == nullptr) return;
    PyEval_RestoreThread(kept_);
    PyGILState_Release(PyGILState_UNLOCKED);
  }

 private:
  PyThreadState* kept_ = nullptr;
};

/// Sets a Python error if the work should stop.
bool is_interrupted() {
  if (is_exiting) PyErr_SetNone(PyExc_SystemExit);
  return is_exiting || PyErr_CheckSignals() != 0;
}

// Python ends a daemon thread wherever it next asks for the GIL, which C++ would not survive.
void wait_for_calls_at_exit() {
  is_exiting = true;
  while (calls_under_way > 0) {
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(between_looks);
  }
}

py::object from_errors_module(const char* name) {
  return py::module_::import("plyboard._errors").attr(name);
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const ScriptError& error) {
    error.restore();
  } catch (const InputError& error) {
    PyErr_SetString(input_error.ptr(), printable(error.what()).c_str());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError,
                    py::make_tuple(error.code().value(), printable(error.what())).ptr());
  } catch (const std::exception&) {
    throw;
  } catch (...) {
    PyErr_SetString(PyExc_RuntimeError,
                    printable("a plugin failed: " + current_exception_text()).c_str());
  }
}

class PythonLog final : public Logger {
 public:
  bool enabled(LogLevel level) const override { return level >= LogLevel::warning; }
  void write(LogLevel level, std::string_view message) override {
    if (!enabled(level)) return;
    in_python([&] {
      py::module_::import("logging")
          .attr("getLogger")("plyboard")
          .attr("warning")("%s", printable(message));
    });
  }
};

}  // namespace

// Only the main thread hears of signals, and only when it asks. So the work gets a thread of its
// own, and the caller keeps asking.
void run_long(const std::function<void(const std::stop_token&)>& work) {
  if (const std::stop_token* stop = current_stop) {
    const py::gil_scoped_release released;
    return work(*stop);
  }
  if (is_interrupted()) throw py::error_already_set();
  Caller caller;
  std::exception_ptr failure;
  std::jthread worker([&](const std::stop_token& stop) {
    const StopScope scope(stop);
    current_caller = &caller;
    try {
      work(stop);
    } catch (...) {
      failure = std::current_exception();
    }
    caller.finish();
  });
  ++calls_under_way;
  std::optional<py::error_already_set> interruption;
  while (caller.serve()) {
    if (!interruption && is_interrupted()) interruption.emplace();
    if (!interruption) continue;
    worker.request_stop();
    // A user's Python code knows nothing of that request.
    PyThreadState_SetAsyncExc(worker.native_handle(), PyExc_KeyboardInterrupt);
  }
  {
    const py::gil_scoped_release released;
    worker.join();
  }
  --calls_under_way;
  if (interruption) throw std::move(*interruption);
  if (failure) std::rethrow_exception(failure);
}

Caller* Caller::current() { return current_caller; }

void Caller::run(const std::function<void()>& task) {
  std::packaged_task<void()> posted(task);
  std::future<void> done = posted.get_future();
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(posted));
  }
  changed_.notify_one();
  done.get();
}

void Caller::finish() {
  const std::scoped_lock lock(mutex_);
  is_finished_ = true;
  changed_.notify_one();
}

bool Caller::serve() {
  const py::gil_scoped_release released;
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, between_looks, [this] { return is_finished_ || !tasks_.empty(); });
  if (tasks_.empty()) return !is_finished_;
  std::packaged_task<void()> task = std::move(tasks_.front());
  tasks_.pop_front();
  lock.unlock();
  task();
  return true;
}

StopScope::StopScope(const std::stop_token& stop) : outer_(std::exchange(current_stop, &stop)) {}

StopScope::~StopScope() { current_stop = outer_; }

InUse::InUse(bool& flag, const char* what) : flag_(flag) {
  if (std::exchange(flag, true))
    throw std::runtime_error(std::string(what) + " is in use; each thread needs one of its own");
}

GilHeld::GilHeld() {
  thread_local const KeptThreadState kept;
  state_ = PyGILState_Ensure();
}

ScriptError::ScriptError(const py::error_already_set& original)
    : std::runtime_error(from_errors_module("summarise")(
                             original.value(), original.trace() ? original.trace() : py::none())
                             .cast<std::string>()),
      original_(original) {}

// pybind11's own restore() may be called only once for all copies of an error.
void ScriptError::restore() const {
  PyErr_Restore(original_.type().inc_ref().ptr(), original_.value().inc_ref().ptr(),
                original_.trace().inc_ref().ptr());
}

void rethrow_for_cpp(const py::error_already_set& error, Blame blame) {
  if (blame == Blame::input && error.matches(input_error))
    throw InputError(py::str(error.value()).cast<std::string>());
  throw ScriptError(error);
}

void refuse_result(py::handle function, py::handle result, const std::string& wanted) {
  PyErr_SetObject(PyExc_TypeError,
                  from_errors_module("wrong_result")(function, result, wanted).ptr());
  throw py::error_already_set();
}

Logger& python_log() {
  static PythonLog log;
  return log;
}

void bind_calls(py::module_& module) {
  input_error = PyErr_NewExceptionWithDoc(
      "plyboard.InputError",
      "A move, position, setting or file is wrong. The message names the cause and the place.",
      PyExc_ValueError, nullptr);
  module.attr("InputError") = input_error;
  py::register_local_exception_translator(translate);
  py::module_::import("atexit").attr("register")(py::cpp_function(wait_for_calls_at_exit));
}

}  // namespace ply::python
