// What a debug overlay wants to know of an enemy.
using System.Runtime.InteropServices;

namespace Enfilade
{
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
        /// <summary>It is warning of a burst.</summary>
        WindingUp = 14,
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
        /// <summary>The <c>Tables.Key</c> of <c>Archetype</c>, or <c>Tables.None</c> if none was made.</summary>
        public uint ArchetypeKey;
        /// <summary>The <c>Tables.Key</c> of <c>Ticket</c>, or <c>Tables.None</c> if none was made.</summary>
        public uint TicketKey;
        /// <summary>
        /// The row that fights in place of <c>Archetype</c> on this difficulty; the same one, as a
        /// rule. Read the team's own fields from it.
        /// </summary>
        public uint StandIn;
        /// <summary>The <c>Tables.Key</c> of <c>StandIn</c>, or <c>Tables.None</c> if none was made.</summary>
        public uint StandInKey;
        internal uint isSuppressing;
        internal uint padding;

        /// <summary>Whether it has lost sight of its target, and fires on at where it was.</summary>
        public bool IsSuppressing => isSuppressing != 0;
    }
}
