// The calls of the C++ wrapper that the fights do not make.
// Usage: wrapper v1.enf archer.enf own.enf own-added.enf types.enf tiers.enf
#include <algorithm>
#include <string_view>

#include "../examples/support.hpp"

using enfilade::Tables;

static void expect(bool holds, const char *what) {
  if (holds) return;
  std::fprintf(stderr, "wrong: %s\n", what);
  std::exit(1);
}

// In the later tables, an archer has the rifleman's number.
static void keys_outlast_a_swap(const Tables &before, const Tables &after) {
  EnfKey rifleman = must(enfilade::key("rifleman")), reposition = must(enfilade::key("reposition"));
  auto director = must(enfilade::Director::create(before, ENF_SETTINGS_INIT));
  must(director.set_tables(after));

  EnfObservation seen = ENF_OBSERVATION_INIT;
  seen.target = must(director.add_target({0, 0, 10}));
  for (int n = 0; n < 3; n++) {
    seen.enemy = must(director.spawn(rifleman));
    must(director.observe(&seen));
  }
  std::vector<EnfEvent> events;
  must(director.step(1, events));
  EnfStatus status = must(director.status(seen.enemy));
  auto repositions = [&](const EnfEvent &event) { return event.task_key == reposition; };
  expect(status.archetype != must(before.find_row(ENF_TABLE_ARCHETYPES, "rifleman")), "a number");
  expect(status.archetype_key == rifleman, "a row's key");
  expect(std::any_of(events.begin(), events.end(), repositions), "a task's key");
}

// The later tables have one more table and one more item, which sort first.
static void own_tables_outlast_a_swap(const Tables &before, const Tables &after) {
  EnfKey waves = must(enfilade::key("waves")), gives = must(enfilade::key("gives"));
  expect(must(before.find_table("waves")) != must(after.find_table("waves")), "a table's number");
  expect(must(after.table_count()) == must(before.table_count()) + 1, "the number of tables");
  for (const Tables *tables : {&before, &after}) {
    EnfTable items = must(tables->refers_to(waves, gives));
    uint32_t first = must(tables->find_row(items, must(tables->item(waves, 0, gives, 0)).text));
    uint32_t price = must(tables->find_field(items, "price"));
    expect(std::string_view(must(tables->table_name(items))) == "Items", "the table referred to");
    expect(must(tables->value(items, first, price)).integer == 50, "the price");
    expect(must(tables->value(waves, 2, gives)).kind == ENF_VALUE_NOTHING, "a blank list");
  }
}

static void every_type_reads(const Tables &tables) {
  auto key = [](const char *name) { return must(enfilade::key(name)); };
  EnfKey items = key("items"), sword = key("sword");
  auto cell = [&](const char *field) { return tables.value64(items, sword, key(field)); };
  expect(must(cell("price")).number64 == 199999.99, "a number");
  expect(must(enfilade::number(cell("price"))) == 199999.98f, "a rounded number");
  expect(must(enfilade::integer(cell("stock"))) == INT32_MIN, "an integer");
  expect(must(cell("serial")).integer64 == 9007199254740993, "a large integer");
  expect(std::string_view(must(cell("released")).text) == "2025-03-01T10:30:00", "a date");
  expect(must(tables.item64(items, sword, key("seeds"), 0)).integer64 == 5000000000, "an item");
  expect(must(tables.entry_key(items, sword, key("ranks"), 1)).integer == 10, "a key");
  expect(must(tables.entry_value(items, sword, key("odds"), 0)).number64 == 0.7, "a map's value");

  expect(tables.value(items, sword, key("serial")).code == ENF_ERROR_INVALID, "too large");
  expect(enfilade::integer(cell("price")).code == ENF_ERROR_INVALID, "another type");
  expect(enfilade::number(cell("weight")).code == ENF_ERROR_NOT_FOUND, "no such field");
}

static void aim_follows_a_given_velocity(const Tables &tables) {
  auto director = must(enfilade::Director::create(tables, ENF_SETTINGS_INIT));
  EnfObservation seen = ENF_OBSERVATION_INIT;
  seen.target = must(director.add_target({0, 0, 40}));
  seen.enemy = must(director.spawn(must(enfilade::key("sniper"))));
  must(director.observe(&seen));
  auto last_aim = [&] {
    float x = -1;
    std::vector<EnfEvent> events;
    for (int frame = 0; frame < 500; frame++) {
      must(director.step(0.02, events));
      for (const EnfEvent &event : events)
        if (event.kind == ENF_EVENT_SHOT) x = event.aim.x;
    }
    return x;
  };
  must(director.set_target_velocity(seen.target, {4, 0, 0}));
  expect(last_aim() > 0.1f, "the lead");
  must(director.clear_target_velocity(seen.target));
  expect(last_aim() == 0, "no lead");

  auto history = must(enfilade::History::create());
  for (double time : {0, 1}) must(history.record_with_velocity(time, {0, 0, 20}, {4, 0, 0}));
  EnfVec3 point = must(history.aim_point({sizeof(EnfAim), 0.25f, 1, 0}, 1, {}));
  expect(point.x == 1, "a history's lead");
}

static void modifiers_and_patterns_reach_the_parts(const Tables &tables) {
  auto key = [](const char *name) { return must(enfilade::key(name)); };
  EnfKey elite = key("elite"), flinch = key("flinch");
  auto health = tables.scaled_value(key("soldier"), key("hard"), key("health"), {elite});
  expect(must(enfilade::integer(health)) == 165, "health");
  EnfGunSetup setup = ENF_GUN_SETUP_INIT;
  setup.archetype = key("officer"), setup.attack = key("sidearm");
  auto gun = must(enfilade::Gun::create(tables, setup, {flinch}));
  expect(must(gun.draw_burst(true, 1, 1)).shots == 3, "a second gun");
  expect(must(gun.aim()).lag == 0.125f && must(gun.spread()).bullet_spread_scale == 3, "its scales");

  EnfSpread spread = ENF_SPREAD_INIT;
  EnfVec3 way;
  spread.degrees = 5, spread.flattening = 1;
  must(enfilade::draw(spread, {}, {9, 0, 0}, 1, 1, &way));
  expect(way.y == 0 && way.z != 0, "a level shot");

  auto director = must(enfilade::Director::create(tables, ENF_SETTINGS_INIT));
  EnfEnemy enemy = must(director.spawn(setup.archetype));
  expect(must(director.has_modifier(enemy, elite)), "its own modifier");
  expect(!must(director.has_modifier(enemy, flinch)), "another");

  auto history = must(enfilade::History::create());
  must(history.record(0, {0, 0, 20}));
  must(history.record_teleport(1, {8, 0, 20}));
  expect(must(history.aim_point({sizeof(EnfAim), 0.5f, 0, 0}, 1, {})).x == 0, "a teleport");
}

int main(int, char **argv) {
  auto tables = [&](int at) { return load(2, argv + at); };
  keys_outlast_a_swap(tables(0), tables(1));
  own_tables_outlast_a_swap(tables(2), tables(3));
  every_type_reads(tables(4));
  aim_follows_a_given_velocity(tables(0));
  modifiers_and_patterns_reach_the_parts(tables(5));
}
