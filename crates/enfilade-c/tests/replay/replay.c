// Plays a script, and prints the hash that the runtime's tests/pinned/levers.rs gives.
// Usage: replay v2.enf <v2.script
#include <enfilade.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEED = 2027, ENEMIES = 8 };
static uint64_t hash = 0xCBF29CE484222325u;
static EnfTables *tables;
static EnfDirector *director;
static EnfHistory *history;
static EnfObservation seen[ENEMIES];
static struct { EnfTarget id; EnfVec3 at, velocity; EnfBody body; } players[2];

static void must(EnfResult result) {
  if (result == ENF_OK) return;
  fprintf(stderr, "error: %s\n", enf_last_error());
  exit(1);
}

static EnfKey key(const char *name) {
  EnfKey made;
  must(enf_key(name, &made));
  return made;
}

static void mix(uint64_t word) { hash = (hash ^ word) * 0x100000001B3u; }
static void mix_time(double seconds) { mix((uint64_t)(seconds * 1e6 + 0.5)); }
static void mix_float(float it) { mix((union { float it; uint32_t bits; }){it}.bits); }
static void mix_vector(EnfVec3 it) { mix_float(it.x), mix_float(it.y), mix_float(it.z); }

static void frame(void) {
  size_t total, count;
  double now;
  must(enf_director_step(director, 1.0 / 64, &total));
  for (size_t n = 0; n < total; n++) {
    EnfEvent it = {.size = sizeof it};
    must(enf_director_events(director, n, &it, 1, &count));
    mix_time(it.time), mix(it.enemy), mix(it.kind), mix(it.cut_short), mix_time(it.duration);
    mix(it.miss), mix_vector(it.aim), mix_vector(it.direction), mix_vector(it.point);
    mix_float(it.damage), mix_float(it.blast_radius);
    mix(it.kind == ENF_EVENT_SHOT ? it.weapon : it.kind == ENF_EVENT_MODIFIER_ENDED ? it.row : 0);
    if (it.damage > 0) must(enf_director_report_damage(director, it.target, it.damage));
  }
  for (int n = 0; n < 2; n++) {
    EnfVec3 at = players[n].at, by = players[n].velocity;
    players[n].at = (EnfVec3){at.x + by.x / 64, at.y + by.y / 64, at.z + by.z / 64};
    must(enf_director_move_target(director, players[n].id, players[n].at));
  }
  must(enf_director_now(director, &now));
  must(enf_history_record(history, now, players[0].at));
  for (int n = 0; n < ENEMIES; n++) {
    EnfStatus it = {.size = sizeof it};
    EnfVec3 point;
    uint32_t aims;
    if (!seen[n].enemy) continue;
    must(enf_director_status(director, seen[n].enemy, &it));
    mix(it.stand_in), mix(it.is_suppressing), mix(it.reason == ENF_REASON_WINDING_UP);
    must(enf_director_aim_point(director, seen[n].enemy, &point, &aims));
    if (aims) mix_vector(point);
  }
}

static void parts(EnfVec3 muzzle, EnfKey archetype, EnfKey difficulty) {
  EnfGun *gun;
  uint32_t stand_in, warnings;
  double now;
  must(enf_director_now(director, &now));
  must(enf_tables_stand_in(tables, archetype, difficulty, &stand_in));
  must(enf_gun_from_row(tables, archetype, ENF_NONE, difficulty, 1, &gun));
  must(enf_gun_warning_shots(gun, &warnings));
  mix(stand_in), mix(warnings);
  for (uint32_t n = 0; n < 8; n++) {
    EnfBurst it = {.size = sizeof it};
    EnfVec3 miss;
    float widening;
    must(enf_gun_draw_burst(gun, n % 2 == 0, SEED, n, &it));
    must(enf_gun_widening(gun, (float)n * 4, n, &widening));
    must(enf_gun_draw_near_miss(gun, history, &players[0].body, now, muzzle, SEED, n, &miss, 1));
    mix(it.shots), mix_time(it.windup), mix_time(it.shot_interval), mix_time(it.pause);
    mix_float(widening), mix_vector(miss);
  }
  must(enf_gun_free(gun));
}

static void scaled(EnfEnemy enemy, EnfKey field) {
  EnfKey keys[16];
  uint32_t row;
  size_t count;
  EnfValue value = {.size = sizeof value};
  must(enf_director_modifiers(director, enemy, keys, 16, &count));
  for (size_t n = 0; n < count; n++) {
    must(enf_tables_row_number(tables, ENF_TABLE_MODIFIERS, keys[n], &row));
    mix(row);
  }
  must(enf_director_scaled_value(director, enemy, field, &value));
  mix((uint64_t)value.integer);
}

