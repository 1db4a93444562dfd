// The team's own tables through the C++ wrapper, before and after a table and a row are added.
// Usage: own own.enf own-added.enf
#include <string_view>

#include "../examples/support.hpp"

static bool has_the_reward(const enfilade::Tables &tables, EnfKey waves, EnfKey gives) {
  EnfTable items = must(tables.refers_to(waves, gives));
  uint32_t first = must(tables.find_row(items, must(tables.item(waves, 0, gives, 0)).text));
  return std::string_view(must(tables.table_name(items))) == "Items" &&
         must(tables.value(items, first, must(tables.find_field(items, "price")))).integer == 50 &&
         must(tables.value(waves, 2, gives)).kind == ENF_VALUE_NOTHING;
}

int main(int, char **argv) {
  auto before = load(2, argv), after = load(2, argv + 1);
  EnfKey waves = must(enfilade::key("waves")), gives = must(enfilade::key("gives"));
  bool holds = must(before.find_table("waves")) != must(after.find_table("waves")) &&
               must(after.table_count()) == must(before.table_count()) + 1 &&
               has_the_reward(before, waves, gives) && has_the_reward(after, waves, gives);
  must(enfilade::free_keys());
  if (!holds) std::fputs("an own table did not outlast the swap\n", stderr);
  return holds ? 0 : 1;
}
