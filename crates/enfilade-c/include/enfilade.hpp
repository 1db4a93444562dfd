// Enfilade's runtime, for C++17: owners of the objects of enfilade.h, which documents each call.
// It needs neither exceptions nor RTTI, since engines often switch them off.
#ifndef ENFILADE_HPP
#define ENFILADE_HPP

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "enfilade.h"

namespace enfilade {

/// Why this thread's latest failed call failed.
inline const char *last_error() { return enf_last_error(); }

/// What a call gave. It is true on success; on failure, `value` is empty, zero or ENF_NONE.
template <class T = void> struct [[nodiscard]] Result {
  EnfResult code = ENF_OK;
  T value{};
  explicit operator bool() const { return code == ENF_OK; }
};

/// What a call with no output gave.
template <> struct Result<void> {
  EnfResult code = ENF_OK;
  explicit operator bool() const { return code == ENF_OK; }
};

namespace detail {

template <class T, class Call, class... Args> Result<T> get(Call call, Args... args) {
  Result<T> result;
  result.code = call(args..., &result.value);
  return result;
}

template <class T, class Call, class... Args> Result<T> fill(Call call, Args... args) {
  Result<T> result;
  result.value.size = sizeof(T);
  result.code = call(args..., &result.value);
  return result;
}

template <class T, class Call, class... Args> Result<T> make(Call call, Args... args) {
  auto made = get<typename T::Handle *>(call, args...);
  return {made.code, T(made.value)};
}

template <class T, class Call, class... Args> Result<std::vector<T>> list(Call call, Args... args) {
  std::vector<T> items;
  for (;;) {
    size_t length = 0;
    EnfResult code = call(args..., items.data(), items.size(), &length);
    items.resize(length);
    if (code != ENF_ERROR_TOO_SMALL) return {code, std::move(items)};
  }
}

}  // namespace detail

/// A number for a name, which stands for a table, row, field or task through any swap.
inline Result<EnfKey> key(const char *name) { return detail::get<EnfKey>(enf_key, name); }

/// The key of one kind of name. A plain key or a row's number becomes one, but a key of another kind
/// does not. Generated code has one for each name.
template <class Of> struct Key {
  EnfKey value = 0;
  constexpr Key() = default;
  constexpr Key(EnfKey plain) : value(plain) {}
  friend constexpr bool operator==(Key a, Key b) { return a.value == b.value; }
  friend constexpr bool operator!=(Key a, Key b) { return a.value != b.value; }
};

using ArchetypeKey = Key<struct OfArchetype>;
using WeaponKey = Key<struct OfWeapon>;
using PoolKey = Key<struct OfPool>;
using AttackKey = Key<struct OfAttack>;
using DifficultyKey = Key<struct OfDifficulty>;
using ModifierKey = Key<struct OfModifier>;
using TaskKey = Key<struct OfTask>;
using FieldKey = Key<struct OfField>;

/// The library's version, such as `0.1.0`.
inline const char *version() { return enf_version(); }

/// Owns one object. It moves but does not copy, and an empty one refuses every call.
template <class T, EnfResult (*Free)(T *)> class Owner {
 public:
  using Handle = T;
  Owner() = default;
  /// Takes over a handle from the C API.
  explicit Owner(T *handle) : handle_(handle) {}
  /// The handle, for the C API.
  T *get() const { return handle_.get(); }

 private:
  struct Deleter {
    void operator()(T *handle) const { Free(handle); }
  };
  std::unique_ptr<T, Deleter> handle_;
};

/// A loaded `.enf` file. The texts that it gives last as long as it does.
class Tables : public Owner<EnfTables, enf_tables_free> {
 public:
  using Owner::Owner;
  static Result<Tables> load(const void *data, size_t length) {
    return detail::make<Tables>(enf_tables_load_checked, ENF_ABI,
                                static_cast<const uint8_t *>(data), length);
  }
  Result<Tables> clone() const { return detail::make<Tables>(enf_tables_clone, get()); }
  Result<uint32_t> table_count() const {
    return detail::get<uint32_t>(enf_tables_table_count, get());
  }
  Result<EnfTable> find_table(const char *name) const {
    return detail::get<EnfTable>(enf_tables_find_table, get(), name);
  }
  Result<const char *> table_name(EnfTable table) const {
    return detail::get<const char *>(enf_tables_table_name, get(), table);
  }
  Result<uint32_t> row_count(EnfTable table) const {
    return detail::get<uint32_t>(enf_tables_row_count, get(), table);
  }
  Result<uint32_t> find_row(EnfTable table, const char *name) const {
    return detail::get<uint32_t>(enf_tables_find_row, get(), table, name);
  }
  Result<uint32_t> row_number(EnfTable table, uint32_t row) const {
    return detail::get<uint32_t>(enf_tables_row_number, get(), table, row);
  }
  Result<const char *> row_name(EnfTable table, uint32_t row) const {
    return detail::get<const char *>(enf_tables_row_name, get(), table, row);
  }
  Result<uint32_t> field_count(EnfTable table) const {
    return detail::get<uint32_t>(enf_tables_field_count, get(), table);
  }
  Result<uint32_t> find_field(EnfTable table, const char *name) const {
    return detail::get<uint32_t>(enf_tables_find_field, get(), table, name);
  }
  Result<const char *> field_name(EnfTable table, uint32_t field) const {
    return detail::get<const char *>(enf_tables_field_name, get(), table, field);
  }
  Result<EnfTable> refers_to(EnfTable table, uint32_t field) const {
    return detail::get<EnfTable>(enf_tables_refers_to, get(), table, field);
  }
  Result<EnfValue> value(EnfTable table, uint32_t row, uint32_t field) const {
    return detail::fill<EnfValue>(enf_tables_value, get(), table, row, field);
  }
  Result<EnfValue> item(EnfTable table, uint32_t row, uint32_t field, uint32_t item) const {
    return detail::fill<EnfValue>(enf_tables_item, get(), table, row, field, item);
  }
  Result<EnfValue> value64(EnfTable table, uint32_t row, uint32_t field) const {
    return detail::fill<EnfValue>(enf_tables_value64, get(), table, row, field);
  }
  Result<EnfValue> item64(EnfTable table, uint32_t row, uint32_t field, uint32_t item) const {
    return detail::fill<EnfValue>(enf_tables_item64, get(), table, row, field, item);
  }
  Result<EnfValue> entry_key(EnfTable table, uint32_t row, uint32_t field, uint32_t item) const {
    return detail::fill<EnfValue>(enf_tables_entry_key, get(), table, row, field, item);
  }
  Result<EnfValue> entry_value(EnfTable table, uint32_t row, uint32_t field, uint32_t item) const {
    return detail::fill<EnfValue>(enf_tables_entry_value, get(), table, row, field, item);
  }
  Result<uint32_t> task_count() const {
    return detail::get<uint32_t>(enf_tables_task_count, get());
  }
  Result<uint32_t> find_task(const char *name) const {
    return detail::get<uint32_t>(enf_tables_find_task, get(), name);
  }
  Result<const char *> task_name(TaskKey task) const {
    return detail::get<const char *>(enf_tables_task_name, get(), task.value);
  }
  Result<uint32_t> stand_in(ArchetypeKey archetype, DifficultyKey difficulty) const {
    return detail::get<uint32_t>(enf_tables_stand_in, get(), archetype.value, difficulty.value);
  }
  Result<EnfValue> scaled_value(ArchetypeKey archetype, DifficultyKey difficulty, FieldKey field,
                                const std::vector<uint32_t> &modifiers = {}) const {
    return detail::fill<EnfValue>(enf_tables_scaled_value, get(), archetype.value,
                                  difficulty.value, field.value,
                                  modifiers.data(), modifiers.size());
  }
  Result<EnfSpread> spread(ArchetypeKey archetype, WeaponKey weapon = ENF_NONE,
                           DifficultyKey difficulty = ENF_NONE, float units_per_metre = 1) const {
    return detail::fill<EnfSpread>(enf_spread_from_row, get(), archetype.value, weapon.value,
                                   difficulty.value,
                                   units_per_metre);
  }
  Result<EnfAim> aim(ArchetypeKey archetype, WeaponKey weapon = ENF_NONE,
                     DifficultyKey difficulty = ENF_NONE, float units_per_metre = 1) const {
    return detail::fill<EnfAim>(enf_aim_from_row, get(), archetype.value, weapon.value,
                                difficulty.value,
                                units_per_metre);
  }
  Result<EnfRules> rules(PoolKey pool, DifficultyKey difficulty = ENF_NONE) const {
    return detail::fill<EnfRules>(enf_rules_from_row, get(), pool.value, difficulty.value);
  }
};

/// The whole number that was read; a failure if it is blank, of another type, or too large.
inline Result<int32_t> integer(const Result<EnfValue> &read) {
  return read ? detail::get<int32_t>(enf_value_integer, &read.value) : Result<int32_t>{read.code};
}

/// The number that was read; a failure if it is blank, of another type, or too large.
inline Result<float> number(const Result<EnfValue> &read) {
  return read ? detail::get<float>(enf_value_number, &read.value) : Result<float>{read.code};
}

/// The default rules, with this many tickets.
inline EnfRules default_rules(uint32_t tickets) {
  return detail::fill<EnfRules>(enf_rules_default, tickets).value;
}

/// A weapon with the defaults from `pellets` on, and zeros before that.
inline EnfWeapon default_weapon() { return detail::fill<EnfWeapon>(enf_weapon_default).value; }

/// A body round a target's position: a capsule, or with no half-axis a sphere.
inline EnfBody body(float radius, EnfVec3 half_axis = {}) {
  return {sizeof(EnfBody), radius, half_axis};
}

/// The radius of the disc that shots land in, at a distance.
inline Result<float> radius(const EnfSpread &spread, float distance) {
  return detail::get<float>(enf_spread_radius, &spread, distance);
}

/// The chance that one pellet hits a still, round target.
inline Result<float> hit_chance(const EnfSpread &spread, float distance, float target_radius) {
  return detail::get<float>(enf_spread_hit_chance, &spread, distance, target_radius);
}

/// The directions of one shot's pellets. Count `shot` up.
inline Result<> draw(const EnfSpread &spread, EnfVec3 muzzle, EnfVec3 aim_point, uint64_t seed,
                     uint64_t shot, EnfVec3 *directions, size_t count = 1) {
  return {enf_spread_draw(&spread, muzzle, aim_point, seed, shot, directions, count)};
}

/// The last two seconds of one target's movement.
class History : public Owner<EnfHistory, enf_history_free> {
 public:
  using Owner::Owner;
  static Result<History> create() {
    return detail::make<History>(enf_history_new_checked, ENF_ABI);
  }
  Result<> record(double time, EnfVec3 at) { return {enf_history_record(get(), time, at)}; }
  Result<> record_with_velocity(double time, EnfVec3 at, EnfVec3 velocity) {
    return {enf_history_record_with_velocity(get(), time, at, velocity)};
  }
  Result<> record_teleport(double time, EnfVec3 at) {
    return {enf_history_record_teleport(get(), time, at)};
  }
  Result<> shift(EnfVec3 offset) { return {enf_history_shift(get(), offset)}; }
  Result<> clear() { return {enf_history_clear(get())}; }
  Result<EnfVec3> aim_point(const EnfAim &aim, double now, EnfVec3 muzzle) const {
    return detail::get<EnfVec3>(enf_history_aim_point, get(), &aim, now, muzzle);
  }
};

/// An archetype's rhythm, settling aim and near misses. Enemies of a kind can share one.
class Gun : public Owner<EnfGun, enf_gun_free> {
 public:
  using Owner::Owner;
  static Result<Gun> create(const Tables &tables, ArchetypeKey archetype,
                            WeaponKey weapon = ENF_NONE,
                            DifficultyKey difficulty = ENF_NONE, float units_per_metre = 1) {
    return detail::make<Gun>(enf_gun_from_row, tables.get(), archetype.value, weapon.value,
                             difficulty.value,
                             units_per_metre);
  }
  static Result<Gun> create(const Tables &tables, const EnfGunSetup &setup,
                            const std::vector<uint32_t> &modifiers = {}) {
    return detail::make<Gun>(enf_gun_new, tables.get(), &setup, modifiers.data(), modifiers.size());
  }
  Result<EnfSpread> spread() const { return detail::fill<EnfSpread>(enf_gun_spread, get()); }
  Result<EnfAim> aim() const { return detail::fill<EnfAim>(enf_gun_aim, get()); }
  Result<EnfBurst> draw_burst(bool on_screen, uint64_t seed, uint64_t burst) const {
    return detail::fill<EnfBurst>(enf_gun_draw_burst, get(), on_screen, seed, burst);
  }
  Result<uint32_t> warning_shots() const {
    return detail::get<uint32_t>(enf_gun_warning_shots, get());
  }
  Result<float> widening(float distance, double since_recognition) const {
    return detail::get<float>(enf_gun_widening, get(), distance, since_recognition);
  }
  Result<> draw_near_miss(const History &history, const EnfBody &body, double now, EnfVec3 muzzle,
                          uint64_t seed, uint64_t shot, EnfVec3 *directions,
                          size_t count = 1) const {
    return {enf_gun_draw_near_miss(get(), history.get(), &body, now, muzzle, seed, shot, directions,
                                   count)};
  }
};

/// Limits how many enemies attack at once.
class Pool : public Owner<EnfPool, enf_pool_free> {
 public:
  using Owner::Owner;
  static Result<Pool> create(const EnfRules &rules) {
    return detail::make<Pool>(enf_pool_new_checked, ENF_ABI, &rules);
  }
  Result<> set_rules(const EnfRules &rules) { return {enf_pool_set_rules(get(), &rules)}; }
  Result<EnfMember> join() { return detail::get<EnfMember>(enf_pool_join, get()); }
  Result<> leave(EnfMember member) { return {enf_pool_leave(get(), member)}; }
  Result<EnfAnswer> request(EnfMember member, const EnfRequest &request) {
    return detail::get<EnfAnswer>(enf_pool_request, get(), member, &request);
  }
  Result<> release(EnfMember member) { return {enf_pool_release(get(), member)}; }
  Result<> set_sight(EnfMember member, bool in_sight) {
    return {enf_pool_set_sight(get(), member, in_sight)};
  }
  Result<float> score(EnfMember member) const {
    return detail::get<float>(enf_pool_score, get(), member);
  }
  Result<uint32_t> held() const { return detail::get<uint32_t>(enf_pool_held, get()); }
  Result<> step(double seconds) { return {enf_pool_step(get(), seconds)}; }
};

/// Runs a fight: observations in, timed events out.
class Director : public Owner<EnfDirector, enf_director_free> {
 public:
  using Owner::Owner;
  static Result<Director> create(const Tables &tables, const EnfSettings &settings) {
    return detail::make<Director>(enf_director_new, tables.get(), &settings);
  }
  static Result<Director> restore(const Tables &tables, const void *data, size_t length) {
    return detail::make<Director>(enf_director_restore, tables.get(),
                                  static_cast<const uint8_t *>(data), length);
  }
  Result<Director> clone() const { return detail::make<Director>(enf_director_clone, get()); }
  Result<std::vector<uint8_t>> save() const {
    return detail::list<uint8_t>(enf_director_save, get());
  }
  Result<> set_tables(const Tables &tables) {
    return {enf_director_set_tables(get(), tables.get())};
  }
  Result<> set_difficulty(DifficultyKey difficulty) {
    return {enf_director_set_difficulty(get(), difficulty.value)};
  }
  Result<EnfSettings> settings() const {
    return detail::fill<EnfSettings>(enf_director_settings, get());
  }
  Result<double> now() const { return detail::get<double>(enf_director_now, get()); }
  Result<> shift_world(EnfVec3 offset) { return {enf_director_shift_world(get(), offset)}; }

