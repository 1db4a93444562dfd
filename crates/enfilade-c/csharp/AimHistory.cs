// Where a target was, and so where to aim.
namespace Enfilade
{
    /// <summary>The last two seconds of one target's movement.</summary>
    public sealed class AimHistory : NativeObject
    {
        /// <summary>An empty history.</summary>
        public AimHistory() : base(Native.enf_history_new_checked(Native.Abi, out var it).Then(it)) { }

        /// <summary>Notes where the target is, once a frame.</summary>
        public void Record(double time, Vec3 position) =>
            Native.enf_history_record(this, time, position).Check();

        /// <summary>As <c>Record</c>, with the velocity to lead by, in units a second.</summary>
        public void RecordWithVelocity(double time, Vec3 position, Vec3 velocity) =>
            Native.enf_history_record_with_velocity(this, time, position, velocity).Check();

        /// <summary>Forgets everything. Call it on a teleport.</summary>
        public void Clear() => Native.enf_history_clear(this).Check();

        /// <summary>Where to aim a shot that is fired now.</summary>
        public Vec3 AimPoint(Aim aim, double now, Vec3 muzzle) =>
            Native.enf_history_aim_point(this, aim.Sized, now, muzzle, out var it).Then(it);

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_history_free(handle) == ErrorCode.Ok;
    }
}
