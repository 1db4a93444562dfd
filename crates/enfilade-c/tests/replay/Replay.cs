// As replay.c, through the C# binding. It fails if a frame makes any garbage after the first run.
// Usage: Replay v2.enf <v2.script
using System;
using System.Globalization;
using System.IO;
using Enfilade;

static class Replay
{
    const ulong Seed = 2027;
    struct Player { public TargetId Id; public Vec3 At, Velocity; public Body Body; }

    static readonly Player[] players = new Player[2];
    static readonly Observation[] seen = new Observation[8];
    static readonly AimHistory history = new AimHistory();
    static Tables tables;
    static Director director;
    static ulong hash = 0xCBF29CE484222325;
    static long garbage;

    static void Mix(ulong word) => hash = unchecked((hash ^ word) * 0x100000001B3);
    static void Mix(bool flag) => Mix(flag ? 1ul : 0ul);
    static void Mix(double seconds) => Mix((ulong)Math.Round(seconds * 1e6));
    static void Mix(float it) => Mix((ulong)(uint)BitConverter.SingleToInt32Bits(it));
    static void Mix(Vec3 it) { Mix(it.X); Mix(it.Y); Mix(it.Z); }

    static void Frame()
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        foreach (var it in director.Step(1.0 / 64))
        {
            Mix(it.Time); Mix((ulong)it.Enemy); Mix((ulong)it.Kind); Mix((ulong)it.CutShort);
            Mix(it.Duration); Mix(it.Miss); Mix(it.Aim); Mix(it.Direction); Mix(it.Point);
            Mix(it.Damage); Mix(it.BlastRadius);
            Mix(it.Kind == EventKind.Shot ? it.Weapon : it.Kind == EventKind.ModifierEnded ? it.Row : 0);
            if (it.Damage > 0) director.ReportDamage(it.Target, it.Damage);
        }
        for (int n = 0; n < 2; n++)
        {
            Vec3 at = players[n].At, by = players[n].Velocity;
            players[n].At = new Vec3(at.X + by.X / 64, at.Y + by.Y / 64, at.Z + by.Z / 64);
            director.MoveTarget(players[n].Id, players[n].At);
        }
        history.Record(director.Now, players[0].At);
        foreach (var it in seen)
        {
            if (it.Enemy == EnemyId.None) continue;
            var status = director.GetStatus(it.Enemy);
            Mix(status.StandIn); Mix(status.IsSuppressing); Mix(status.Reason == Reason.WindingUp);
            if (director.GetAimPoint(it.Enemy) is Vec3 point) Mix(point);
        }
        if (director.Now > 6) garbage += GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Parts(Vec3 muzzle, uint archetype, uint difficulty)
    {
        var gun = new Gun(tables, archetype, difficulty: difficulty);
        var miss = new Vec3[1];
        Mix(tables.StandIn(archetype, difficulty)); Mix(gun.WarningShots);
        for (uint n = 0; n < 8; n++)
        {
            Burst it = gun.DrawBurst(n % 2 == 0, Seed, n);
            gun.DrawNearMiss(history, players[0].Body, director.Now, muzzle, Seed, n, miss, 1);
            Mix(it.Shots); Mix(it.Windup); Mix(it.ShotInterval); Mix(it.Pause);
            Mix(gun.Widening(n * 4, n)); Mix(miss[0]);
        }
    }

    static void Recording(byte[] bytes)
    {
        foreach (ulong it in bytes) Mix(it);
        Mix(director.IsRecording);
    }

    static void Shift(Vec3 by)
    {
        void Move(ref Vec3 at) => at = new Vec3(at.X + by.X, at.Y + by.Y, at.Z + by.Z);
        for (int n = 0; n < players.Length; n++) Move(ref players[n].At);
        for (int n = 0; n < seen.Length; n++) Move(ref seen[n].Muzzle);
        director.ShiftWorld(by);
        history.Shift(by);
    }

    static void Call(string[] words)
    {
        float Number(int at) => at < words.Length
            && float.TryParse(words[at], NumberStyles.Float, CultureInfo.InvariantCulture, out float it) ? it : 0;
        uint Key(int at) => Tables.Key(words[at]);
        int n = (int)Number(1);
        var vector = new Vec3(Number(2), Number(3), Number(4));
        EnemyId enemy = seen[n % 8].Enemy;
        switch (words[0])
        {
            case "run": while (n-- > 0) Frame(); break;
            case "walk": players[n].Velocity = vector; break;
            case "body": director.SetTargetBody(players[n].Id, players[n].Body = new Body(Number(5), vector)); break;
            case "spawn": seen[n].Enemy = director.Spawn(Key(2)); break;
            case "become": director.SetArchetype(enemy, Key(2)); break;
            case "despawn": director.Despawn(enemy); seen[n].Enemy = EnemyId.None; break;
            case "observe":
                director.Observe(seen[n] = new Observation(enemy, vector, players[(int)Number(5)].Id)
                {
                    SeesTarget = words[6].Contains("sees"),
                    OnScreen = words[6].Contains("shown"),
                    Busy = words[6].Contains("busy"),
                    HoldFire = words[6].Contains("holds"),
                });
                break;
            case "burst": director.OrderBurst(enemy); break;
            case "attack": director.OrderAttack(enemy, Key(2)); break;
            case "prolong": Mix(director.ProlongWindup(enemy, Number(2))); break;
            case "reload": director.Reload(enemy); break;
            case "refill": director.Refill(enemy); break;
            case "add": director.AddModifier(enemy, Key(2)); break;
            case "remove": director.RemoveModifier(enemy, Key(2)); break;
            case "scaled":
                foreach (uint key in director.GetModifiers(enemy)) Mix(tables.RowNumber(Table.Modifiers, key));
                Mix((ulong)director.GetScaledValue(enemy, Key(2)).Integer);
                break;
            case "teleport": director.TeleportTarget(players[n].Id, players[n].At = vector); break;
            case "shift": Shift(vector); break;
            case "difficulty": director.SetDifficulty(Key(1)); break;
            case "save": director = Director.Restore(tables, director.Save()); break;
            case "record": director.StartRecording(); break;
            case "take": Recording(director.TakeRecording()); break;
            case "stop": Recording(director.StopRecording()); break;
            case "parts": Parts(seen[n].Muzzle, Key(2), Key(3)); break;
        }
    }

    static void Main(string[] arguments)
    {
        tables = Tables.Load(File.ReadAllBytes(arguments[0]));
        director = new Director(tables, new Settings(Seed));
        for (int n = 0; n < 2; n++) players[n].Id = director.AddTarget(new Vec3());
        for (string line; (line = Console.ReadLine()) != null;) Call(line.Split(' '));
        if (garbage > 0) throw new Exception($"{garbage} bytes of garbage");
        Console.WriteLine(hash.ToString("X16"));
    }
}
