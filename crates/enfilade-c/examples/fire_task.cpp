// A behaviour tree's Fire task, with no director: three riflemen share a pool of two tickets, and
// the game does its own firing. Usage: fire_task TABLES.enf
#include "support.hpp"

struct Rifleman {
  EnfMember member;
  int fired = 0, bursts = 0;
};

int main(int argc, char **argv) {
  auto tables = load(argc, argv);
  EnfKey row = must(enfilade::key("rifleman"));
  EnfKey field = must(enfilade::key("max_bullets_per_fire_task"));
  int burst = must(tables.value(ENF_TABLE_ARCHETYPES, row, field)).integer;
  EnfSpread spread = must(tables.spread(row));
  EnfAim aim = must(tables.aim(row));

  auto pool = must(enfilade::Pool::create(enfilade::default_rules(2)));
  auto history = must(enfilade::History::create());
  Rifleman squad[] = {{must(pool.join())}, {must(pool.join())}, {must(pool.join())}};
  EnfRequest request = ENF_REQUEST_INIT;
  request.distance = 20;

  uint64_t shots = 0;
  for (int tick = 1; tick <= 100; tick++) {
    must(pool.step(0.1));
    double now = tick * 0.1;
    must(history.record(now, {float(now), 0, 20}));
    for (Rifleman &it : squad) {
      if (must(pool.request(it.member, request)) != ENF_ANSWER_GRANTED) continue;
      EnfVec3 muzzle{}, direction;
      EnfVec3 point = must(history.aim_point(aim, now, muzzle));
      must(enfilade::draw(spread, muzzle, point, 42, shots++, &direction));
      // A game would spawn a bullet along `direction` here.
      if (++it.fired % burst == 0) {
        it.bursts++;
        must(pool.release(it.member));
      }
    }
  }

  std::printf("bursts: %d, %d, %d\n", squad[0].bursts, squad[1].bursts, squad[2].bursts);
  return squad[0].bursts && squad[1].bursts && squad[2].bursts ? 0 : 1;
}
