// What the game tells a director about its enemies.
using System.Runtime.InteropServices;

namespace Enfilade
{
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
        /// Whom it wants to attack, or <c>TargetId.None</c>. A switch gives back its ticket and
        /// restarts recognition.
        /// </summary>
        public TargetId Target;
        /// <summary>Where its shots start. It holds fire while this is not finite.</summary>
        public Vec3 Muzzle;
        /// <summary>Scales its cone of fire: 1 as a rule, and more while it runs, say.</summary>
        public float SpreadScale;

        /// <summary>Whether it has a line of sight to its target.</summary>
        public bool SeesTarget
        {
            get => seesTarget != 0;
            set => seesTarget = (byte)(value ? 1 : 0);
        }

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
}
