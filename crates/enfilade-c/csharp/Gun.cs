// Rhythm, settling aim and near misses, for behaviour trees that do their own firing.
namespace Enfilade
{
    /// <summary>What an archetype does with a weapon. Enemies of a kind can share one.</summary>
    public sealed class Gun : NativeObject
    {
        /// <summary>The gun of an archetype, or of its substitute on that difficulty.</summary>
        public Gun(Tables tables, Key<KeyOf.Archetype> archetype, Key<KeyOf.Weapon>? weapon = null,
            Key<KeyOf.Difficulty>? difficulty = null, float unitsPerMetre = 1)
            : base(Native.enf_gun_from_row(tables, archetype.Value, weapon.OrNone(), difficulty.OrNone(), unitsPerMetre, out var it).Then(it)) { }

        /// <summary>A gun under these modifiers, besides its archetype's own.</summary>
        public Gun(Tables tables, GunSetup setup, params uint[] modifiers)
            : base(Native.enf_gun_new(tables, setup.Sized, modifiers, Marshalling.Length(modifiers), out var it).Then(it)) { }

        /// <summary>Its spread, before <c>Widening</c>.</summary>
        public Spread GetSpread()
        {
            var it = new Spread { size = Size<Spread>.Bytes };
            Native.enf_gun_spread(this, ref it).Check();
            return it;
        }

        /// <summary>Its tracking.</summary>
        public Aim GetAim()
        {
            var it = new Aim { size = Size<Aim>.Bytes };
            Native.enf_gun_aim(this, ref it).Check();
            return it;
        }

        /// <summary>How many shots after each recognition miss on purpose.</summary>
        public uint WarningShots => Native.enf_gun_warning_shots(this, out var it).Then(it);

        /// <summary>
        /// Draws the timing of a burst. The same <c>seed</c> and <c>burst</c> give the same one, so
        /// count <c>burst</c> up.
        /// </summary>
        public Burst DrawBurst(bool onScreen, ulong seed, ulong burst)
        {
            var it = new Burst { size = Size<Burst>.Bytes };
            Native.enf_gun_draw_burst(this, onScreen ? 1u : 0u, seed, burst, ref it).Check();
            return it;
        }

        /// <summary>
        /// How many times wider it scatters at this distance, once it has been able to fire for this
        /// long since it recognised its target. Multiply a spread's <c>BulletSpreadScale</c> by it.
        /// </summary>
        public float Widening(float distance, double sinceRecognition) =>
            Native.enf_gun_widening(this, distance, sinceRecognition, out var it).Then(it);

        /// <summary>As <c>Spread.Draw</c>, for a shot that passes just beside a target.</summary>
        public void DrawNearMiss(AimHistory history, Body body, double now, Vec3 muzzle, ulong seed,
            ulong shot, Vec3[] into, int count)
        {
            var length = Marshalling.Length(into, count);
            if (count == 0) return;
            Native.enf_gun_draw_near_miss(this, history, body.Sized, now, muzzle, seed, shot, ref into[0], length).Check();
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_gun_free(handle) == ErrorCode.Ok;
    }
}