  Result<> start_recording() { return {enf_director_start_recording(get())}; }
  /// The answer is its `value`.
  Result<bool> is_recording() const {
    auto [code, records] = detail::get<uint32_t>(enf_director_is_recording, get());
    return {code, records != 0};
  }
  Result<std::vector<uint8_t>> take_recording() {
    return detail::list<uint8_t>(enf_director_take_recording, get());
  }
  Result<std::vector<uint8_t>> stop_recording() {
    return detail::list<uint8_t>(enf_director_stop_recording, get());
  }

  Result<EnfTarget> add_target(EnfVec3 position) {
    return detail::get<EnfTarget>(enf_director_add_target, get(), position);
  }
  Result<> move_target(EnfTarget target, EnfVec3 position) {
    return {enf_director_move_target(get(), target, position)};
  }
  Result<> set_target_velocity(EnfTarget target, EnfVec3 velocity) {
    return {enf_director_set_target_velocity(get(), target, velocity)};
  }
  Result<> clear_target_velocity(EnfTarget target) {
    return {enf_director_clear_target_velocity(get(), target)};
  }
  Result<> set_target_body(EnfTarget target, const EnfBody &body) {
    return {enf_director_set_target_body(get(), target, &body)};
  }
  Result<> report_damage(EnfTarget target, float damage) {
    return {enf_director_report_damage(get(), target, damage)};
  }
  Result<> teleport_target(EnfTarget target, EnfVec3 position) {
    return {enf_director_teleport_target(get(), target, position)};
  }
  Result<> remove_target(EnfTarget target) { return {enf_director_remove_target(get(), target)}; }

