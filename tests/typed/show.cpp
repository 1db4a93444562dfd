// Prints typed tables for compare.py, which writes rows.hpp.
#include <game_tables.hpp>
#include <support.hpp>

namespace enfilade::generated {

void show(const std::string &text) {
  std::putchar('"');
  for (char byte : text) std::printf(byte == '"' || byte == '\\' ? "\\%c" : "%c", byte);
  std::putchar('"');
}

void show(bool flag) { std::printf(flag ? "true" : "false"); }
void show(double number) { std::printf("%.17e", number); }
void show(std::int64_t whole) { std::printf("%lld", static_cast<long long>(whole)); }
void show(Date date) { show(date.seconds); }
template <class Row> void show(Ref<Row> row) { show(row->name); }

template <class T> std::enable_if_t<std::is_enum_v<T>> show(T choice) {
  show(static_cast<std::int64_t>(choice));
}

template <class K, class V> void show(const std::pair<K, V> &entry) {
  std::putchar('['), show(entry.first), std::putchar(','), show(entry.second), std::putchar(']');
}

template <class All> void show_all(const All &all) {
  const char *mark = "";
  std::putchar('[');
  for (const auto &item : all) std::printf("%s", std::exchange(mark, ",")), show(item);
  std::putchar(']');
}

template <class T> void show(const std::vector<T> &items) { show_all(items); }
template <class K, class V> void show(const std::map<K, V> &entries) { show_all(entries); }
template <class Row, class Of> void show(const Rows<Row, Of> &rows) { show_all(rows); }

template <class T> void show(const std::optional<T> &value) {
  if (value) show(*value);
  else std::printf("null");
}

#define FIELD(member, value) std::printf("%s\"%s\":", std::exchange(mark, ","), member), show(value)
#include "rows.hpp"

}  // namespace enfilade::generated

using namespace enfilade::generated;

static_assert(!std::is_convertible_v<enfilade::AttackKey, enfilade::ArchetypeKey>);
static_assert(!std::is_convertible_v<enfilade::FieldKey, uint32_t>);
static_assert(!std::is_copy_constructible_v<GameTables>);

int main(int argc, char **argv) {
  // The loaded tables are freed at once, and the typed ones are moved.
  GameTables game = must(GameTables::bind(load(argc, argv)));
  for (const ArchetypeRow &row : game.archetypes) {
    if (game.archetypes.find(row.key) != &row || game.archetypes.find(row.name.c_str()) != &row) return 3;
  }
  if (game.archetypes.find("nobody") || game.archetypes.find(enfilade::ArchetypeKey{})) return 3;
  if (game.archetypes.find(1u)) return 3;
  if (field_keys::health != must(enfilade::key("Health"))) return 3;
  show(game);
}
