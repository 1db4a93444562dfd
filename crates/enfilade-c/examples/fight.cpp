// The fight of fight.c, through the C++ wrapper. Usage: fight_cpp TABLES.enf
#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstring>
#include <string_view>

#include "support.hpp"

namespace {

constexpr uint32_t ENEMIES = 12, FRAMES = 7200;
constexpr const char *KINDS[] = {"rifleman", "veteran", "sniper", "shotgunner"};
constexpr float DISTANCES[] = {14.0f, 18.0f, 40.0f, 1.5f};
uint64_t hash = 0xCBF29CE484222325u;

float wave(uint32_t frame, uint32_t period) {
  return float(std::min(frame % period, period - frame % period)) / 16.0f;
}

void mix(uint64_t word) { hash = (hash ^ word) * 0x100000001B3u; }

void mix_time(double seconds) { mix(uint64_t(std::llround(seconds * 1e6))); }

// A game would spawn bullets and start animations here.
void handle(const EnfEvent &event, const enfilade::Tables &tables) {
  mix_time(event.time);
  mix(event.enemy);
  mix(event.kind);
  switch (event.kind) {
    case ENF_EVENT_SHOT:
      for (EnfVec3 vector : {event.aim, event.direction}) {
        uint32_t bits[3];
        std::memcpy(bits, &vector, sizeof bits);
        for (uint32_t axis : bits) mix(axis);
      }
      break;
    case ENF_EVENT_RELOAD_STARTED: mix_time(event.duration); break;
    case ENF_EVENT_FALLBACK:
      for (char byte : std::string_view(must(tables.task_name(event.task)))) mix(uint8_t(byte));
      break;
    case ENF_EVENT_ADVICE: mix(event.advice); break;
    default: mix(event.row);
  }
}

}  // namespace

int main(int argc, char **argv) {
  auto tables = load(argc, argv);
  EnfSettings settings = ENF_SETTINGS_INIT;
  settings.seed = 2026;
  auto director = must(enfilade::Director::create(tables, settings));
  // A key stands for its row in any tables, so a game can keep it through a hot reload.
  std::vector<EnfKey> kinds;
  for (const char *name : KINDS) kinds.push_back(must(enfilade::key(name)));
  EnfKey hard = must(enfilade::key("hard"));
  auto spawn = [&](uint32_t n) { return must(director.spawn(kinds[n % 4])); };

  EnfTarget players[] = {must(director.add_target({})), must(director.add_target({}))};
  std::vector<EnfObservation> seen(ENEMIES, ENF_OBSERVATION_INIT);
  std::vector<EnfEvent> events;
  for (uint32_t n = 0; n < ENEMIES; n++) {
    seen[n].enemy = spawn(n);
    seen[n].muzzle = {DISTANCES[n % 4], float(n) / 4.0f, 0.5f};
  }

  for (uint32_t frame = 0; frame <= FRAMES; frame++) {
    // First the time just gone, and then the world as it is.
    must(director.step(frame == 0 ? 0 : (16000 + (frame - 1) % 5 * 333) / 1e6, events));
    for (const EnfEvent &event : events) handle(event, tables);

    if (frame % 500 == 499) {
      uint32_t n = frame / 500 % ENEMIES;
      must(director.despawn(seen[n].enemy));
      seen[n].enemy = spawn(n);
    }
    if (frame == FRAMES / 2) must(director.set_difficulty(hard));
    // Neither a copy nor a save changes the fight.
    if (frame == FRAMES / 3) {
      auto save = must(must(director.clone()).save());
      director = must(enfilade::Director::restore(tables, save.data(), save.size()));
    }

    must(director.move_target(players[0], {0, wave(frame, 240), 0}));
    must(director.move_target(players[1], {wave(frame, 400), 0, wave(frame, 90)}));
    for (uint32_t n = 0; n < ENEMIES; n++) {
      seen[n].target = players[(n + frame / 1500) % 2];
      seen[n].sees_target = (frame + n * 37) % 600 < 540;
      seen[n].on_screen = (n + frame / 200) % 3 == 0;
      seen[n].busy = (frame + n * 101) % 1000 < 30;
    }
    must(director.observe(seen.data(), seen.size()));
  }
  std::printf("%016" PRIX64 "\n", hash);
}
