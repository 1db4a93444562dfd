// Keys through the C++ wrapper, and a swap to tables in which an archer has the rifleman's number.
// Usage: keys v1.enf archer.enf
#include <algorithm>

#include "../examples/support.hpp"

int main(int, char **argv) {
  auto before = load(2, argv), after = load(2, argv + 1);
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
  must(enfilade::free_keys());

  auto repositions = [&](const EnfEvent &it) { return it.task_key == reposition; };
  bool has_moved = status.archetype != must(before.find_row(ENF_TABLE_ARCHETYPES, "rifleman"));
  if (has_moved && status.archetype_key == rifleman &&
      std::any_of(events.begin(), events.end(), repositions))
    return 0;
  std::fputs("a key did not outlast the swap\n", stderr);
  return 1;
}