static void recording(EnfResult (*take)(EnfDirector *, uint8_t *, size_t, size_t *)) {
  size_t length;
  uint32_t goes_on;
  EnfResult asked = take(director, NULL, 0, &length);
  if (asked != ENF_ERROR_TOO_SMALL) must(asked);
  uint8_t *bytes = malloc(length);
  must(take(director, bytes, length, &length));
  for (size_t n = 0; n < length; n++) mix(bytes[n]);
  free(bytes);
  must(enf_director_is_recording(director, &goes_on));
  mix(goes_on);
}

static void move(EnfVec3 *at, EnfVec3 by) { at->x += by.x, at->y += by.y, at->z += by.z; }

static void shift(EnfVec3 by) {
  for (int n = 0; n < 2; n++) move(&players[n].at, by);
  for (int n = 0; n < ENEMIES; n++) move(&seen[n].muzzle, by);
  must(enf_director_shift_world(director, by));
  must(enf_history_shift(history, by));
}

static void call(char words[7][32]) {
#define IS(verb) (strcmp(words[0], verb) == 0)
  static uint8_t save[1 << 16];
  size_t length;
  uint32_t winds_up;
  int n = atoi(words[1]);
  EnfVec3 vector = {strtof(words[2], NULL), strtof(words[3], NULL), strtof(words[4], NULL)};
  EnfObservation *it = &seen[n % ENEMIES];
  if (IS("run")) while (n--) frame();
  if (IS("walk")) players[n].velocity = vector;
  if (IS("body")) {
    players[n].body = (EnfBody){sizeof(EnfBody), strtof(words[5], NULL), vector};
    must(enf_director_set_target_body(director, players[n].id, &players[n].body));
  }
  if (IS("spawn")) {
    *it = (EnfObservation)ENF_OBSERVATION_INIT;
    must(enf_director_spawn(director, key(words[2]), ENF_NONE, NULL, &it->enemy));
  }
  if (IS("become")) must(enf_director_set_archetype(director, it->enemy, key(words[2])));
  if (IS("despawn")) must(enf_director_despawn(director, it->enemy)), it->enemy = 0;
  if (IS("observe")) {
    it->muzzle = vector;
    it->target = players[atoi(words[5])].id;
    it->sees_target = strstr(words[6], "sees") != NULL;
    it->on_screen = strstr(words[6], "shown") != NULL;
    it->busy = strstr(words[6], "busy") != NULL;
    it->hold_fire = strstr(words[6], "holds") != NULL;
    must(enf_director_observe(director, it, 1));
  }
  if (IS("burst")) must(enf_director_order_burst(director, it->enemy));
  if (IS("attack")) must(enf_director_order_attack(director, it->enemy, key(words[2])));
  if (IS("prolong")) {
    must(enf_director_prolong_windup(director, it->enemy, vector.x, &winds_up));
    mix(winds_up);
  }
  if (IS("reload")) must(enf_director_reload(director, it->enemy));
  if (IS("refill")) must(enf_director_refill(director, it->enemy));
  if (IS("add")) must(enf_director_add_modifier(director, it->enemy, key(words[2])));
  if (IS("remove")) must(enf_director_remove_modifier(director, it->enemy, key(words[2])));
  if (IS("scaled")) scaled(it->enemy, key(words[2]));
  if (IS("teleport")) must(enf_director_teleport_target(director, players[n].id, players[n].at = vector));
  if (IS("shift")) shift(vector);
  if (IS("difficulty")) must(enf_director_set_difficulty(director, key(words[1])));
  if (IS("save")) {
    must(enf_director_save(director, save, sizeof save, &length));
    must(enf_director_free(director));
    must(enf_director_restore(tables, save, length, &director));
  }
  if (IS("record")) must(enf_director_start_recording(director));
  if (IS("take")) recording(enf_director_take_recording);
  if (IS("stop")) recording(enf_director_stop_recording);
  if (IS("parts")) parts(it->muzzle, key(words[2]), key(words[3]));
}

int main(int argc, char **argv) {
  static uint8_t baked[1 << 16];
  FILE *file = fopen(argc == 2 ? argv[1] : "", "rb");
  if (!file) return perror("the tables"), 2;
  must(enf_tables_load(baked, fread(baked, 1, sizeof baked, file), &tables));
  fclose(file);
  EnfSettings settings = ENF_SETTINGS_INIT;
  settings.seed = SEED;
  must(enf_director_new(tables, &settings, &director));
  must(enf_history_new(&history));
  for (int n = 0; n < 2; n++) must(enf_director_add_target(director, players[n].at, &players[n].id));

  for (char line[256]; fgets(line, sizeof line, stdin);) {
    char it[7][32] = {""};
    sscanf(line, "%31s%31s%31s%31s%31s%31s%31s", it[0], it[1], it[2], it[3], it[4], it[5], it[6]);
    call(it);
  }

  must(enf_history_free(history));
  must(enf_director_free(director));
  must(enf_tables_free(tables));
  printf("%016" PRIX64 "\n", hash);
  return 0;
}
