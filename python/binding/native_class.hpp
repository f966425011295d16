#pragma once

// Python classes that hold a C++ value in place. Their instances are several times cheaper to make
// than those of pybind11's `class_`, which matters for lists of moves. And only C++ can make one,
// so Python never gets at a value that was not constructed. Methods still go through pybind11.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

namespace ply::python {

namespace py = pybind11;

/// A type opts in with `static constexpr auto python_name = py::detail::const_name("Name")`.
template <class T>
concept Native = requires { T::python_name; };

template <class T>
class NativeClass {
 public:
  enum class Subclassing { refused, allowed };

  NativeClass(py::module_& module, const char* doc,
              Subclassing subclassing = Subclassing::refused) {
    static const std::string name = std::string("plyboard._core.") + T::python_name.text;
    std::array<PyType_Slot, 3> slots{
        {{Py_tp_dealloc, reinterpret_cast<void*>(destroy)}, {Py_tp_doc, const_cast<char*>(doc)}}};
    unsigned flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION;
    if (subclassing == Subclassing::allowed) flags |= Py_TPFLAGS_BASETYPE;
    PyType_Spec spec{name.c_str(), sizeof(Instance), 0, flags, slots.data()};
    type = PyType_FromSpec(&spec);
    if (!type) throw py::error_already_set();
    module.attr(T::python_name.text) = type;
  }

  /// `function` takes a reference to T first.
  template <class Function, class... Extra>
  NativeClass& method(const char* name, Function function, const Extra&... extra) {
    type.attr(name) = py::cpp_function(function, py::name(name), py::is_method(type), extra...);
    return *this;
  }

  template <class Function>
  NativeClass& property(const char* name, Function function, const char* doc = "") {
    const py::handle make_property(reinterpret_cast<PyObject*>(&PyProperty_Type));
    type.attr(name) =
        make_property(py::cpp_function(function, py::name(name)), py::none(), py::none(), doc);
    return *this;
  }

  template <class Function, class... Extra>
  NativeClass& static_method(const char* name, Function function, const Extra&... extra) {
    type.attr(name) = py::staticmethod(py::cpp_function(function, py::name(name), extra...));
    return *this;
  }

  /// `subclass` must derive from this class.
  static py::object make(T value, py::handle subclass = type) {
    auto* const wanted = reinterpret_cast<PyTypeObject*>(subclass.ptr());
    PyObject* const object = wanted->tp_alloc(wanted, 0);
    if (object == nullptr) throw py::error_already_set();
    new (&reinterpret_cast<Instance*>(object)->value) T(std::move(value));
    return py::reinterpret_steal<py::object>(object);
  }

  /// Null for an object of another class.
  static T* value_in(py::handle object) {
    return PyObject_TypeCheck(object.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0
               ? &reinterpret_cast<Instance*>(object.ptr())->value
               : nullptr;
  }

  static inline py::handle type;  // kept until the process ends

 private:
  struct Instance {
    PyObject head;
    T value;
  };

  static void destroy(PyObject* object) {
    PyTypeObject* const its_type = Py_TYPE(object);
    reinterpret_cast<Instance*>(object)->value.~T();
    its_type->tp_free(object);
    Py_DECREF(its_type);
  }
};

}  // namespace ply::python

// NOLINTBEGIN(readability-identifier-naming): these names are pybind11's
template <class T>
class pybind11::detail::type_caster<T, std::enable_if_t<ply::python::Native<T>>> {
 public:
  static constexpr auto name = T::python_name;
  template <class>
  using cast_op_type = T&;

  bool load(handle object, bool /*convert*/) {
    value_ = ply::python::NativeClass<T>::value_in(object);
    return value_ != nullptr;
  }
  operator T&() { return *value_; }

  static handle cast(T value, return_value_policy /*policy*/, handle /*parent*/) {
    return ply::python::NativeClass<T>::make(std::move(value)).release();
  }

 private:
  T* value_ = nullptr;
};
// NOLINTEND(readability-identifier-naming)
