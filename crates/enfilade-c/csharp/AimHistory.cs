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

        /// <summary>As <c>Record</c>, for a target that has just teleported.</summary>
        public void RecordTeleport(double time, Vec3 position) =>
            Native.enf_history_record_teleport(this, time, position).Check();

        /// <summary>Adds an offset to every position, when the world's origin moves.</summary>
        public void Shift(Vec3 offset) => Native.enf_history_shift(this, offset).Check();

        /// <summary>Forgets everything.</summary>
        public void Clear() => Native.enf_history_clear(this).Check();

        /// <summary>Where to aim a shot that is fired now.</summary>
        public Vec3 AimPoint(Aim aim, double now, Vec3 muzzle) =>
            Native.enf_history_aim_point(this, aim.Sized, now, muzzle, out var it).Then(it);

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_history_free(handle) == ErrorCode.Ok;
    }
}
