// A ticket pool on its own, for behaviour trees that do their own firing.
namespace Enfilade
{
    /// <summary>Limits how many enemies attack at once.</summary>
    public sealed class TicketPool : NativeObject
    {
        /// <summary>A pool with no members.</summary>
        public TicketPool(Rules rules)
            : base(Native.enf_pool_new_checked(Native.Abi, rules.Sized, out var it).Then(it)) { }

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
