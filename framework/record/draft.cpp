#include "record/draft.hpp"

#include <fmt/format.h>
#include <plyboard/base/error.hpp>
#include <plyboard/base/text.hpp>

#include "base/unicode.hpp"
#include "record/limits.hpp"
#include "record/tag_text.hpp"

namespace ply {

namespace {

template <class Visit>
void for_each_entry(std::vector<RecordMove>& moves, const Visit& visit) {
  for (RecordMove& entry : moves) {
    visit(entry);
    for (Variation& variation : entry.variations) for_each_entry(variation.moves, visit);
  }
}

}  // namespace

std::optional<std::string> DialectDraft::tag(std::string_view name) const {
  const Tag* found = record_.find(name);
  return found != nullptr ? std::optional(found->value) : std::nullopt;
}

void DialectDraft::set_tag(std::string_view name, std::string_view value) {
  const std::string proper = proper_tag_name(name);
  if (record_.find(proper) != nullptr) return record_.set(proper, printable(value));
  if (record_.tags.size() >= RecordLimits::tags)
    throw InputError(fmt::format("the game has more than {} tags", RecordLimits::tags));
  record_.tags.push_back({proper, printable(value), record_.first_line});
}

void DialectDraft::add_move(std::string_view text) {
  if (record_.moves.size() >= RecordLimits::plies)
    throw InputError(fmt::format("the game has more than {} plies", RecordLimits::plies));
  if (trim(text).empty()) throw InputError("a move is empty");
  record_.moves.push_back({.text = printable(trim(text)), .line = record_.first_line});
}

void DialectDraft::add_comment(std::string_view text) {
  record_.last_notes().push_back({.text = printable(trim(text))});
}

void DialectDraft::edit_moves(const Edit& edit) {
  for_each_entry(record_.moves, [&edit](RecordMove& entry) {
    if (!entry.is_setup) edit(entry.text);
  });
}

void DialectDraft::edit_positions(const Edit& edit) {
  if (std::optional<std::string> start = tag("FEN")) {
    edit(*start);
    set_tag("FEN", *start);
  }
  for_each_entry(record_.moves, [&edit](RecordMove& entry) {
    if (entry.is_setup) edit(entry.text);
  });
}

}  // namespace ply
