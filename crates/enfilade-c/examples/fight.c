// Two minutes of twelve enemies against two moving players. Prints a hash of every event, which is
// the same in every language. Usage: fight_c TABLES.enf
#include <enfilade.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ENEMIES = 12, FRAMES = 7200, BATCH = 8 };
static const char *const KINDS[] = {"rifleman", "veteran", "sniper", "shotgunner"};
static const float DISTANCES[] = {14.0f, 18.0f, 40.0f, 1.5f};
static uint64_t hash = 0xCBF29CE484222325u;

static void check(EnfResult result) {
  if (result != ENF_OK) {
    fprintf(stderr, "error: %s\n", enf_last_error());
    exit(1);
  }
}

static EnfTables *load(const char *path) {
  static uint8_t bytes[1 << 20];
  EnfTables *tables;
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  size_t length = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  check(enf_tables_load(bytes, length, &tables));
  return tables;
}

// A key stands for its row in any tables, so a game can keep it through a hot reload.
static EnfKey key(const char *name) {
  EnfKey made;
  check(enf_key(name, &made));
  return made;
}

static EnfEnemy spawn(EnfDirector *director, EnfKey archetype) {
  EnfEnemy enemy;
  check(enf_director_spawn(director, archetype, ENF_NONE, NULL, &enemy));
  return enemy;
}

// Saves the fight, frees it, and takes it up again.
static EnfDirector *reload(EnfDirector *director, const EnfTables *tables) {
  size_t length;
  enf_director_save(director, NULL, 0, &length);
  uint8_t *save = malloc(length);
  check(enf_director_save(director, save, length, &length));
  check(enf_director_free(director));
  check(enf_director_restore(tables, save, length, &director));
  free(save);
  return director;
}

static float wave(uint32_t frame, uint32_t period) {
  uint32_t up = frame % period, down = period - up;
  return (float)(up < down ? up : down) / 16.0f;
}

static void mix(uint64_t word) { hash = (hash ^ word) * 0x100000001B3u; }

static void mix_time(double seconds) { mix((uint64_t)(seconds * 1e6 + 0.5)); }

static void mix_vector(EnfVec3 vector) {
  uint32_t bits[3];
  memcpy(bits, &vector, sizeof bits);
  for (int axis = 0; axis < 3; axis++) mix(bits[axis]);
}

// A game would spawn bullets and start animations here.
static void handle(const EnfEvent *event, const EnfTables *tables) {
  const char *task;
  mix_time(event->time);
  mix(event->enemy);
  mix(event->kind);
  switch (event->kind) {
    case ENF_EVENT_SHOT:
      mix_vector(event->aim);
      mix_vector(event->direction);
      break;
    case ENF_EVENT_RELOAD_STARTED: mix_time(event->duration); break;
    case ENF_EVENT_FALLBACK:
      check(enf_tables_task_name(tables, event->task, &task));
      while (*task) mix((uint8_t)*task++);
      break;
    case ENF_EVENT_ADVICE: mix(event->advice); break;
    default: mix(event->row);
  }
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: fight_c TABLES.enf\n", stderr);
    return 2;
  }
  EnfTables *tables = load(argv[1]);
  EnfSettings settings = ENF_SETTINGS_INIT;
  settings.seed = 2026;
  EnfDirector *director;
  check(enf_director_new(tables, &settings, &director));

  EnfKey kinds[4], hard = key("hard");
  for (int n = 0; n < 4; n++) kinds[n] = key(KINDS[n]);
  EnfTarget players[2];
  for (int n = 0; n < 2; n++) {
    check(enf_director_add_target(director, (EnfVec3){0, 0, 0}, &players[n]));
  }
  EnfObservation seen[ENEMIES];
  for (uint32_t n = 0; n < ENEMIES; n++) {
    seen[n] = (EnfObservation)ENF_OBSERVATION_INIT;
    seen[n].enemy = spawn(director, kinds[n % 4]);
    seen[n].muzzle = (EnfVec3){DISTANCES[n % 4], (float)n / 4.0f, 0.5f};
  }

  for (uint32_t frame = 0; frame <= FRAMES; frame++) {
    // First the time just gone, and then the world as it is.
    double gone = frame == 0 ? 0 : (16000 + (frame - 1) % 5 * 333) / 1e6;
    size_t total, count;
    EnfEvent events[BATCH];
    events[0].size = sizeof(EnfEvent);
    check(enf_director_step(director, gone, &total));
    for (size_t done = 0; done < total; done += count) {
      check(enf_director_events(director, done, events, BATCH, &count));
      for (size_t n = 0; n < count; n++) handle(&events[n], tables);
    }

    if (frame % 500 == 499) {
      uint32_t n = frame / 500 % ENEMIES;
      check(enf_director_despawn(director, seen[n].enemy));
      seen[n].enemy = spawn(director, kinds[n % 4]);
    }
    if (frame == FRAMES / 2) check(enf_director_set_difficulty(director, hard));
    if (frame == FRAMES / 3) director = reload(director, tables);

    EnfVec3 first = {0, wave(frame, 240), 0}, second = {wave(frame, 400), 0, wave(frame, 90)};
    check(enf_director_move_target(director, players[0], first));
    check(enf_director_move_target(director, players[1], second));
    for (uint32_t n = 0; n < ENEMIES; n++) {
      seen[n].target = players[(n + frame / 1500) % 2];
      seen[n].sees_target = (frame + n * 37) % 600 < 540;
      seen[n].on_screen = (n + frame / 200) % 3 == 0;
      seen[n].busy = (frame + n * 101) % 1000 < 30;
    }
    check(enf_director_observe(director, seen, ENEMIES));
  }

  check(enf_director_free(director));
  check(enf_tables_free(tables));
  printf("%016" PRIX64 "\n", hash);
  return 0;
}
