// Spawns an elite of each enemy that drops something, through the types of `enfilade export --to cpp`.
// Usage: loot TABLES.enf, baked from the starter workbook.
#include "generated/game_tables.hpp"
#include "support.hpp"

using namespace enfilade::generated;

int main(int argc, char **argv) {
  auto tables = load(argc, argv);
  GameTables game = must(GameTables::bind(tables));  // Once, and again after a hot reload.
  auto director = must(enfilade::Director::create(tables, ENF_SETTINGS_INIT));

  for (const LootRow &loot : game.loot) {
    for (enfilade::Ref<ArchetypeRow> dropper : loot.dropped_by) {
      EnfEnemy enemy = must(director.spawn(dropper->key));
      must(director.add_modifier(enemy, modifier_keys::elite));
      int health = must(enfilade::integer(director.scaled_value(enemy, field_keys::health)));
      std::printf("an elite %s has %d health, and drops %s %g%% of the time\n",
                  dropper->name.c_str(), health, loot.name.c_str(), loot.chance);
    }
  }
}
