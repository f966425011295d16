#pragma once

// Values as bytes, through cereal. A type takes part by having a serialize() function. They are for
// messages between processes of the same build; only packed games are stored in this form.

#include <concepts>
#include <filesystem>
#include <istream>
#include <ostream>
#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

namespace cereal {

// Constrained, as a string would otherwise convert to a path and match these too.
template <class Archive, std::same_as<std::filesystem::path> Path>
void save(Archive& archive, const Path& path) {
  archive(path.native());
}
template <class Archive, std::same_as<std::filesystem::path> Path>
void load(Archive& archive, Path& path) {
  std::string text;
  archive(text);
  path = text;
}

}  // namespace cereal

namespace ply {

template <class... Values>
std::string pack(const Values&... values) {
  std::stringbuf bytes(std::ios::out);
  std::ostream stream(&bytes);
  cereal::BinaryOutputArchive{stream}(values...);
  return std::move(bytes).str();
}

/// Throws std::runtime_error if `bytes` are too few.
template <class... Values>
void unpack(std::string bytes, Values&... values) {
  std::stringbuf buffer(std::move(bytes), std::ios::in);
  std::istream stream(&buffer);
  cereal::BinaryInputArchive{stream}(values...);
}

template <class Value>
Value unpacked(std::string bytes) {
  Value value{};
  unpack(std::move(bytes), value);
  return value;
}

}  // namespace ply
