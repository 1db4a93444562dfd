// Godot loads a game's assembly from memory, so .NET has no folder to seek the library in.
#if GODOT
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Enfilade
{
    static partial class Native
    {
        // An event, and not SetDllImportResolver: an assembly has one of those, and it is the game's.
        static Native()
        {
            if (AssemblyLoadContext.GetLoadContext(typeof(Native).Assembly) is AssemblyLoadContext context)
            {
                context.ResolvingUnmanagedDll += FindBesideTheGame;
                // Or the editor could never unload this build of the game.
                context.Unloading += it => it.ResolvingUnmanagedDll -= FindBesideTheGame;
            }
        }

        static IntPtr FindBesideTheGame(Assembly asker, string name)
        {
            string file = OperatingSystem.IsWindows() ? $"{name}.dll"
                : OperatingSystem.IsMacOS() ? $"lib{name}.dylib"
                : $"lib{name}.so";
            string path = Path.Combine(AppContext.BaseDirectory, file);
            return name == Library && File.Exists(path) ? NativeLibrary.Load(path) : IntPtr.Zero;
        }
    }
}
#endif
