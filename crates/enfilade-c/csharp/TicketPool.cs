// A ticket pool on its own, for behaviour trees that do their own firing.
using System.Runtime.InteropServices;

namespace Enfilade
{
    /// <summary>A member of one ticket pool. Its low 32 bits suit as an array index.</summary>
    public enum MemberId : ulong
    {
        /// <summary>Nobody.</summary>
        None = 0,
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

    /// <summary>A row of the Tickets table. A pool on its own shows no mercy.</summary>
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
        public bool PerTarget { get => perTarget != 0; set => perTarget = value ? 1u : 0u; }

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
        /// <summary>Its archetype's <c>ticket_priority</c>.</summary>
        public float Priority;
        /// <summary>Its archetype's <c>ticket_cost</c>.</summary>
        public uint Cost;
        /// <summary>The game's number for its target, such as a player's index.</summary>
        public uint Target;

        /// <summary>Whether it is on its target's screen.</summary>
        public bool OnScreen { get => onScreen != 0; set => onScreen = value ? 1u : 0u; }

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
}
