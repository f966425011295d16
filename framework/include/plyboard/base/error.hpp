#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace ply {

/// Something that a user typed or supplied is wrong. The message is one line that names the cause.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& cause) : std::runtime_error(cause) {}

  /// `place` is where the user should look, such as `match.yaml:7`. It may be empty.
  InputError(std::string_view place, const std::string& cause)
      : std::runtime_error(place.empty() ? cause : std::string(place) + ": " + cause) {}
};

/// Runs `read`, and puts `place` in front of any InputError that it throws.
template <class Read>
decltype(auto) located(std::string_view place, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(place, error.what());
  }
}

}  // namespace ply
