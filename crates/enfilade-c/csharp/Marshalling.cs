// How handles, sizes, arrays and texts cross to the library and back.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Enfilade
{
    /// <summary>An object of the library. Dispose of it, or the finalizer will.</summary>
    public abstract class NativeObject : SafeHandle
    {
        internal NativeObject(IntPtr made) : base(IntPtr.Zero, true) { SetHandle(made); }

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    static class Size<T> where T : struct
    {
        internal static readonly uint Bytes = (uint)Marshal.SizeOf<T>();
    }

    static class Marshalling
    {
        internal static UIntPtr Length(Array array, int? count = null)
        {
            if (array == null) throw new ArgumentNullException(nameof(array));
            if (count < 0 || count > array.Length) throw new ArgumentOutOfRangeException(nameof(count));
            return (UIntPtr)(count ?? array.Length);
        }

        internal delegate ErrorCode Lister<T>(T[] items, UIntPtr capacity, out UIntPtr length);

        // Asks again until the array is large enough.
        internal static T[] List<T>(Lister<T> call)
        {
            for (var items = new T[0]; ;)
            {
                var code = call(items, Length(items), out var length);
                Array.Resize(ref items, (int)length);
                if (code != ErrorCode.TooSmall) return code.Then(items);
            }
        }

        internal static byte[] Utf8(string name) =>
            Encoding.UTF8.GetBytes((name ?? throw new ArgumentNullException(nameof(name))) + "\0");

        // The text belongs to its owner, which must not be freed while it is copied.
        internal static string Text(IntPtr text, NativeObject owner)
        {
            bool held = false;
            try
            {
                owner.DangerousAddRef(ref held);
                return Text(text);
            }
            finally
            {
                if (held) owner.DangerousRelease();
            }
        }

        internal static string Text(IntPtr text)
        {
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            if (length == 0) return "";
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }
}
