#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace ply {

/// An SQLite connection. A file that is no database is an InputError; other failures, such as a
/// full disk, are std::runtime_errors. Both name the file.
class Database {
 public:
  Database(const std::filesystem::path& file, bool writable);

  void execute(const char* sql);
  /// For clean-up, where a failure changes nothing.
  void try_execute(const char* sql) noexcept;

 private:
  friend class Statement;

  void check(int status) const;

  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

/// A prepared statement. Values only ever reach SQL through its parameters.
class Statement {
 public:
  Statement(const Database& database, const char* sql);

  /// Starts it afresh with these parameters.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  /// Runs up to the next row; false if there is none.
  bool step();
  /// Lets go of a result that was not read to its end.
  void reset();

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::string_view text(int column) const;  ///< valid until the next step

 private:
  void bind(int index, std::int64_t value);
  void bind(int index, std::string_view value);
  template <class T>
  void bind(int index, const std::optional<T>& value) {
    if (value) bind(index, *value);
  }

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

}  // namespace ply
