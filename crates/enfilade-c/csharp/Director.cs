// The whole fight.
using System;

// A null array stands for no custom weapon, and C# 7.3 cannot mark it as nullable.
#pragma warning disable CS8625

namespace Enfilade
{
    /// <summary>Runs a fight: observations in, timed events out.</summary>
    public sealed class Director : NativeObject
    {
        FightEvent[] events = new FightEvent[64];

        Director(IntPtr made) : base(made) { }

        /// <summary>A fight with nobody in it yet.</summary>
        public Director(Tables tables, Settings settings)
            : base(Native.enf_director_new(tables, settings.Sized, out var it).Then(it)) { }

        /// <summary>Takes up a saved fight. Its enemies and targets keep their ids.</summary>
        public static Director Restore(Tables tables, byte[] save) => new Director(
            Native.enf_director_restore(tables, save, Marshalling.Length(save), out var it).Then(it));

        /// <summary>Copies the fight, for rollback.</summary>
        public Director Clone() =>
            new Director(Native.enf_director_clone(this, out var it).Then(it));

        /// <summary>Saves the fight.</summary>
        public byte[] Save() => Marshalling.List((byte[] items, UIntPtr room, out UIntPtr length) =>
            Native.enf_director_save(this, items, room, out length));

        /// <summary>
        /// Starts to record the fight as it now is, and every call that changes it. What has not
        /// been taken of an earlier recording is dropped.
        /// </summary>
        public void StartRecording() => Native.enf_director_start_recording(this).Check();

        /// <summary>Whether it is recording.</summary>
        public bool IsRecording => Native.enf_director_is_recording(this, out var it).Then(it) != 0;

        /// <summary>What has been recorded and not yet taken, to append to an .enr file.</summary>
        public byte[] TakeRecording() => Marshalling.List((byte[] items, UIntPtr room, out UIntPtr length) =>
            Native.enf_director_take_recording(this, items, room, out length));

        /// <summary>Ends the recording, and gives all of it that has not been taken.</summary>
        public byte[] StopRecording() => Marshalling.List((byte[] items, UIntPtr room, out UIntPtr length) =>
            Native.enf_director_stop_recording(this, items, room, out length));

        /// <summary>Swaps in new tables. If a row in use is gone, nothing changes.</summary>
        public void SetTables(Tables tables) =>
            Native.enf_director_set_tables(this, tables).Check();

        /// <summary>Changes the difficulty to a row or <c>Tables.None</c>.</summary>
        public void SetDifficulty(Key<KeyOf.Difficulty> difficulty) =>
            Native.enf_director_set_difficulty(this, difficulty.Value).Check();

        /// <summary>The settings, with the difficulty that is now in use.</summary>
        public Settings GetSettings()
        {
            var it = new Settings { size = Size<Settings>.Bytes };
            Native.enf_director_settings(this, ref it).Check();
            return it;
        }

        /// <summary>The seconds from the start to the end of the last step.</summary>
        public double Now => Native.enf_director_now(this, out var it).Then(it);

        /// <summary>Adds an offset to every position that it remembers, when the world's origin moves.</summary>
        public void ShiftWorld(Vec3 offset) => Native.enf_director_shift_world(this, offset).Check();

        /// <summary>Adds something to attack.</summary>
        public TargetId AddTarget(Vec3 position) =>
            Native.enf_director_add_target(this, position, out var it).Then(it);

        /// <summary>Says where a target is. Call it after stepping, and before observing.</summary>
        public void MoveTarget(TargetId target, Vec3 position) =>
            Native.enf_director_move_target(this, target, position).Check();

        /// <summary>Gives the velocity to lead a target by, until it is replaced or cleared.</summary>
        public void SetTargetVelocity(TargetId target, Vec3 velocity) =>
            Native.enf_director_set_target_velocity(this, target, velocity).Check();

        /// <summary>Has a target's velocity worked out from its positions, as at first.</summary>
        public void ClearTargetVelocity(TargetId target) =>
            Native.enf_director_clear_target_velocity(this, target).Check();

