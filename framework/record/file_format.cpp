#include "record/file_format.hpp"

#include <algorithm>

#include <plyboard/base/text.hpp>

#include "record/recorded_setup.hpp"

namespace ply {

const RecordSyntax* syntax_for_file(const GameInfo& game, const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  for (const RecordSyntax& syntax : game.records.syntaxes) {
    if (syntax.format && extension == '.' + syntax.format->extension()) return &syntax;
  }
  return nullptr;
}

const RecordSyntax* writable_syntax(const GameInfo& game, std::string_view name) {
  for (const RecordSyntax& syntax : game.records.syntaxes) {
    if (syntax.format && syntax.name == name) return &syntax;
  }
  return nullptr;
}

std::string extension_for_people(const GameInfo& game) {
  for (const RecordSyntax& syntax : game.records.syntaxes) {
    if (syntax.format && syntax.is_usual) return syntax.format->extension();
  }
  return game.records.extension;
}

std::vector<std::string> record_formats(const GameInfo& game) {
  std::vector<std::string> all{extension_for_people(game)};
  const auto add = [&all](const std::string& extension) {
    if (std::ranges::count(all, extension) == 0) all.push_back(extension);
  };
  add(game.records.extension);
  for (const RecordSyntax& syntax : game.records.syntaxes) {
    if (syntax.format) add(syntax.format->extension());
  }
  return all;
}

std::string write_record(const Record& record, const Game& game, const RecordSyntax* syntax,
                         bool follows_a_game) {
  if (syntax == nullptr) return write_record(record);
  Record heading{.tags = record.tags};
  heading.set("Result", record.result);
  Warnings already_given;
  const std::unique_ptr<State> start = recorded_setup(heading, set_up(game), already_given).start();
  RecordTree tree{std::move(heading.tags), {record.preface, record.before_setup, {}}};
  tree.main_line.moves.insert(tree.main_line.moves.end(), record.moves.begin(), record.moves.end());
  return follows_a_game ? syntax->format->write_next(tree, *start)
                        : syntax->format->write(tree, *start);
}

}  // namespace ply
