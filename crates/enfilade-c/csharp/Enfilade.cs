// Enfilade's runtime for .NET Standard 2.1, over the enfilade_c library. It is one file, so that it
// can be dropped into a project. enfilade.h documents each call in full.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Enfilade
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorCode : uint
    {
        /// <summary>The call succeeded.</summary>
        Ok = 0,
        /// <summary>A pointer or an object is null.</summary>
        Null = 1,
        /// <summary>The object was freed, or the enemy, target or member is gone.</summary>
        Stale = 2,
        /// <summary>A struct's <c>Size</c> is wrong.</summary>
        Size = 3,
        /// <summary>A value is out of range, or a text is not UTF-8.</summary>
        Invalid = 4,
        /// <summary>There is no such row, field, item, task, weapon or recorded position.</summary>
        NotFound = 5,
        /// <summary>The tables or the save are damaged, of another kind, or too new.</summary>
        BadFile = 6,
        /// <summary>The buffer is too small. The length that it needs was written.</summary>
        TooSmall = 7,
        /// <summary>No handles are left.</summary>
        Exhausted = 8,
        /// <summary>A bug in Enfilade. The object that it struck can only be freed.</summary>
        Internal = 9,
    }

    /// <summary>One of the baked tables.</summary>
    public enum Table : uint
    {
        /// <summary>The kinds of enemy.</summary>
        Archetypes = 0,
        /// <summary>The guns.</summary>
        Weapons = 1,
        /// <summary>The ticket pools.</summary>
        Tickets = 2,
        /// <summary>The attacks that are not gunfire.</summary>
        Attacks = 3,
        /// <summary>The difficulties.</summary>
        Difficulties = 4,
    }

    /// <summary>What a value holds.</summary>
    public enum ValueKind : uint
    {
        /// <summary>No reference, or an absent number: a hitscan weapon's speed, say.</summary>
        Nothing = 0,
        /// <summary><c>Number</c>, in its field's unit.</summary>
        Number = 1,
        /// <summary><c>Integer</c>, which is in <c>Number</c> too.</summary>
        Integer = 2,
        /// <summary><c>Integer</c> is 1 for yes and 0 for no.</summary>
        Flag = 3,
        /// <summary><c>Text</c>: a text, a choice, or the name of a row.</summary>
        Text = 4,
        /// <summary>A list of <c>Integer</c> items, which <c>Tables.GetItem</c> gives.</summary>
        List = 5,
    }

    /// <summary>What a request hears. All from Outscored up are denials.</summary>
    public enum Answer : uint
    {
        /// <summary>Ask again next frame: a rescoring or the stagger is still to come.</summary>
        Waiting = 0,
        /// <summary>Fire now, and release when the burst ends.</summary>
        Granted = 1,
        /// <summary>Others hold the tickets, or scored higher.</summary>
        Outscored = 2,
        /// <summary>Used tickets are resting.</summary>
        CoolingDown = 3,
        /// <summary>It costs more than the whole pool.</summary>
        TooCostly = 4,
        /// <summary>The pool has no tickets.</summary>
        SwitchedOff = 5,
        /// <summary>It was not released within <c>MaxHoldTime</c>, and so was taken back.</summary>
        Expired = 6,
    }

    /// <summary>What an event is. Each kind names the fields that it sets.</summary>
    public enum EventKind : uint
    {
        /// <summary>
        /// It has <c>Tickets</c> of the pool <c>Row</c>, after a wait of <c>Duration</c>.
        /// </summary>
        TicketGranted = 0,
        /// <summary>Its ticket of the pool <c>Row</c> is back.</summary>
        TicketReleased = 1,
        /// <summary>
        /// It fires one pellet: <c>Origin</c>, <c>Aim</c>, <c>Direction</c>, <c>Speed</c>,
        /// <c>Damage</c>, <c>Bullet</c> and <c>Pellet</c>.
        /// </summary>
        Shot = 2,
        /// <summary>Its magazine is empty, and will be full after <c>Duration</c>.</summary>
        ReloadStarted = 3,
        /// <summary>It starts the windup of the attack <c>Row</c>.</summary>
        AttackStarted = 4,
        /// <summary>The attack <c>Row</c> lands, for <c>Damage</c>.</summary>
        AttackLanded = 5,
        /// <summary>
        /// The attack <c>Row</c> is over. If it was interrupted, it may not have landed.
        /// </summary>
        AttackEnded = 6,
        /// <summary>It was denied a ticket, and should do <c>Task</c> meanwhile.</summary>
        Fallback = 7,
        /// <summary>It should move as <c>Advice</c> says from now on.</summary>
        Advice = 8,
    }

    /// <summary>How an enemy should move.</summary>
    public enum Advice : uint
    {
        /// <summary>It is within its distances, or has no target.</summary>
        Hold = 0,
        /// <summary>It is too far from its target.</summary>
        Advance = 1,
        /// <summary>It is too near its target.</summary>
        Retreat = 2,
    }

    /// <summary>Why an enemy is not firing.</summary>
    public enum Reason : uint
    {
        /// <summary>It is in a burst.</summary>
        None = 0,
        /// <summary>The game has given it no target.</summary>
        NoTarget = 1,
        /// <summary>Its muzzle's position is not finite.</summary>
        BadPosition = 2,
        /// <summary>The game has marked it busy.</summary>
        Busy = 3,
        /// <summary>It cannot see its target.</summary>
        NoSight = 4,
        /// <summary>It has not yet seen its target for long enough.</summary>
        Recognising = 5,
        /// <summary>Its target is too far away.</summary>
        TooFar = 6,
        /// <summary>Its target is too near.</summary>
        TooNear = 7,
        /// <summary>It has a ticket for an attack that is not gunfire.</summary>
        Attacking = 8,
        /// <summary>It is reloading.</summary>
        Reloading = 9,
        /// <summary>It is between bursts, or its attack is cooling down.</summary>
        Resting = 10,
        /// <summary>It has asked for a ticket, and no rescoring has come yet.</summary>
        Waiting = 11,
        /// <summary>It was denied a ticket, and its request stands.</summary>
        Denied = 12,
        /// <summary>
        /// It has a ticket, and waits so as not to open fire together with another.
        /// </summary>
        Staggered = 13,
    }

    /// <summary>An enemy of one director. Its low 32 bits suit as an array index.</summary>
    public enum EnemyId : ulong
    {
        /// <summary>Nobody.</summary>
        None = 0,
    }

    /// <summary>A target of one director. Its low 32 bits suit as an array index.</summary>
    public enum TargetId : ulong
    {
        /// <summary>Nobody.</summary>
        None = 0,
    }

    /// <summary>A member of one ticket pool. Its low 32 bits suit as an array index.</summary>
    public enum MemberId : ulong
    {
        /// <summary>Nobody.</summary>
        None = 0,
    }

    /// <summary>A point or a direction, in the game's own axes and units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        /// <summary>One of its axes.</summary>
        public float X, Y, Z;

        /// <summary>A vector from its axes.</summary>
        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    /// <summary>
    /// How widely an enemy scatters its shots. A value that is negative or not a number counts as
    /// 0.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Spread
    {
        internal uint size;
        /// <summary>The weapon's spread: half the cone's width, in degrees.</summary>
        public float Degrees;
        /// <summary>The degrees that recoil adds just now.</summary>
        public float Recoil;
        /// <summary>From 0 to 1.</summary>
        public float Accuracy;
        /// <summary>A radius that is added at any distance, in the game's units.</summary>
        public float MaxBulletSpread;
        /// <summary>Scales the cone: the game's say, for moving or aiming down sights.</summary>
        public float SpreadScale;
        /// <summary>Scales the whole radius, as a difficulty does.</summary>
        public float BulletSpreadScale;

        /// <summary>A cone of this half-angle, widened by an accuracy from 0 to 1.</summary>
        public Spread(float degrees, float accuracy) : this()
        {
            Degrees = degrees;
            Accuracy = accuracy;
            SpreadScale = BulletSpreadScale = 1;
        }

        /// <summary>The radius of the disc that shots land in, at a distance.</summary>
        public float Radius(float distance) =>
            Native.enf_spread_radius(Sized, distance, out var it).Then(it);

        /// <summary>The chance that one pellet hits a still, round target.</summary>
        public float HitChance(float distance, float targetRadius) =>
            Native.enf_spread_hit_chance(Sized, distance, targetRadius, out var it).Then(it);

        /// <summary>
        /// Draws the directions of one shot's <c>Count</c> pellets. Count <c>Shot</c> up.
        /// </summary>
        public void Draw(Vec3 muzzle, Vec3 aimPoint, ulong seed, ulong shot, Vec3[] into, int count)
        {
            var length = Native.Length(into, count);
            if (count == 0) return;
            Native.enf_spread_draw(Sized, muzzle, aimPoint, seed, shot, ref into[0], length).Check();
        }

        internal Spread Sized { get { var it = this; it.size = Size<Spread>.Bytes; return it; } }
    }

    /// <summary>How an enemy tracks its target.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Aim
    {
        internal uint size;
        /// <summary>It aims where the target was this long ago.</summary>
        public float Lag;
        /// <summary>
        /// How far it aims ahead: 1 makes up for all its lag and the bullet's flight.
        /// </summary>
        public float Lead;
        /// <summary>The bullet's speed in the game's units, or 0 for hitscan.</summary>
        public float Speed;

        internal Aim Sized { get { var it = this; it.size = Size<Aim>.Bytes; return it; } }
    }

    /// <summary>A row of the Tickets table.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Rules
    {
        internal uint size;
        /// <summary>How many tickets there are. 0 switches the pool off.</summary>
        public uint Tickets;
        uint perTarget;
        /// <summary>How often free tickets go to the best scores.</summary>
        public float RescoreInterval;
        /// <summary>The least time between the first shots of two holders.</summary>
        public float Stagger;
        /// <summary>How long a used ticket rests.</summary>
        public float Cooldown;
        /// <summary>A ticket that is not released comes back after this.</summary>
        public float MaxHoldTime;
        /// <summary>How much nearer enemies are preferred, per metre.</summary>
        public float DistanceWeight;
        /// <summary>How much waiting raises the score, per second.</summary>
        public float WaitWeight;
        /// <summary>How much enemies on screen are preferred.</summary>
        public float OnScreenWeight;

        /// <summary>Whether each target has this many tickets.</summary>
        public bool PerTarget { get => perTarget != 0; set => perTarget = (byte)(value ? 1 : 0); }

        /// <summary>The default rules, with this many tickets.</summary>
        public Rules(uint tickets)
        {
            var rules = new Rules { size = Size<Rules>.Bytes };
            Native.enf_rules_default(tickets, ref rules).Check();
            this = rules;
        }

        internal Rules Sized { get { var it = this; it.size = Size<Rules>.Bytes; return it; } }
    }

    /// <summary>What an enemy says of itself when it asks for a ticket.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Request
    {
        internal uint size;
        /// <summary>Metres to its target, whatever the game's unit.</summary>
        public float Distance;
        uint onScreen;
        /// <summary>Its archetype's <c>TicketPriority</c>.</summary>
        public float Priority;
        /// <summary>Its archetype's <c>TicketCost</c>.</summary>
        public uint Cost;
        /// <summary>The game's number for its target, such as a player's index.</summary>
        public uint Target;

        /// <summary>Whether it is on its target's screen.</summary>
        public bool OnScreen { get => onScreen != 0; set => onScreen = (byte)(value ? 1 : 0); }

        /// <summary>A request for one ticket against target 0, at priority 1.</summary>
        public Request(float distance, bool onScreen) : this()
        {
            Distance = distance;
            OnScreen = onScreen;
            Priority = 1;
            Cost = 1;
        }

        internal Request Sized { get { var it = this; it.size = Size<Request>.Bytes; return it; } }
    }

    /// <summary>How a fight starts.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Settings
    {
        internal uint size;
        /// <summary>A row of the Difficulties table, or <c>Tables.None</c>.</summary>
        public uint Difficulty;
        /// <summary>The same seed and inputs give the same events, bit for bit.</summary>
        public ulong Seed;
        /// <summary>How many of the game's units of length make a metre: 100 for Unreal.</summary>
        public double UnitsPerMetre;

        /// <summary>A fight with this seed, in metres, with no difficulty.</summary>
        public Settings(ulong seed) : this()
        {
            Seed = seed;
            Difficulty = Tables.None;
            UnitsPerMetre = 1;
        }

        internal Settings Sized { get { var it = this; it.size = Size<Settings>.Bytes; return it; } }
    }

    /// <summary>What one enemy sees. It holds until it is replaced.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Observation
    {
        internal uint size;
        byte seesTarget;
        byte onScreen;
        byte busy;
        internal byte reserved;
        /// <summary>Who sees it.</summary>
        public EnemyId Enemy;
        /// <summary>
        /// Whom it wants to attack, or 0. A switch gives back its ticket and restarts recognition.
        /// </summary>
        public TargetId Target;
        /// <summary>Where its shots start. It holds fire while this is not finite.</summary>
        public Vec3 Muzzle;
        /// <summary>Scales its cone of fire: 1 as a rule, and more while it runs, say.</summary>
        public float SpreadScale;

        /// <summary>Whether it has a line of sight to its target.</summary>
        public bool SeesTarget { get =>
            seesTarget != 0; set => seesTarget = (byte)(value ? 1 : 0); }

        /// <summary>Whether it is on its target's screen.</summary>
        public bool OnScreen { get => onScreen != 0; set => onScreen = (byte)(value ? 1 : 0); }

        /// <summary>Whether it is stunned, vaulting, or in a cutscene.</summary>
        public bool Busy { get => busy != 0; set => busy = (byte)(value ? 1 : 0); }

        /// <summary>An enemy that sees its target if it has one, off screen and not busy.</summary>
        public Observation(EnemyId enemy, Vec3 muzzle, TargetId target) : this()
        {
            Enemy = enemy;
            Muzzle = muzzle;
            Target = target;
            SeesTarget = target != TargetId.None;
            SpreadScale = 1;
        }
    }

    /// <summary>A weapon of the game's own, in the workbook's units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Weapon
    {
        internal uint size;
        /// <summary>Half the cone's width, in degrees.</summary>
        public float Spread;
        /// <summary>Metres a second, or 0 for hitscan.</summary>
        public float MuzzleVelocity;
        /// <summary>Shots a minute within a burst.</summary>
        public float FireRate;
        /// <summary>Shots between reloads.</summary>
        public uint MagazineSize;
        /// <summary>How long a reload takes.</summary>
        public float ReloadTime;
        /// <summary>Damage of each pellet.</summary>
        public float Damage;
        /// <summary>Pellets in each shot.</summary>
        public uint Pellets;
        /// <summary>The degrees that each shot adds to the next one's spread.</summary>
        public float RecoilPerShot;
        /// <summary>The most degrees that recoil can add.</summary>
        public float MaxRecoil;
        /// <summary>The degrees a second by which recoil fades between bursts.</summary>
        public float RecoilRecovery;

        /// <summary>A weapon with the required fields, and defaults for the rest.</summary>
        public Weapon(float spread, float muzzleVelocity, float fireRate, uint magazineSize,
            float reloadTime, float damage)
        {
            var defaults = new Weapon { size = Size<Weapon>.Bytes };
            Native.enf_weapon_default(ref defaults).Check();
            this = defaults;
            Spread = spread;
            MuzzleVelocity = muzzleVelocity;
            FireRate = fireRate;
            MagazineSize = magazineSize;
            ReloadTime = reloadTime;
            Damage = damage;
        }

        internal Weapon Sized { get { var it = this; it.size = Size<Weapon>.Bytes; return it; } }
    }

    /// <summary>
    /// Something that an enemy does. The fields that its kind does not set are 0, or
    /// <c>Tables.None</c>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct FightEvent
    {
        internal uint size;
        /// <summary>What it does.</summary>
        public EventKind Kind;
        /// <summary>
        /// When it fell due, from the start of the fight. It may be anywhere in the step.
        /// </summary>
        public double Time;
        /// <summary>Who does it.</summary>
        public EnemyId Enemy;
        /// <summary>That enemy's target, or 0.</summary>
        public TargetId Target;
        /// <summary>How long the wait was, or the reload will be.</summary>
        public double Duration;
        /// <summary>
        /// A row of the Tickets or Attacks table; <c>Tables.None</c> if new tables no longer have
        /// it.
        /// </summary>
        public uint Row;
        /// <summary>The fallback task: see <c>Tables.FindTask</c>.</summary>
        public uint Task;
        /// <summary>How it should move.</summary>
        public Advice Advice;
        /// <summary>How many tickets it took.</summary>
        public uint Tickets;
        /// <summary>The muzzle.</summary>
        public Vec3 Origin;
        /// <summary>The point aimed at, after lag and lead and before spread.</summary>
        public Vec3 Aim;
        /// <summary>The way that the pellet goes, of length 1.</summary>
        public Vec3 Direction;
        /// <summary>The pellet's speed in the game's units, or 0 for hitscan.</summary>
        public float Speed;
        /// <summary>The damage, under the difficulty.</summary>
        public float Damage;
        /// <summary>Which shot of its burst it is in, from 0.</summary>
        public uint Bullet;
        /// <summary>Which pellet of its shot it is, from 0.</summary>
        public uint Pellet;
        internal uint reserved;
    }

    /// <summary>An enemy at the end of the last step.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Status
    {
        internal uint size;
        /// <summary>Its row of the Archetypes table.</summary>
        public uint Archetype;
        /// <summary>How long its request has stood.</summary>
        public double Waited;
        /// <summary>Why it is not firing.</summary>
        public Reason Reason;
        /// <summary>With <c>Reason.Denied</c>, which denial; otherwise 0.</summary>
        public Answer Denial;
        /// <summary>Its score in its pool; 0 if it cannot fire.</summary>
        public float Score;
        /// <summary>The shots of its current burst so far.</summary>
        public uint BulletsFired;
        /// <summary>The shots that are left in its magazine; 0 while it reloads.</summary>
        public uint RoundsLeft;
        /// <summary>
        /// The row of the Tickets table whose ticket it holds, or <c>Tables.None</c>.
        /// </summary>
        public uint Ticket;
        /// <summary>How it should move.</summary>
        public Advice Advice;
        internal uint reserved;
    }

    /// <summary>The value of a cell, or an item of a list.</summary>
    public struct Value
    {
        /// <summary>Which of the fields below hold it.</summary>
        public ValueKind Kind;

        /// <summary>A number; or an item's weight or count.</summary>
        public float Number;

        /// <summary>A whole number, a flag, or the length of a list.</summary>
        public int Integer;

        /// <summary>A text, a choice, or a name. Reading one makes a string.</summary>
        public string Text;
    }

    /// <summary>A call was refused.</summary>
    public sealed class EnfiladeException : Exception
    {
        /// <summary>Why.</summary>
        public ErrorCode Code { get; }

        internal EnfiladeException(ErrorCode code, string message) : base(message) { Code = code; }
    }

    /// <summary>An object of the library. Dispose of it, or the finalizer will.</summary>
    public abstract class NativeObject : SafeHandle
    {
        internal NativeObject(IntPtr made) : base(IntPtr.Zero, true) { SetHandle(made); }

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    /// <summary>A loaded file. The numbers of its rows, fields and tasks belong to it.</summary>
    public sealed class Tables : NativeObject
    {
        /// <summary>No row, field or task.</summary>
        public const uint None = uint.MaxValue;

        Tables(IntPtr made) : base(made) { }

        /// <summary>Loads a baked file, and checks all of it.</summary>
        public static Tables Load(byte[] bytes) =>
            new Tables(Native.enf_tables_load(bytes, Native.Length(bytes), out var it).Then(it));

        /// <summary>How many rows a table has.</summary>
        public uint RowCount(Table table) =>
            Native.enf_tables_row_count(this, table, out var it).Then(it);

        /// <summary>The row with this name, in any spelling.</summary>
        public uint FindRow(Table table, string name) =>
            Native.enf_tables_find_row(this, table, Native.Utf8(name), out var it).Then(it);

        /// <summary>A row's name.</summary>
        public string RowName(Table table, uint row) =>
            Native.Text(Native.enf_tables_row_name(this, table, row, out var it).Then(it), this);

        /// <summary>How many fields a table has, the team's own included.</summary>
        public uint FieldCount(Table table) =>
            Native.enf_tables_field_count(this, table, out var it).Then(it);

        /// <summary>The field with this name, in any spelling. Look it up once.</summary>
        public uint FindField(Table table, string name) =>
            Native.enf_tables_find_field(this, table, Native.Utf8(name), out var it).Then(it);

        /// <summary>A field's name.</summary>
        public string FieldName(Table table, uint field) =>
            Native.Text(Native.enf_tables_field_name(this, table, field, out var it).Then(it), this);

        /// <summary>A row's value of a field.</summary>
        public Value GetValue(Table table, uint row, uint field)
        {
            var it = new RawValue { size = Size<RawValue>.Bytes };
            Native.enf_tables_value(this, table, row, field, ref it).Check();
            return it.Copy(this);
        }

        /// <summary>One item of a list: its name, and its weight or count.</summary>
        public Value GetItem(Table table, uint row, uint field, uint item)
        {
            var it = new RawValue { size = Size<RawValue>.Bytes };
            Native.enf_tables_item(this, table, row, field, item, ref it).Check();
            return it.Copy(this);
        }

        /// <summary>How many different fallback tasks there are.</summary>
        public uint TaskCount => Native.enf_tables_task_count(this, out var it).Then(it);

        /// <summary>The fallback task with this name, in any spelling.</summary>
        public uint FindTask(string name) =>
            Native.enf_tables_find_task(this, Native.Utf8(name), out var it).Then(it);

        /// <summary>A fallback task's name.</summary>
        public string TaskName(uint task) =>
            Native.Text(Native.enf_tables_task_name(this, task, out var it).Then(it), this);

        /// <summary>An archetype's spread, with its own weapon or another.</summary>
        public Spread GetSpread(uint archetype, uint weapon = None, uint difficulty = None,
            float unitsPerMetre = 1)
        {
            var it = new Spread { size = Size<Spread>.Bytes };
            Native.enf_spread_from_row(this, archetype, weapon, difficulty, unitsPerMetre, ref it).Check();
            return it;
        }

        /// <summary>An archetype's tracking, with its own weapon or another.</summary>
        public Aim GetAim(uint archetype, uint weapon = None, uint difficulty = None,
            float unitsPerMetre = 1)
        {
            var it = new Aim { size = Size<Aim>.Bytes };
            Native.enf_aim_from_row(this, archetype, weapon, difficulty, unitsPerMetre, ref it).Check();
            return it;
        }

        /// <summary>The rules of a row of the Tickets table.</summary>
        public Rules GetRules(uint row, uint difficulty = None)
        {
            var it = new Rules { size = Size<Rules>.Bytes };
            Native.enf_rules_from_row(this, row, difficulty, ref it).Check();
            return it;
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_tables_free(handle) == ErrorCode.Ok;
    }

    /// <summary>The last two seconds of one target's movement.</summary>
    public sealed class AimHistory : NativeObject
    {
        /// <summary>An empty history.</summary>
        public AimHistory() : base(Native.enf_history_new(out var it).Then(it)) { }

        /// <summary>Notes where the target is, once a frame.</summary>
        public void Record(double time, Vec3 position) =>
            Native.enf_history_record(this, time, position).Check();

        /// <summary>Forgets everything. Call it on a teleport.</summary>
        public void Clear() => Native.enf_history_clear(this).Check();

        /// <summary>Where to aim a shot that is fired now.</summary>
        public Vec3 AimPoint(Aim aim, double now, Vec3 muzzle) =>
            Native.enf_history_aim_point(this, aim.Sized, now, muzzle, out var it).Then(it);

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_history_free(handle) == ErrorCode.Ok;
    }

    /// <summary>Limits how many enemies attack at once.</summary>
    public sealed class TicketPool : NativeObject
    {
        /// <summary>A pool with no members.</summary>
        public TicketPool(Rules rules)
            : base(Native.enf_pool_new(rules.Sized, out var it).Then(it)) { }

        /// <summary>Changes the rules. Holders keep their tickets.</summary>
        public void SetRules(Rules rules) => Native.enf_pool_set_rules(this, rules.Sized).Check();

        /// <summary>Adds an enemy.</summary>
        public MemberId Join() => Native.enf_pool_join(this, out var it).Then(it);

        /// <summary>Removes an enemy, and takes back its ticket.</summary>
        public void Leave(MemberId member) => Native.enf_pool_leave(this, member).Check();

        /// <summary>Asks for a ticket. Call it each frame of the Fire task.</summary>
        public Answer Request(MemberId member, Request request) =>
            Native.enf_pool_request(this, member, request.Sized, out var it).Then(it);

        /// <summary>Gives back the ticket, or withdraws the request.</summary>
        public void Release(MemberId member) => Native.enf_pool_release(this, member).Check();

        /// <summary>Says whether an enemy sees its target. Losing sight releases.</summary>
        public void SetSight(MemberId member, bool inSight) =>
            Native.enf_pool_set_sight(this, member, inSight ? 1u : 0u).Check();

        /// <summary>An enemy's score: 0 unless it is asking.</summary>
        public float Score(MemberId member) =>
            Native.enf_pool_score(this, member, out var it).Then(it);

        /// <summary>How many tickets are out.</summary>
        public uint Held => Native.enf_pool_held(this, out var it).Then(it);

        /// <summary>Lets a frame pass.</summary>
        public void Step(double seconds) => Native.enf_pool_step(this, seconds).Check();

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_pool_free(handle) == ErrorCode.Ok;
    }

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
            Native.enf_director_restore(tables, save, Native.Length(save), out var it).Then(it));

        /// <summary>Copies the fight, for rollback.</summary>
        public Director Clone() =>
            new Director(Native.enf_director_clone(this, out var it).Then(it));

        /// <summary>Saves the fight.</summary>
        public byte[] Save()
        {
            for (var items = new byte[0]; ;)
            {
                var code = Native.enf_director_save(this, items, Native.Length(items), out var length);
                Array.Resize(ref items, (int)length);
                if (code != ErrorCode.TooSmall) return code.Then(items);
            }
        }

        /// <summary>Swaps in new tables. If a row in use is gone, nothing changes.</summary>
        public void SetTables(Tables tables) =>
            Native.enf_director_set_tables(this, tables).Check();

        /// <summary>Changes the difficulty to a row or <c>Tables.None</c>.</summary>
        public void SetDifficulty(uint row) =>
            Native.enf_director_set_difficulty(this, row).Check();

        /// <summary>The settings, with the difficulty that is now in use.</summary>
        public Settings GetSettings()
        {
            var it = new Settings { size = Size<Settings>.Bytes };
            Native.enf_director_settings(this, ref it).Check();
            return it;
        }

        /// <summary>The seconds from the start to the end of the last step.</summary>
        public double Now => Native.enf_director_now(this, out var it).Then(it);

        /// <summary>Adds something to attack.</summary>
        public TargetId AddTarget(Vec3 position) =>
            Native.enf_director_add_target(this, position, out var it).Then(it);

        /// <summary>Says where a target is. Call it before observing.</summary>
        public void MoveTarget(TargetId target, Vec3 position) =>
            Native.enf_director_move_target(this, target, position).Check();

        /// <summary>Moves a target and clears its history.</summary>
        public void TeleportTarget(TargetId target, Vec3 position) =>
            Native.enf_director_teleport_target(this, target, position).Check();

        /// <summary>Removes a target.</summary>
        public void RemoveTarget(TargetId target) =>
            Native.enf_director_remove_target(this, target).Check();

        /// <summary>Adds an enemy, with its own weapon or a row of Weapons.</summary>
        public EnemyId Spawn(uint archetype, uint weapon = Tables.None) =>
            Native.enf_director_spawn(this, archetype, weapon, null, out var it).Then(it);

        /// <summary>Adds an enemy with a weapon of the game's own.</summary>
        public EnemyId Spawn(uint archetype, Weapon custom) => Native
            .enf_director_spawn(this, archetype, Tables.None, new[] { custom.Sized }, out var it)
            .Then(it);

        /// <summary>Removes an enemy.</summary>
        public void Despawn(EnemyId enemy) => Native.enf_director_despawn(this, enemy).Check();

        /// <summary>Changes an enemy's archetype.</summary>
        public void SetArchetype(EnemyId enemy, uint archetype) =>
            Native.enf_director_set_archetype(this, enemy, archetype).Check();

        /// <summary>Hands an enemy a row of Weapons, or its own with <c>Tables.None</c>.</summary>
        public void SetWeapon(EnemyId enemy, uint weapon) =>
            Native.enf_director_set_weapon(this, enemy, weapon, null).Check();

        /// <summary>Hands an enemy a weapon of the game's own.</summary>
        public void SetWeapon(EnemyId enemy, Weapon custom) =>
            Native.enf_director_set_weapon(this, enemy, Tables.None, new[] { custom.Sized }).Check();

        /// <summary>Every enemy, in a new array.</summary>
        public EnemyId[] GetEnemies()
        {
            for (var items = new EnemyId[0]; ;)
            {
                var code = Native.enf_director_enemies(this, items, Native.Length(items), out var length);
                Array.Resize(ref items, (int)length);
                if (code != ErrorCode.TooSmall) return code.Then(items);
            }
        }

        /// <summary>An enemy's score, and why it is not firing.</summary>
        public Status GetStatus(EnemyId enemy)
        {
            var it = new Status { size = Size<Status>.Bytes };
            Native.enf_director_status(this, enemy, ref it).Check();
            return it;
        }

        /// <summary>Reports what one enemy sees. False if it or its target is stale.</summary>
        public bool Observe(Observation observation) => Observe(ref observation, (UIntPtr)1);

        /// <summary>
        /// Reports the first <c>Count</c>. False if an enemy or a target is stale; the rest are
        /// still taken.
        /// </summary>
        public bool Observe(Observation[] observations, int count)
        {
            var length = Native.Length(observations, count);
            return count == 0 || Observe(ref observations[0], length);
        }

        bool Observe(ref Observation first, UIntPtr count)
        {
            first.size = Size<Observation>.Bytes;
            var code = Native.enf_director_observe(this, ref first, count);
            return code != ErrorCode.Stale && code.Then(true);
        }

        /// <summary>
        /// Lets a frame pass, and gives its events. The next step overwrites them.
        /// </summary>
        public Events Step(double seconds)
        {
            Native.enf_director_step(this, seconds, out var count).Check();
            if ((int)count > events.Length) events = new FightEvent[2 * (int)count];
            events[0].size = Size<FightEvent>.Bytes;
            Native.enf_director_events(this, UIntPtr.Zero, ref events[0], count, out count).Check();
            return new Events(events, (int)count);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_director_free(handle) == ErrorCode.Ok;
    }

    /// <summary>
    /// One step's events, in order of time. A foreach over them makes no garbage.
    /// </summary>
    public struct Events
    {
        readonly FightEvent[] events;
        int at;

        internal Events(FightEvent[] events, int count) { this.events = events; Count = count; at = -1; }

        /// <summary>How many there are.</summary>
        public int Count { get; }

        /// <summary>For foreach.</summary>
        public Events GetEnumerator() => new Events(events, Count);

        /// <summary>For foreach.</summary>
        public bool MoveNext() => ++at < Count;

        /// <summary>For foreach.</summary>
        public FightEvent Current => events[at];
    }

    [StructLayout(LayoutKind.Sequential)]
    struct RawValue
    {
        internal uint size;
        internal ValueKind kind;
        internal float number;
        internal int integer;
        internal IntPtr text;

        internal Value Copy(Tables owner) =>
            new Value { Kind = kind, Number = number, Integer = integer, Text = Native.Text(text, owner) };
    }

    static class Size<T> where T : struct
    {
        internal static readonly uint Bytes = (uint)Marshal.SizeOf<T>();
    }

    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "enfilade_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        internal static void Check(this ErrorCode code)
        {
            if (code != ErrorCode.Ok) throw new EnfiladeException(code, Text(enf_last_error()));
        }

        internal static T Then<T>(this ErrorCode code, T value)
        {
            code.Check();
            return value;
        }

        internal static UIntPtr Length(Array array, int? count = null)
        {
            if (array == null) throw new ArgumentNullException(nameof(array));
            if (count < 0 || count > array.Length) throw new ArgumentOutOfRangeException(nameof(count));
            return (UIntPtr)(count ?? array.Length);
        }

        internal static byte[] Utf8(string name) =>
            Encoding.UTF8.GetBytes((name ?? throw new ArgumentNullException(nameof(name))) + "\0");

        // The text belongs to the tables, which must not be freed while it is copied.
        internal static string Text(IntPtr text, Tables owner)
        {
            bool held = false;
            try
            {
                owner.DangerousAddRef(ref held);
                return Text(text);
            }
            finally
            {
                if (held) owner.DangerousRelease();
            }
        }

        static string Text(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            if (length == 0) return "";
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr enf_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_load(byte[] data, UIntPtr length,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_free(IntPtr tables);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_row_count(Tables tables, Table table,
            out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_find_row(Tables tables, Table table,
            byte[] name, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_row_name(Tables tables, Table table, uint row,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_task_count(Tables tables, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_find_task(Tables tables, byte[] name,
            out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_task_name(Tables tables, uint task,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_field_count(Tables tables, Table table,
            out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_find_field(Tables tables, Table table,
            byte[] name, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_field_name(Tables tables, Table table,
            uint field, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_value(Tables tables, Table table, uint row,
            uint field, ref RawValue result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_tables_item(Tables tables, Table table, uint row,
            uint field, uint item, ref RawValue result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_spread_from_row(Tables tables, uint archetype,
            uint weapon, uint difficulty, float unitsPerMetre, ref Spread result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_spread_radius(in Spread spread, float distance,
            out float result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_spread_hit_chance(in Spread spread, float distance,
            float targetRadius, out float result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_spread_draw(in Spread spread, Vec3 muzzle,
            Vec3 aimPoint, ulong seed, ulong shot, ref Vec3 directions, UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_aim_from_row(Tables tables, uint archetype,
            uint weapon, uint difficulty, float unitsPerMetre, ref Aim result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_new(out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_free(IntPtr history);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_record(AimHistory history, double time,
            Vec3 position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_clear(AimHistory history);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_history_aim_point(AimHistory history, in Aim aim,
            double now, Vec3 muzzle, out Vec3 result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_rules_default(uint tickets, ref Rules result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_rules_from_row(Tables tables, uint row,
            uint difficulty, ref Rules result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_new(in Rules rules, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_free(IntPtr pool);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_set_rules(TicketPool pool, in Rules rules);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_join(TicketPool pool, out MemberId result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_leave(TicketPool pool, MemberId member);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_request(TicketPool pool, MemberId member,
            in Request request, out Answer result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_release(TicketPool pool, MemberId member);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_set_sight(TicketPool pool, MemberId member,
            uint inSight);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_score(TicketPool pool, MemberId member,
            out float result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_held(TicketPool pool, out uint result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_pool_step(TicketPool pool, double seconds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_new(Tables tables, in Settings settings,
            out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_free(IntPtr director);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_clone(Director director, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_step(Director director, double seconds,
            out UIntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_now(Director director, out double result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_settings(Director director,
            ref Settings result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_difficulty(Director director,
            uint difficulty);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_tables(Director director, Tables tables);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_save(Director director, [Out] byte[] buffer,
            UIntPtr capacity, out UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_restore(Tables tables, byte[] data,
            UIntPtr length, out IntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_add_target(Director director, Vec3 position,
            out TargetId result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_move_target(Director director,
            TargetId target, Vec3 position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_teleport_target(Director director,
            TargetId target, Vec3 position);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_remove_target(Director director,
            TargetId target);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_observe(Director director,
            ref Observation observations, UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_weapon_default(ref Weapon result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_spawn(Director director, uint archetype,
            uint weapon, Weapon[] custom, out EnemyId result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_despawn(Director director, EnemyId enemy);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_archetype(Director director,
            EnemyId enemy, uint archetype);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_set_weapon(Director director, EnemyId enemy,
            uint weapon, Weapon[] custom);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_enemies(Director director,
            [Out] EnemyId[] buffer, UIntPtr capacity, out UIntPtr length);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_events(Director director, UIntPtr first,
            ref FightEvent events, UIntPtr capacity, out UIntPtr result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode enf_director_status(Director director, EnemyId enemy,
            ref Status result);
    }
}