  Result<EnfEnemy> spawn(ArchetypeKey archetype, WeaponKey weapon = ENF_NONE) {
    return detail::get<EnfEnemy>(enf_director_spawn, get(), archetype.value, weapon.value, nullptr);
  }
  Result<EnfEnemy> spawn(ArchetypeKey archetype, const EnfWeapon &custom) {
    return detail::get<EnfEnemy>(enf_director_spawn, get(), archetype.value, ENF_NONE, &custom);
  }
  Result<> set_user_data(EnfEnemy enemy, uint64_t user_data) {
    return {enf_director_set_user_data(get(), enemy, user_data)};
  }
  Result<> despawn(EnfEnemy enemy) { return {enf_director_despawn(get(), enemy)}; }
  Result<> set_archetype(EnfEnemy enemy, ArchetypeKey archetype) {
    return {enf_director_set_archetype(get(), enemy, archetype.value)};
  }
  Result<> set_weapon(EnfEnemy enemy, WeaponKey weapon) {
    return {enf_director_set_weapon(get(), enemy, weapon.value, nullptr)};
  }
  Result<> set_weapon(EnfEnemy enemy, const EnfWeapon &custom) {
    return {enf_director_set_weapon(get(), enemy, ENF_NONE, &custom)};
  }
  Result<std::vector<EnfEnemy>> enemies() const {
    return detail::list<EnfEnemy>(enf_director_enemies, get());
  }
  Result<EnfStatus> status(EnfEnemy enemy) const {
    return detail::fill<EnfStatus>(enf_director_status, get(), enemy);
  }
  Result<std::vector<EnfEnemy>> holders(EnfEnemy enemy) const {
    return detail::list<EnfEnemy>(enf_director_holders, get(), enemy);
  }
  /// Empty until the enemy has seen its target.
  Result<std::optional<EnfVec3>> aim_point(EnfEnemy enemy) const {
    EnfVec3 point{};
    auto [code, aims] = detail::get<uint32_t>(enf_director_aim_point, get(), enemy, &point);
    return {code, aims ? std::make_optional(point) : std::nullopt};
  }

