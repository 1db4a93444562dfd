// The fight of fight.c, through the C# binding. It fails if a frame makes any garbage.
// Usage: Fight TABLES.enf
using System;
using System.IO;
using Enfilade;

static class Fight
{
    const uint Enemies = 12, Frames = 7200, WarmUp = 600;
    static readonly string[] Kinds = { "rifleman", "veteran", "sniper", "shotgunner" };
    static readonly float[] Distances = { 14f, 18f, 40f, 1.5f };
    static ulong hash = 0xCBF29CE484222325;

    static float Wave(uint frame, uint period) =>
        Math.Min(frame % period, period - frame % period) / 16f;

    static void Mix(ulong word) => hash = unchecked((hash ^ word) * 0x100000001B3);

    static void MixTime(double seconds) => Mix((ulong)Math.Round(seconds * 1e6));

    static void MixVector(Vec3 vector)
    {
        Mix((uint)BitConverter.SingleToInt32Bits(vector.X));
        Mix((uint)BitConverter.SingleToInt32Bits(vector.Y));
        Mix((uint)BitConverter.SingleToInt32Bits(vector.Z));
    }

    // A game would spawn bullets and start animations here.
    static void Handle(FightEvent it, string[] tasks)
    {
        MixTime(it.Time);
        Mix((ulong)it.Enemy);
        Mix((ulong)it.Kind);
        switch (it.Kind)
        {
            case EventKind.Shot: MixVector(it.Aim); MixVector(it.Direction); break;
            case EventKind.ReloadStarted: MixTime(it.Duration); break;
            case EventKind.Fallback: foreach (char letter in tasks[it.Task]) Mix(letter); break;
            case EventKind.Advice: Mix((ulong)it.Advice); break;
            default: Mix(it.Row); break;
        }
    }

    // Gives the bytes that the frames allocated.
    static long Play(Tables tables, Director director)
    {
        // Names are looked up once, so that no frame needs a string. Keys outlast a hot reload.
        uint[] kinds = Array.ConvertAll(Kinds, Tables.Key);
        uint hard = Tables.Key("hard");
        var tasks = new string[tables.TaskCount];
        for (uint task = 0; task < tasks.Length; task++) tasks[task] = tables.TaskName(task);

        // .NET allocates when it first binds a native function, and no warm-up frame calls this one.
        director.SetDifficulty(Tables.None);

        TargetId[] players = { director.AddTarget(new Vec3()), director.AddTarget(new Vec3()) };
        var seen = new Observation[Enemies];
        for (uint n = 0; n < Enemies; n++)
        {
            var muzzle = new Vec3(Distances[n % 4], n / 4f, 0.5f);
            seen[n] = new Observation(director.Spawn(kinds[n % 4]), muzzle, TargetId.None);
        }

        long before = 0;
        for (uint frame = 0; frame <= Frames; frame++)
        {
            if (frame == WarmUp) before = GC.GetAllocatedBytesForCurrentThread();

            // First the time just gone, and then the world as it is.
            double gone = frame == 0 ? 0 : (16000 + (frame - 1) % 5 * 333) / 1e6;
            foreach (var it in director.Step(gone)) Handle(it, tasks);

            if (frame % 500 == 499)
            {
                uint n = frame / 500 % Enemies;
                director.Despawn(seen[n].Enemy);
                seen[n].Enemy = director.Spawn(kinds[n % 4]);
            }
            if (frame == Frames / 2) director.SetDifficulty(hard);

            director.MoveTarget(players[0], new Vec3(0, Wave(frame, 240), 0));
            director.MoveTarget(players[1], new Vec3(Wave(frame, 400), 0, Wave(frame, 90)));
            for (uint n = 0; n < Enemies; n++)
            {
                seen[n].Target = players[(n + frame / 1500) % 2];
                seen[n].SeesTarget = (frame + n * 37) % 600 < 540;
                seen[n].OnScreen = (n + frame / 200) % 3 == 0;
                seen[n].Busy = (frame + n * 101) % 1000 < 30;
            }
            director.Observe(seen, seen.Length);
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static int Main(string[] arguments)
    {
        using (var tables = Tables.Load(File.ReadAllBytes(arguments[0])))
        using (var director = new Director(tables, new Settings(2026)))
        {
            long garbage = Play(tables, director);
            Console.WriteLine(hash.ToString("X16"));
            Console.Error.WriteLine($"{garbage} bytes of garbage in {Frames - WarmUp} frames");
            return garbage == 0 ? 0 : 1;
        }
    }
}
