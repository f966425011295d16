#pragma once

// Polyglot books: entries of 16 bytes, sorted by position key, with the highest byte first.

#include <map>

#include "record/book.hpp"

namespace ply {

/// Searches the file in place. Throws InputError.
std::unique_ptr<Book> open_polyglot_book(const std::filesystem::path& file, const GameSetup& game);

/// Whether the file's size and the order of a sample of its keys fit the format.
bool is_polyglot_book(const std::filesystem::path& file);

/// By key and then by move.
using PolyglotWeights = std::map<std::uint64_t, std::map<std::uint16_t, std::uint64_t>>;

/// Weights are scaled down to 16 bits, position by position. Moves with none are left out.
std::string write_polyglot_book(const PolyglotWeights& weights);

}  // namespace ply
