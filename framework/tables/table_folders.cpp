#include "tables/table_folders.hpp"

#include <fmt/format.h>
#include <plyboard/base/text.hpp>

#include "tables/fingerprint.hpp"

namespace ply {

std::unique_ptr<detail::TableRules> table_rules_of(const GameSetup& game) {
  const auto refuse = [&](std::string_view reason) {
    return InputError(fmt::format("{} has no endgame tables, as {}", game.info().name, reason));
  };
  if (game.game->has_chance()) throw refuse("it has dice or other chance");
  if (game.game->ability<ability::Superko>() != nullptr)
    throw refuse("superko makes a position's value depend on all the earlier ones");
  const auto* tables = game.game->ability<ability::Tables>();
  if (tables == nullptr) throw refuse("it is not on the board kit and lacks ability::Tables");
  return tables->rules(*game.game->start(game.options));
}

std::vector<std::filesystem::path> table_files_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    // Copying to some disks leaves a hidden file beside each.
    if (entry.path().extension() == TableFile::extension &&
        !entry.path().filename().native().starts_with('.'))
      files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

TableFolders::TableFolders(const Game& game, std::span<const std::filesystem::path> files)
    : game_{&game} {
  std::multimap<std::uint64_t, TableFile> by_size;
  for (const std::filesystem::path& path : files) {
    TableFile file(path);
    if (file.header().game != game.info().name) {
      file.refuse(fmt::format("this is a table of {}, and not of {}", quote(file.header().game),
                              game.info().name));
    }
    by_size.emplace(file.header().entries, std::move(file));
  }
  take_rules_from(by_size.begin()->second);
  for (auto& [entries, file] : by_size) add(std::move(file));

  // Damage is better found now than in the middle of a game, as far as that is quick.
  std::int64_t blocks_to_check = 1500;
  std::vector<TableValue> values(TableFile::block_size);
  for (const Table& table : tables_) {
    for (std::size_t block = 0; block < table.file.blocks() && blocks_to_check-- > 0; ++block)
      table.file.read_block(block, values);
  }
}

void TableFolders::take_rules_from(const TableFile& file) {
  try {
    game_ = set_up(*game_.game, Setting::from(file.header().options));
    rules_ = table_rules_of(game_);
    scheme_.emplace(rules_->pieces(), file.header().swaps_sides);
  } catch (const InputError& error) {
    file.refuse(fmt::format("this table was made for other rules: {}", error.what()));
  }
}

void TableFolders::add(TableFile file) {
  require_fit(file, game_.options);
  const Material material = file.header().material;
  const std::size_t groups = 2 * scheme_->pieces().kinds.size();
  const auto is_unused = [](int count) { return count == 0; };
  std::optional<TableIndex> index;
  if (material.pieces() <= Placement::most_pieces &&
      std::ranges::all_of(std::span(material.on_board).subspan(groups), is_unused) &&
      TableIndex::rough_size(*scheme_, material) <= TableIndex::largest)
    index.emplace(*scheme_, material);
  if (!index || index->size() != file.header().entries ||
      file.header().swaps_sides != scheme_->swaps_sides() ||
      fingerprint_of(*rules_, *index) != file.header().fingerprint) {
    file.refuse(
        fmt::format("this table was made for other rules than {} has now; make the tables "
                    "again in a new folder",
                    game_.info().name));
  }
  tables_.push_back({std::move(file), std::move(*index)});
  by_material_.emplace(material.key(), &tables_.back());
  most_pieces_ = std::max(most_pieces_, material.pieces());
}

void TableFolders::require_fit(const Options& options) const {
  require_fit(tables_.front().file, options);
}

void TableFolders::require_fit(const TableFile& file, const Options& options) const {
  const KeyValues& made_with = file.header().options;
  for (const OptionSpec& spec : game_.info().options) {
    if (!changes_rules(spec.name) ||
        std::ranges::count(scheme_->pieces().ignored_options, spec.name) > 0)
      continue;
    // An option that the game has gained since does no harm at its default.
    const auto stored = std::ranges::find(made_with, spec.name, &KeyValues::value_type::first);
    const std::string then =
        stored != made_with.end() ? stored->second : spec.fallback.value_or("");
    const std::string now = options.has(spec.name) ? options.text(spec.name) : "";
    if (then != now) {
      file.refuse(fmt::format("this table was made with the option {} at {}, and here it is {}",
                              quote(spec.name), quote(then), quote(now)));
    }
  }
}

const TableFolders::Table* TableFolders::table_for(std::uint64_t material_key) const {
  const auto found = by_material_.find(material_key);
  return found != by_material_.end() ? found->second : nullptr;
}

std::optional<TableFolders::Entry> TableFolders::find(const Placement& placement) const {
  const std::uint64_t key = scheme_->key_of(placement);
  const Table* table = table_for(key);
  const std::uint64_t index = table != nullptr ? table->index.index_of(placement) : 0;
  if (table == nullptr || index == TableIndex::absent) return std::nullopt;
  const std::size_t block = index / TableFile::block_size;
  CachedBlock& cached = cache_[(key + block) % cache_.size()];
  const std::scoped_lock lock(cached.mutex);
  if (cached.table != table || cached.block != block) {
    cached.table = nullptr;
    cached.values.resize(TableFile::block_size);
    table->file.read_block(block, cached.values);
    cached.table = table;
    cached.block = block;
  }
  return Entry{cached.values[index % TableFile::block_size], &table->file.header()};
}

}  // namespace ply
