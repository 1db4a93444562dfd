// The baseline: each enemy counts its timers down, and the nearest who are ready get the tickets.
using System;
using System.Collections.Generic;
using System.Numerics;

sealed class Timers : ISide
{
    const int Tickets = 2;
    const float RescoreInterval = 0.5f, SightGrace = 0.25f;

    sealed class Kind
    {
        public float Nearest, Furthest, Recognition, Pause, ShotInterval, Reload, Spread;
        public int Burst, Magazine;
    }

    static readonly Kind[] kinds =
    {
        new Kind { Nearest = 0, Furthest = 20, Recognition = 0.75f, Pause = 2, ShotInterval = 0.1f, Reload = 2, Spread = 0.05f, Burst = 9, Magazine = 30 },
        new Kind { Nearest = 25, Furthest = 80, Recognition = 1.5f, Pause = 4, ShotInterval = 1.5f, Reload = 3, Spread = 0.004f, Burst = 1, Magazine = 5 },
    };

    sealed class Gunner
    {
        public Kind Kind;
        public int Target, BurstLeft, Spent;
        public float DistanceSquared, Grace, SeenFor, Rest, NextShot;
        public bool CanFire;
    }

    readonly Vector3[] targets;
    readonly Walker[] walkers;
    readonly Gunner[] gunners;
    readonly List<(Vector3 Origin, Vector3 Direction)> fired = new List<(Vector3, Vector3)>();
    readonly Random random = new Random(1);
    float rescore;

    public int Shots { get; private set; }

    public Timers(Vector3[] targets, Walker[] walkers)
    {
        this.targets = targets;
        this.walkers = walkers;
        gunners = new Gunner[walkers.Length];
    }

    public void Frame(float seconds)
    {
        fired.Clear();
        int free = Tickets;
        for (int number = 0; number < walkers.Length; number++)
        {
            Walker walker = walkers[number];
            if (walker.IsNew) gunners[number] = new Gunner { Kind = kinds[walker.Kind] };
            Gunner gunner = gunners[number];
            Tick(gunner, walker, seconds);
            if (gunner.BurstLeft == 0) continue;
            Fire(gunner, walker, seconds);
            if (gunner.BurstLeft > 0) free--;
        }
        rescore -= seconds;
        if (rescore <= 0)
        {
            rescore += RescoreInterval;
            for (; free > 0; free--) GrantNearest();
        }
        Shots += fired.Count;
    }

    void Tick(Gunner it, Walker walker, float seconds)
    {
        if (it.Target != walker.Target)
        {
            it.Target = walker.Target;
            it.SeenFor = it.Grace = 0;
        }
        Kind kind = it.Kind;
        it.DistanceSquared = Vector3.DistanceSquared(walker.Muzzle, targets[it.Target]);
        it.Grace = walker.SeesTarget ? SightGrace : it.Grace - seconds;
        it.SeenFor = it.Grace > 0 ? it.SeenFor + seconds : 0;
        it.Rest -= seconds;
        it.CanFire = it.SeenFor >= kind.Recognition && it.Rest <= 0
            && it.DistanceSquared >= kind.Nearest * kind.Nearest
            && it.DistanceSquared <= kind.Furthest * kind.Furthest;
    }

    void Fire(Gunner it, Walker walker, float seconds)
    {
        it.NextShot -= seconds;
        if (!it.CanFire) it.BurstLeft = 0;
        else if (it.NextShot <= 0)
        {
            Vector3 aim = Vector3.Normalize(targets[it.Target] - walker.Muzzle);
            var error = new Vector3(Scatter(), Scatter(), Scatter());
            fired.Add((walker.Muzzle, Vector3.Normalize(aim + error * it.Kind.Spread)));
            it.NextShot += it.Kind.ShotInterval;
            it.BurstLeft--;
            if (++it.Spent == it.Kind.Magazine)
            {
                it.Spent = it.BurstLeft = 0;
                it.Rest = it.Kind.Reload;
            }
        }
        if (it.BurstLeft > 0) return;
        it.Rest = Math.Max(it.Rest, it.Kind.Pause);
        it.CanFire = false;
    }

    void GrantNearest()
    {
        Gunner best = null;
        foreach (Gunner it in gunners)
            if (it.CanFire && it.BurstLeft == 0 && (best == null || it.DistanceSquared < best.DistanceSquared)) best = it;
        if (best == null) return;
        best.BurstLeft = best.Kind.Burst;
        best.NextShot = 0;
    }

    float Scatter() => 2 * (float)random.NextDouble() - 1;
}
