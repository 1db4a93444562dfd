// What a step gives back.
using System.Runtime.InteropServices;

namespace Enfilade
{
    /// <summary>What an event is. Each kind names the fields that it sets.</summary>
    public enum EventKind : uint
    {
        /// <summary>
        /// It has <c>Tickets</c> of the pool <c>Row</c>, after a wait of <c>Duration</c>.
        /// </summary>
        TicketGranted = 0,
        /// <summary>Its ticket of the pool <c>Row</c> is back: <c>CutShort</c>.</summary>
        TicketReleased = 1,
        /// <summary>
        /// It fires one pellet: <c>Origin</c>, <c>Aim</c>, <c>Direction</c>, <c>Speed</c>,
        /// <c>Damage</c>, <c>Bullet</c>, <c>Pellet</c> and <c>Miss</c>.
        /// </summary>
        Shot = 2,
        /// <summary>It reloads, and its magazine will be full after <c>Duration</c>.</summary>
        ReloadStarted = 3,
        /// <summary>It starts the windup of the attack <c>Row</c>.</summary>
        AttackStarted = 4,
        /// <summary>The attack <c>Row</c> lands: <c>Damage</c>, <c>Point</c> and <c>BlastRadius</c>.</summary>
        AttackLanded = 5,
        /// <summary>
        /// The attack <c>Row</c> is over. If it was <c>CutShort</c>, it may not have landed.
        /// </summary>
        AttackEnded = 6,
        /// <summary>It was denied a ticket, and should do <c>Task</c> meanwhile.</summary>
        Fallback = 7,
        /// <summary>It should move as <c>Advice</c> says from now on.</summary>
        Advice = 8,
        /// <summary>It warns of a burst, whose first shot comes after <c>Duration</c>.</summary>
        WindupStarted = 9,
        /// <summary>An ordered burst, or one of fallback fire, is over: <c>CutShort</c>.</summary>
        BurstEnded = 10,
    }

    /// <summary>Why a burst or an attack was cut short.</summary>
    public enum Interruption : uint
    {
        /// <summary>Nothing was cut short.</summary>
        None = 0,
        /// <summary>It cannot see its target.</summary>
        LostSight = 1,
        /// <summary>Its target is too near or too far.</summary>
        OutOfRange = 2,
        /// <summary>The game marked it busy.</summary>
        Busy = 3,
        /// <summary>The game gave it another target, or none.</summary>
        TargetChanged = 4,
        /// <summary>Its magazine ran out.</summary>
        EmptyMagazine = 5,
        /// <summary>The game had it reload.</summary>
        Reloaded = 6,
        /// <summary>The game ordered another burst or attack.</summary>
        Ordered = 7,
        /// <summary>Its weapon, its archetype or the tables changed.</summary>
        Refitted = 8,
        /// <summary>The game despawned it.</summary>
        Despawned = 9,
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
        /// <summary>That enemy's target, or <c>TargetId.None</c>.</summary>
        public TargetId Target;
        /// <summary>How long the wait was, or the reload or the windup will be.</summary>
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
        /// <summary>The <c>Tables.Key</c> of <c>Row</c>, or <c>Tables.None</c> if none was made.</summary>
        public uint RowKey;
        /// <summary>The <c>Tables.Key</c> of <c>Task</c>, or <c>Tables.None</c> if none was made.</summary>
        public uint TaskKey;
        /// <summary>Why the burst or the attack ended early, if it did.</summary>
        public Interruption CutShort;
        internal uint miss;
        /// <summary>Where the target was when the attack started.</summary>
        public Vec3 Point;
        /// <summary>The attack hurts only this near to <c>Point</c>; with 0, anywhere.</summary>
        public float BlastRadius;

        /// <summary>Whether the pellet misses on purpose. Its damage is then 0.</summary>
        public bool Miss => miss != 0;
    }
}
