// The C# program of `cargo xtask bench engines`, which says what it reads and prints.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;

// What the game knows of an enemy.
sealed class Walker
{
    public Vector3 Muzzle;
    public int Kind, Target;
    public bool SeesTarget, OnScreen, IsNew;
}

interface ISide
{
    int Shots { get; }
    void Frame(float seconds);
}

static class Frame
{
    static float[] scene;

    static void Main(string[] arguments)
    {
        byte[] bytes = File.ReadAllBytes("scene.bin");
        scene = new float[bytes.Length / sizeof(float)];
        Buffer.BlockCopy(bytes, 0, scene, 0, bytes.Length);
        Func<Vector3[], Walker[], ISide> ours = (targets, walkers) => new Directed(targets, walkers);
        Func<Vector3[], Walker[], ISide> baseline = (targets, walkers) => new Timers(targets, walkers);

        // The first seconds let the JIT finish with both sides.
        for (var warming = Stopwatch.StartNew(); warming.Elapsed.TotalSeconds < 3;)
        {
            Play(ours, new byte[0]);
            Play(baseline, new byte[0]);
        }
        var otherWork = new byte[int.Parse(arguments[1])];
        for (int round = 0; round < int.Parse(arguments[0]); round++)
        {
            Console.WriteLine("enfilade " + Play(ours, otherWork));
            Console.WriteLine("timers " + Play(baseline, otherWork));
        }
    }

    static string Play(Func<Vector3[], Walker[], ISide> start, byte[] otherWork)
    {
        int at = 0;
        float Next() => scene[at++];
        var targets = new Vector3[(int)Next()];
        Walker[] walkers = Enumerable.Range(0, (int)Next()).Select(_ => new Walker()).ToArray();
        var frames = new double[(scene.Length - at) / (3 * targets.Length + 8 * walkers.Length)];
        ISide side = start(targets, walkers);
        for (int frame = 0; frame < frames.Length; frame++)
        {
            for (int line = 0; line < otherWork.Length; line += 64) otherWork[line] ^= 1;
            for (int number = 0; number < targets.Length; number++)
                targets[number] = new Vector3(Next(), Next(), Next());
            foreach (Walker walker in walkers)
            {
                walker.Muzzle = new Vector3(Next(), Next(), Next());
                walker.Kind = (int)Next();
                walker.Target = (int)Next();
                walker.SeesTarget = Next() != 0;
                walker.OnScreen = Next() != 0;
                walker.IsNew = Next() != 0;
            }
            long started = Stopwatch.GetTimestamp();
            side.Frame(1 / 60f);
            frames[frame] = (double)(Stopwatch.GetTimestamp() - started) / Stopwatch.Frequency;
        }
        return side.Shots + " " + string.Join(" ", frames.Select(it => it.ToString(CultureInfo.InvariantCulture)));
    }
}