        /// <summary>Gives a target's shape. At first it is a sphere of radius 1 m.</summary>
        public void SetTargetBody(TargetId target, Body body) =>
            Native.enf_director_set_target_body(this, target, body.Sized).Check();

        /// <summary>Says that a target has just been hurt, for pools that show mercy.</summary>
        public void ReportDamage(TargetId target, float damage) =>
            Native.enf_director_report_damage(this, target, damage).Check();

        /// <summary>Moves a target in one jump, so that nobody aims at the way between.</summary>
        public void TeleportTarget(TargetId target, Vec3 position) =>
            Native.enf_director_teleport_target(this, target, position).Check();

        /// <summary>Removes a target.</summary>
        public void RemoveTarget(TargetId target) =>
            Native.enf_director_remove_target(this, target).Check();

        /// <summary>Adds an enemy, with its own weapon or a row of Weapons.</summary>
        public EnemyId Spawn(Key<KeyOf.Archetype> archetype, Key<KeyOf.Weapon>? weapon = null) =>
            Native.enf_director_spawn(this, archetype.Value, weapon.OrNone(), null, out var it).Then(it);

        /// <summary>Adds an enemy with a weapon of the game's own.</summary>
        public EnemyId Spawn(Key<KeyOf.Archetype> archetype, Weapon custom) => Native
            .enf_director_spawn(this, archetype.Value, Tables.None, new[] { custom.Sized }, out var it)
            .Then(it);

        /// <summary>Gives an enemy a number of the game's own, which its events and status give back.</summary>
        public void SetUserData(EnemyId enemy, ulong userData) =>
            Native.enf_director_set_user_data(this, enemy, userData).Check();

        /// <summary>Removes an enemy.</summary>
        public void Despawn(EnemyId enemy) => Native.enf_director_despawn(this, enemy).Check();

        /// <summary>Changes an enemy's archetype.</summary>
        public void SetArchetype(EnemyId enemy, Key<KeyOf.Archetype> archetype) =>
            Native.enf_director_set_archetype(this, enemy, archetype.Value).Check();

        /// <summary>Hands an enemy a row of Weapons, or its own with <c>Tables.None</c>.</summary>
        public void SetWeapon(EnemyId enemy, Key<KeyOf.Weapon> weapon) =>
            Native.enf_director_set_weapon(this, enemy, weapon.Value, null).Check();

        /// <summary>Hands an enemy a weapon of the game's own.</summary>
        public void SetWeapon(EnemyId enemy, Weapon custom) =>
            Native.enf_director_set_weapon(this, enemy, Tables.None, new[] { custom.Sized }).Check();

        /// <summary>Every enemy, in a new array.</summary>
        public EnemyId[] GetEnemies() => Marshalling.List((EnemyId[] items, UIntPtr room, out UIntPtr length) =>
            Native.enf_director_enemies(this, items, room, out length));

        /// <summary>Gives an enemy a modifier, for its duration or until it is removed.</summary>
        public void AddModifier(EnemyId enemy, Key<KeyOf.Modifier> modifier) =>
            Native.enf_director_add_modifier(this, enemy, modifier.Value).Check();

        /// <summary>Takes away a modifier that was added. An archetype's own always stay.</summary>
        public void RemoveModifier(EnemyId enemy, Key<KeyOf.Modifier> modifier) =>
            Native.enf_director_remove_modifier(this, enemy, modifier.Value).Check();

        /// <summary>Whether an enemy has a modifier, as its archetype's own or added.</summary>
        public bool HasModifier(EnemyId enemy, Key<KeyOf.Modifier> modifier) =>
            Native.enf_director_has_modifier(this, enemy, modifier.Value, out var it).Then(it) != 0;

        /// <summary>The keys of an enemy's modifiers, in a new array.</summary>
        public uint[] GetModifiers(EnemyId enemy) => Marshalling.List((uint[] items, UIntPtr room, out UIntPtr length) =>
            Native.enf_director_modifiers(this, enemy, items, room, out length));

