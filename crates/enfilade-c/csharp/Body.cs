// A target's shape.
using System.Runtime.InteropServices;

namespace Enfilade
{
    /// <summary>A capsule round a target's position, for deliberate misses to pass.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Body
    {
        internal uint size;
        /// <summary>How far it reaches from its axis, in the game's units.</summary>
        public float Radius;
        /// <summary>From the position to either end of the axis.</summary>
        public Vec3 HalfAxis;

        /// <summary>A capsule, or with no half-axis a sphere.</summary>
        public Body(float radius, Vec3 halfAxis = default) : this()
        {
            Radius = radius;
            HalfAxis = halfAxis;
        }

        internal Body Sized { get { var it = this; it.size = Size<Body>.Bytes; return it; } }
    }
}
