#pragma once

#include <filesystem>

#include "web/wire.hpp"

namespace ply::web {

/// Copies of the record files that the owner has opened, so that any of their games can be chosen
/// later. A copy never changes: each game that is studied gets a board of its own.
class FileStore {
 public:
  static constexpr std::size_t most_bytes = std::size_t{32} << 20;

  struct File {
    std::string id;
    std::string game;
    std::string name;  ///< as the owner knows it
    std::filesystem::path path;
    std::uint64_t hash;

    /// For a query.
    Json as_argument() const { return {{"path", path.string()}, {"name", name}}; }
  };

  explicit FileStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The same bytes are kept once. Throws if they cannot be saved.
  File add(const std::string& game, std::string_view name, const std::string& bytes) const;
  /// Each throws Refusal if there is no such file.
  File find(const std::string& id) const;
  void discard(const std::string& id) const;
  /// The latest first.
  Json as_json() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace ply::web
