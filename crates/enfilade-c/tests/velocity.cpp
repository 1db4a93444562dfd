// A velocity that the game gives, through the C++ wrapper. Usage: velocity v1.enf
#include "../examples/support.hpp"

int main(int argc, char **argv) {
  auto director = must(enfilade::Director::create(load(argc, argv), ENF_SETTINGS_INIT));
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
  float led = last_aim();
  must(director.clear_target_velocity(seen.target));

  auto history = must(enfilade::History::create());
  for (double time : {0, 1}) must(history.record_with_velocity(time, {0, 0, 20}, {4, 0, 0}));
  EnfVec3 point = must(history.aim_point({sizeof(EnfAim), 0.25f, 1, 0}, 1, {}));

  if (led > 0.1f && last_aim() == 0 && point.x == 1) return 0;
  std::fputs("the aim did not follow the given velocity\n", stderr);
  return 1;
}