        /// <summary>One of the team's own numeric fields, as an enemy's difficulty and modifiers scale it.</summary>
        public Value GetScaledValue(EnemyId enemy, Key<KeyOf.Field> field)
        {
            var it = new RawValue { size = Size<RawValue>.Bytes };
            Native.enf_director_scaled_value(this, enemy, field.Value, ref it).Check();
            return new Value(it, this);
        }

        /// <summary>An enemy's score, and why it is not firing.</summary>
        public Status GetStatus(EnemyId enemy)
        {
            var it = new Status { size = Size<Status>.Bytes };
            Native.enf_director_status(this, enemy, ref it).Check();
            return it;
        }

        /// <summary>Who holds the tickets that an enemy's status is about, in a new array.</summary>
        public EnemyId[] GetHolders(EnemyId enemy) => Marshalling.List((EnemyId[] items, UIntPtr room, out UIntPtr length) =>
            Native.enf_director_holders(this, enemy, items, room, out length));

        /// <summary>Where an enemy aims; null until it has seen its target.</summary>
        public Vec3? GetAimPoint(EnemyId enemy) =>
            Native.enf_director_aim_point(this, enemy, out var point, out var aims).Then(aims) != 0
                ? point : (Vec3?)null;

        /// <summary>Has an enemy fire one burst, with no ticket, recognition or pause.</summary>
        public void OrderBurst(EnemyId enemy) => Native.enf_director_order_burst(this, enemy).Check();

        /// <summary>As <c>OrderBurst</c>, for one of its own attacks.</summary>
        public void OrderAttack(EnemyId enemy, Key<KeyOf.Attack> attack) =>
            Native.enf_director_order_attack(this, enemy, attack.Value).Check();

        /// <summary>
        /// Keeps a windup going for at least this long from now, and says whether there is one. Each
        /// call replaces the last: give infinity when an animation starts, and 0 when it is ready.
        /// </summary>
        public bool ProlongWindup(EnemyId enemy, double seconds) =>
            Native.enf_director_prolong_windup(this, enemy, seconds, out var it).Then(it) != 0;

        /// <summary>Has an enemy reload now, unless its magazine is full.</summary>
        public void Reload(EnemyId enemy) => Native.enf_director_reload(this, enemy).Check();

        /// <summary>Fills all of an enemy's magazines at once.</summary>
        public void Refill(EnemyId enemy) => Native.enf_director_refill(this, enemy).Check();

        /// <summary>Reports what one enemy sees. False if it or its target is stale.</summary>
        public bool Observe(Observation observation) => Observe(ref observation, (UIntPtr)1);

        /// <summary>
        /// Reports the first <c>count</c>. False if an enemy or a target is stale; the rest are
        /// still taken.
        /// </summary>
        public bool Observe(Observation[] observations, int count)
        {
            var length = Marshalling.Length(observations, count);
            return count == 0 || Observe(ref observations[0], length);
        }

        /// <summary>The positions of the stale ones in the latest <c>Observe</c>, in a new array.</summary>
        public uint[] GetStaleObservations() => Marshalling.List((uint[] items, UIntPtr room, out UIntPtr length) =>
            Native.enf_director_stale_observations(this, items, room, out length));

        bool Observe(ref Observation first, UIntPtr count)
        {
            first.size = Size<Observation>.Bytes;
            var code = Native.enf_director_observe(this, ref first, count);
            return code != ErrorCode.Stale && code.Then(true);
        }

        /// <summary>
        /// Lets the time just gone pass, and gives its events in order of time. The next step
        /// overwrites them. Give the present positions after it.
        /// </summary>
        public ArraySegment<FightEvent> Step(double seconds)
        {
            Native.enf_director_step(this, seconds, out var count).Check();
            if ((int)count > events.Length) events = new FightEvent[2 * (int)count];
            events[0].size = Size<FightEvent>.Bytes;
            Native.enf_director_events(this, UIntPtr.Zero, ref events[0], count, out count).Check();
            return new ArraySegment<FightEvent>(events, 0, (int)count);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_director_free(handle) == ErrorCode.Ok;
    }
}
