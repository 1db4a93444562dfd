// Where bullets land.
namespace Enfilade
{
    public partial struct Spread
    {
        /// <summary>A cone of this half-angle, widened by an accuracy from 0 to 1.</summary>
        public Spread(float degrees, float accuracy) : this()
        {
            Degrees = degrees;
            Accuracy = accuracy;
            SpreadScale = BulletSpreadScale = 1;
            Up = new Vec3(0, 1, 0);
        }

        /// <summary>The radius of the disc that shots land in, at a distance.</summary>
        public float Radius(float distance) =>
            Native.enf_spread_radius(Sized, distance, out var it).Then(it);

        /// <summary>The chance that one pellet hits a still, round target.</summary>
        public float HitChance(float distance, float targetRadius) =>
            Native.enf_spread_hit_chance(Sized, distance, targetRadius, out var it).Then(it);

        /// <summary>
        /// Draws the directions of one shot's <c>count</c> pellets. The same <c>seed</c> and
        /// <c>shot</c> give the same directions, so count <c>shot</c> up.
        /// </summary>
        public void Draw(Vec3 muzzle, Vec3 aimPoint, ulong seed, ulong shot, Vec3[] into, int count)
        {
            var length = Marshalling.Length(into, count);
            if (count == 0) return;
            Native.enf_spread_draw(Sized, muzzle, aimPoint, seed, shot, ref into[0], length).Check();
        }
    }
}
