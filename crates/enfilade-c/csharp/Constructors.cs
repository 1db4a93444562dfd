// The constructors of the structs that Native.cs declares. They set the defaults.
namespace Enfilade
{
    public partial struct Vec3
    {
        /// <summary>A vector from its axes.</summary>
        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    public partial struct Body
    {
        /// <summary>A capsule, or with no half-axis a sphere.</summary>
        public Body(float radius, Vec3 halfAxis = default) : this()
        {
            Radius = radius;
            HalfAxis = halfAxis;
        }
    }

    public partial struct Settings
    {
        /// <summary>A fight with this seed, in metres, with no difficulty and y up.</summary>
        public Settings(ulong seed) : this()
        {
            Seed = seed;
            Difficulty = Tables.None;
            UnitsPerMetre = 1;
            Up = new Vec3(0, 1, 0);
        }
    }

    public partial struct GunSetup
    {
        /// <summary>An archetype's own gun, in metres, with no difficulty and y up.</summary>
        public GunSetup(Key<KeyOf.Archetype> archetype) : this()
        {
            Archetype = archetype.Value;
            Weapon = Attack = Difficulty = Tables.None;
            UnitsPerMetre = 1;
            Up = new Vec3(0, 1, 0);
        }
    }

    public partial struct Observation
    {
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

    public partial struct Weapon
    {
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
    }

    public partial struct Rules
    {
        /// <summary>The default rules, with this many tickets.</summary>
        public Rules(uint tickets)
        {
            var rules = new Rules { size = Size<Rules>.Bytes };
            Native.enf_rules_default(tickets, ref rules).Check();
            this = rules;
        }
    }

    public partial struct Request
    {
        /// <summary>A request for one ticket against target 0, at priority 1.</summary>
        public Request(float distance, bool onScreen) : this()
        {
            Distance = distance;
            OnScreen = onScreen;
            Priority = 1;
            Cost = 1;
        }
    }
}
