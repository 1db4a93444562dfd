// Points and directions.
using System.Runtime.InteropServices;

namespace Enfilade
{
    /// <summary>A point or a direction, in the game's own axes and units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        /// <summary>One of its axes.</summary>
        public float X, Y, Z;

        /// <summary>A vector from its axes.</summary>
        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }
}
