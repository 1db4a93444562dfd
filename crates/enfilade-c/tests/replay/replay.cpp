// As replay.c, through the C++ wrapper. Usage: replay v2.enf <v2.script
#include <cinttypes>
#include <cmath>
#include <cstring>
#include <iostream>
#include <sstream>
#include <string>

#include "../../examples/support.hpp"

constexpr uint64_t SEED = 2027;

struct Replay {
  enfilade::Tables tables;
  enfilade::Director director =
      must(enfilade::Director::create(tables, {sizeof(EnfSettings), ENF_NONE, SEED, 1, {}}));
  enfilade::History history = must(enfilade::History::create());
  struct Player {
    EnfTarget id;
    EnfVec3 at{}, velocity{};
    EnfBody body{};
  } players[2] = {{must(director.add_target({}))}, {must(director.add_target({}))}};
  EnfObservation seen[8] = {};
  std::vector<EnfEvent> events{};
  uint64_t hash = 0xCBF29CE484222325u;

  template <class... Values> void mix(Values... values) { (add(values), ...); }
  void add(uint64_t word) { hash = (hash ^ word) * 0x100000001B3u; }
  void add(uint32_t word) { add(uint64_t(word)); }
  void add(bool flag) { add(uint64_t(flag)); }
  void add(double seconds) { add(uint64_t(std::llround(seconds * 1e6))); }
  void add(EnfVec3 it) { mix(it.x, it.y, it.z); }
  void add(float it) {
    uint32_t bits;
    std::memcpy(&bits, &it, sizeof bits);
    add(bits);
  }

  void frame() {
    must(director.step(1.0 / 64, events));
    for (const EnfEvent &it : events) {
      mix(it.time, it.enemy, it.kind, it.cut_short, it.duration, it.miss);
      mix(it.aim, it.direction, it.point, it.damage, it.blast_radius);
      mix(it.kind == ENF_EVENT_SHOT ? it.weapon : it.kind == ENF_EVENT_MODIFIER_ENDED ? it.row : 0);
      if (it.damage > 0) must(director.report_damage(it.target, it.damage));
    }
    for (auto &[id, at, by, body] : players) {
      at = {at.x + by.x / 64, at.y + by.y / 64, at.z + by.z / 64};
      must(director.move_target(id, at));
    }
    must(history.record(must(director.now()), players[0].at));
    for (const EnfObservation &it : seen) {
      if (!it.enemy) continue;
      EnfStatus status = must(director.status(it.enemy));
      mix(status.stand_in, status.is_suppressing, status.reason == ENF_REASON_WINDING_UP);
      if (auto point = must(director.aim_point(it.enemy))) mix(*point);
    }
  }

  void parts(EnfVec3 muzzle, EnfKey archetype, EnfKey difficulty) {
    auto gun = must(enfilade::Gun::create(tables, archetype, ENF_NONE, difficulty));
    mix(must(tables.stand_in(archetype, difficulty)), must(gun.warning_shots()));
    for (uint32_t n = 0; n < 8; n++) {
      EnfBurst it = must(gun.draw_burst(n % 2 == 0, SEED, n));
      EnfVec3 miss;
      double now = must(director.now());
      must(gun.draw_near_miss(history, players[0].body, now, muzzle, SEED, n, &miss));
      mix(it.shots, it.windup, it.shot_interval, it.pause);
      mix(must(gun.widening(float(n) * 4, n)), miss);
    }
  }

  void recording(const std::vector<uint8_t> &bytes) {
    for (uint32_t byte : bytes) mix(byte);
    mix(must(director.is_recording()));
  }

  void shift(EnfVec3 by) {
    auto move = [&](EnfVec3 &at) { at = {at.x + by.x, at.y + by.y, at.z + by.z}; };
    for (Player &it : players) move(it.at);
    for (EnfObservation &it : seen) move(it.muzzle);
    must(director.shift_world(by));
    must(history.shift(by));
  }

  void call(const std::string &line) {
    std::string words[7], &verb = words[0];
    std::istringstream stream(line);
    for (std::string &word : words) stream >> word;
    auto number = [&](int at) { return std::strtof(words[at].c_str(), nullptr); };
    auto key = [&](int at) { return must(enfilade::key(words[at].c_str())); };
    auto has = [&](const char *flag) { return words[6].find(flag) != std::string::npos; };
    int n = int(number(1));
    EnfVec3 vector{number(2), number(3), number(4)};
    EnfObservation &it = seen[n % 8];
    if (verb == "run") while (n--) frame();
    if (verb == "walk") players[n].velocity = vector;
    if (verb == "body") {
      players[n].body = enfilade::body(number(5), vector);
      must(director.set_target_body(players[n].id, players[n].body));
    }
    if (verb == "spawn") it = ENF_OBSERVATION_INIT, it.enemy = must(director.spawn(key(2)));
    if (verb == "become") must(director.set_archetype(it.enemy, key(2)));
    if (verb == "despawn") must(director.despawn(std::exchange(it.enemy, 0)));
    if (verb == "observe") {
      it.muzzle = vector, it.target = players[int(number(5))].id;
      it.sees_target = has("sees"), it.on_screen = has("shown"), it.busy = has("busy");
      it.hold_fire = has("holds");
      must(director.observe(&it));
    }
    if (verb == "burst") must(director.order_burst(it.enemy));
    if (verb == "attack") must(director.order_attack(it.enemy, key(2)));
    if (verb == "prolong") mix(must(director.prolong_windup(it.enemy, number(2))));
    if (verb == "reload") must(director.reload(it.enemy));
    if (verb == "refill") must(director.refill(it.enemy));
    if (verb == "add") must(director.add_modifier(it.enemy, key(2)));
    if (verb == "remove") must(director.remove_modifier(it.enemy, key(2)));
    if (verb == "scaled") {
      for (EnfKey modifier : must(director.modifiers(it.enemy)))
        mix(must(tables.row_number(ENF_TABLE_MODIFIERS, modifier)));
      mix(uint64_t(must(enfilade::integer(director.scaled_value(it.enemy, key(2))))));
    }
    if (verb == "teleport") must(director.teleport_target(players[n].id, players[n].at = vector));
    if (verb == "shift") shift(vector);
    if (verb == "difficulty") must(director.set_difficulty(key(1)));
    if (verb == "save") {
      auto save = must(director.save());
      director = must(enfilade::Director::restore(tables, save.data(), save.size()));
    }
    if (verb == "record") must(director.start_recording());
    if (verb == "take") recording(must(director.take_recording()));
    if (verb == "stop") recording(must(director.stop_recording()));
    if (verb == "parts") parts(it.muzzle, key(2), key(3));
  }
};

int main(int argc, char **argv) {
  Replay replay{load(argc, argv)};
  for (std::string line; std::getline(std::cin, line);) replay.call(line);
  std::printf("%016" PRIX64 "\n", replay.hash);
}
