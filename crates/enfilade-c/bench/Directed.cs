// Our side: the frame of docs/csharp.md, with all the observations in one call.
using System.IO;
using System.Linq;
using System.Numerics;
using Enfilade;

sealed class Directed : ISide
{
    static readonly Tables tables = Tables.Load(File.ReadAllBytes("scene.enf"));
    static readonly uint[] kinds = { Tables.Key("rifleman"), Tables.Key("sniper") };

    readonly Director director = new Director(tables, new Settings(seed: 1));
    readonly Vector3[] places;
    readonly Walker[] walkers;
    readonly TargetId[] targets;
    readonly EnemyId[] enemies;
    readonly Observation[] observations;

    public int Shots { get; private set; }

    public Directed(Vector3[] places, Walker[] walkers)
    {
        this.places = places;
        this.walkers = walkers;
        targets = places.Select(place => director.AddTarget(ToVec3(place))).ToArray();
        enemies = new EnemyId[walkers.Length];
        observations = new Observation[walkers.Length];
    }

    public void Frame(float seconds)
    {
        foreach (FightEvent it in director.Step(seconds))
            if (it.Kind == EventKind.Shot) Shots++;
        for (int number = 0; number < targets.Length; number++)
            director.MoveTarget(targets[number], ToVec3(places[number]));
        for (int number = 0; number < walkers.Length; number++)
        {
            Walker walker = walkers[number];
            if (walker.IsNew)
            {
                if (enemies[number] != EnemyId.None) director.Despawn(enemies[number]);
                enemies[number] = director.Spawn(kinds[walker.Kind]);
            }
            observations[number] = new Observation(enemies[number], ToVec3(walker.Muzzle), targets[walker.Target])
            {
                SeesTarget = walker.SeesTarget,
                OnScreen = walker.OnScreen,
            };
        }
        director.Observe(observations, observations.Length);
    }

    static Vec3 ToVec3(Vector3 it) => new Vec3(it.X, it.Y, it.Z);
}
