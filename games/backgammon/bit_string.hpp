#pragma once

// The Base64 of GNU Backgammon's IDs, as a row of bits.

#include <bitset>
#include <optional>
#include <string>
#include <string_view>

namespace backgammon {

using Bits = std::bitset<88>;

inline constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
inline constexpr int letter_bits = 6;

/// An ID fills each byte from its lowest bit, and Base64 reads each from its highest.
constexpr int bit_index(int letter, int place) { return (letter * letter_bits + place) ^ 7; }

inline std::string write_bits(const Bits& bits, int letters) {
  std::string id;
  for (int letter = 0; letter < letters; ++letter) {
    int value = 0;
    for (int place = 0; place < letter_bits; ++place)
      value = value * 2 + (bits[bit_index(letter, place)] ? 1 : 0);
    id += base64[value];
  }
  return id;
}

/// None unless `id` has that many letters of Base64.
inline std::optional<Bits> read_bits(std::string_view id, int letters) {
  if (std::ssize(id) != letters || id.find_first_not_of(base64) != std::string_view::npos)
    return std::nullopt;
  Bits bits;
  for (int letter = 0; letter < letters; ++letter) {
    const std::size_t value = base64.find(id[letter]);
    for (int place = 0; place < letter_bits; ++place)
      bits[bit_index(letter, place)] = (value >> (letter_bits - 1 - place) & 1) != 0;
  }
  return bits;
}

}  // namespace backgammon
