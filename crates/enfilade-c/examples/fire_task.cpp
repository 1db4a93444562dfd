// A behaviour tree's Fire task, with no director: three riflemen share a pool of two tickets, and
// the game does its own firing. Usage: fire_task TABLES.enf
#include "support.hpp"

struct Rifleman {
  EnfMember member;
  EnfBurst burst{};
  uint32_t shots_left = 0, shots = 0;
  int bursts = 0;
  double ready_at = 0;
};

int main(int argc, char **argv) {
  auto tables = load(argc, argv);
  EnfKey row = must(enfilade::key("rifleman"));
  auto gun = must(enfilade::Gun::create(tables, row));
  EnfBody body = enfilade::body(0.3f, {0, 0.6f, 0});
  EnfSpread spread = must(tables.spread(row));
  EnfAim aim = must(tables.aim(row));

  auto pool = must(enfilade::Pool::create(enfilade::default_rules(2)));
  auto history = must(enfilade::History::create());
  Rifleman squad[] = {{must(pool.join())}, {must(pool.join())}, {must(pool.join())}};
  EnfRequest request = ENF_REQUEST_INIT;
  request.distance = 20;

  uint64_t draws = 0;
  for (int tick = 1; tick <= 1000; tick++) {
    must(pool.step(0.02));
    double now = tick * 0.02;
    must(history.record(now, {float(now) / 4, 0, 20}));
    for (Rifleman &it : squad) {
      if (now < it.ready_at || must(pool.request(it.member, request)) != ENF_ANSWER_GRANTED) continue;
      if (it.shots_left == 0) {
        it.burst = must(gun.draw_burst(true, 42, draws++));
        it.shots_left = it.burst.shots;
        it.ready_at = now + it.burst.windup;
        continue;
      }
      EnfVec3 muzzle{}, direction;
      if (it.shots++ < must(gun.warning_shots())) {
        must(gun.draw_near_miss(history, body, now, muzzle, 42, draws++, &direction));
      } else {
        // They all recognised the player at time 0.
        EnfSpread widened = spread;
        widened.bullet_spread_scale *= must(gun.widening(request.distance, now));
        EnfVec3 point = must(history.aim_point(aim, now, muzzle));
        must(enfilade::draw(widened, muzzle, point, 42, draws++, &direction));
      }
      // A game would spawn a bullet along `direction` here.
      it.ready_at += it.burst.shot_interval;
      if (--it.shots_left == 0) {
        it.bursts++;
        it.ready_at = now + it.burst.pause;
        must(pool.release(it.member));
      }
    }
  }

  std::printf("bursts: %d, %d, %d\n", squad[0].bursts, squad[1].bursts, squad[2].bursts);
  return squad[0].bursts && squad[1].bursts && squad[2].bursts ? 0 : 1;
}
