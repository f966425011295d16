#include "web/invitations.hpp"

#include <unistd.h>

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/atomic_file.hpp"
#include "base/unicode.hpp"
#include "web/board_file.hpp"

namespace ply::web {

namespace {

constexpr int invitations_version = 1;

std::string fresh_secret() {
  std::array<unsigned char, 16> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0) throw_system_error("cannot draw a secret");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// Its time does not tell how much of a guess was right.
bool is_secret(std::string_view guess, std::string_view secret) {
  if (secret.empty() || guess.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t at = 0; at < secret.size(); ++at) difference |= guess[at] ^ secret[at];
  return difference == 0;
}

}  // namespace

Invitations Invitations::fresh(PerSide<bool> is_person) {
  return {{is_person.first ? fresh_secret() : "", is_person.second ? fresh_secret() : ""},
          fresh_secret()};
}

std::optional<Invitations> Invitations::read(const std::filesystem::path& file) {
  const std::optional<std::string> text = contents_of(file);
  if (!text || text->empty()) return std::nullopt;
  try {
    const Json kept = Json::parse(*text);
    if (kept.at("plyboard-invitations") != invitations_version)
      throw InputError(printable(file.string()), "a later release wrote these invitations");
    return Invitations{{kept.at("seats").at(0), kept.at("seats").at(1)},
                       kept.at("spectators"),
                       kept.at("rematch")};
  } catch (const Json::exception&) {
    throw InputError(printable(file.string()),
                     "the invitations are damaged; delete this file, and invite again");
  }
}

void Invitations::write(const std::filesystem::path& file) const {
  namespace fs = std::filesystem;
  try {
    // A file that is replaced keeps its permissions, so the secrets are never open to others.
    if (!fs::exists(file)) write_file(file, "");
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    write_file(file, to_text({{"plyboard-invitations", invitations_version},
                              {"seats", Json::array({seats.first, seats.second})},
                              {"spectators", spectators},
                              {"rematch", rematch}}) +
                         '\n');
  } catch (const std::runtime_error& error) {
    throw Refusal(Status::broke, std::string("the invitations cannot be saved: ") + error.what());
  }
}

std::optional<Watcher> Invitations::holder_of(std::string_view secret) const {
  for (const Side side : both_sides) {
    if (is_secret(secret, seats[side])) return Watcher{.is_guest = true, .seat = side};
  }
  return is_secret(secret, spectators) ? std::optional(Watcher{.is_guest = true}) : std::nullopt;
}

}  // namespace ply::web
