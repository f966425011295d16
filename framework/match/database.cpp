#include "match/database.hpp"

#include <sqlite3.h>

#include <cstring>
#include <optional>
#include <thread>

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <plyboard/base/error.hpp>

#include "base/unicode.hpp"

namespace ply {

// Even a reader opens for writing where it may, to recover the log of a runner that was killed. The
// path is absolute so that no folder's name can read as a URI.
Database::Database(const std::filesystem::path& file, bool writable, KeepWaiting keep_waiting) try
    : name_(printable(file.string())),
      keep_waiting_(std::move(keep_waiting)),
      connection_(std::filesystem::absolute(file).string(),
                  SQLITE_OPEN_READWRITE | (writable ? SQLITE_OPEN_CREATE : 0)) {
  sqlite3_busy_handler(connection_.getHandle(), on_busy, this);
} catch (const SQLite::Exception& error) {
  throw std::runtime_error(printable(file.string()) + ": " + error.what());
}

int Database::on_busy(void* self, int earlier_calls) noexcept {
  Database& database = *static_cast<Database*>(self);
  const auto now = std::chrono::steady_clock::now();
  if (earlier_calls == 0) database.busy_since_ = now;
  try {
    if (!database.keep_waiting_(now - database.busy_since_)) return 0;
  } catch (const std::exception&) {
    return 0;  // nothing may unwind through SQLite
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  return 1;
}

bool Database::try_execute(const char* sql) noexcept {
  sqlite3_busy_handler(connection_.getHandle(), nullptr, nullptr);
  const int status = connection_.tryExec(sql);
  sqlite3_busy_handler(connection_.getHandle(), on_busy, this);
  return status == SQLITE_OK;
}

void Database::in_transaction(const std::function<void()>& write) {
  std::optional<SQLite::Transaction> transaction;
  try {
    transaction.emplace(connection_, SQLite::TransactionBehavior::EXCLUSIVE);
    write();
    transaction->commit();
  } catch (const SQLite::Exception& error) {
    check(error.getErrorCode());
    throw;
  }
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  if (status == SQLITE_BUSY) {
    throw DatabaseBusy(name_ +
                       ": another program has it open and locked, such as a reader in the middle "
                       "of a query; close that, and run this again");
  }
  std::string cause = connection_.getErrorMsg();
  if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT) throw InputError(name_, cause);
  if (const int error = sqlite3_system_errno(connection_.getHandle());
      status == SQLITE_IOERR && error != 0) {
    cause += fmt::format(" ({})", std::strerror(error));
  }
  throw std::runtime_error(name_ + ": " + cause);
}

Statement::Statement(const Database& database, const char* sql) try : SQLite
  ::Statement(database.connection_, sql), database_(database) {}
catch (const SQLite::Exception& error) {
  database.check(error.getErrorCode());
}

}  // namespace ply