  Result<> add_modifier(EnfEnemy enemy, ModifierKey modifier) {
    return {enf_director_add_modifier(get(), enemy, modifier.value)};
  }
  Result<> remove_modifier(EnfEnemy enemy, ModifierKey modifier) {
    return {enf_director_remove_modifier(get(), enemy, modifier.value)};
  }
  /// The answer is its `value`.
  Result<bool> has_modifier(EnfEnemy enemy, ModifierKey modifier) const {
    auto [code, has] = detail::get<uint32_t>(enf_director_has_modifier, get(), enemy,
                                             modifier.value);
    return {code, has != 0};
  }
  Result<std::vector<uint32_t>> modifiers(EnfEnemy enemy) const {
    return detail::list<uint32_t>(enf_director_modifiers, get(), enemy);
  }
  Result<EnfValue> scaled_value(EnfEnemy enemy, FieldKey field) const {
    return detail::fill<EnfValue>(enf_director_scaled_value, get(), enemy, field.value);
  }

  Result<> order_burst(EnfEnemy enemy) { return {enf_director_order_burst(get(), enemy)}; }
  Result<> order_attack(EnfEnemy enemy, AttackKey attack) {
    return {enf_director_order_attack(get(), enemy, attack.value)};
  }
  /// Its `value` says whether there is a windup.
  Result<bool> prolong_windup(EnfEnemy enemy, double seconds) {
    auto [code, has] = detail::get<uint32_t>(enf_director_prolong_windup, get(), enemy, seconds);
    return {code, has != 0};
  }
  Result<> reload(EnfEnemy enemy) { return {enf_director_reload(get(), enemy)}; }
  Result<> refill(EnfEnemy enemy) { return {enf_director_refill(get(), enemy)}; }

  Result<> observe(const EnfObservation *observations, size_t count = 1) {
    return {enf_director_observe(get(), observations, count)};
  }
  Result<std::vector<uint32_t>> stale_observations() const {
    return detail::list<uint32_t>(enf_director_stale_observations, get());
  }
  /// Lets the time just gone pass, and replaces `events` with its own. Give the present positions
  /// after it, and keep the vector from frame to frame.
  Result<> step(double seconds, std::vector<EnfEvent> &events) {
    auto [code, count] = detail::get<size_t>(enf_director_step, get(), seconds);
    events.resize(count);
    if (count == 0) return {code};
    events[0].size = sizeof(EnfEvent);
    code = enf_director_events(get(), 0, events.data(), events.size(), &count);
    events.resize(count);
    return {code};
  }
};

}  // namespace enfilade

#endif
