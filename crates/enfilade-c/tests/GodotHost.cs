// Runs a program as Godot runs a game: from memory, in a context that is unloaded afterwards, with
// AppContext.BaseDirectory set to the folder that it was built in.
using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

static class GodotHost
{
    static int Main(string[] arguments)
    {
        WeakReference context = Run(arguments[0], arguments.Skip(1).ToArray());
        for (int tries = 0; tries < 20 && context.IsAlive; tries++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        if (context.IsAlive) Console.Error.WriteLine("the game's assembly could not be unloaded");
        return context.IsAlive ? 1 : 0;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Run(string game, string[] arguments)
    {
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(game));
        var context = new AssemblyLoadContext("game", isCollectible: true);
        using (FileStream file = File.OpenRead(game))
        {
            context.LoadFromStream(file).EntryPoint.Invoke(null, new object[] { arguments });
        }
        context.Unload();
        return new WeakReference(context, trackResurrection: true);
    }
}
