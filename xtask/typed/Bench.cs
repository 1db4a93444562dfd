// The C# side of `cargo xtask bench typed`.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Serialization;
using Enfilade;
using Enfilade.Generated;

byte[] baked = File.ReadAllBytes("studio.enf"), json = File.ReadAllBytes("studio.json");
var options = new JsonSerializerOptions
{
    PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
    Converters = { new JsonStringEnumConverter() },
};

GameTables Bind()
{
    using var tables = Tables.Load(baked);
    return new GameTables(tables);
}

// Neither side pays for the other's garbage.
Race("bind", () => Bind(), () => JsonSerializer.Deserialize<Json>(json, options), GC.Collect);

Rows<Goods0Row> typed = Bind().Goods0;
Plain[] plain = typed.Select(row => new Plain(row.Price, row.Level)).ToArray();
double kept = 0;
// Fully compiled at once: left to itself, the JIT sometimes gets to only one side in time.
[MethodImpl(MethodImplOptions.AggressiveOptimization)]
void ReadTyped()
{
    double sum = 0;
    for (int at = 0; at < typed.Count; at++) sum += typed[at].Price + typed[at].Level;
    kept = sum;
}
[MethodImpl(MethodImplOptions.AggressiveOptimization)]
void ReadPlain()
{
    double sum = 0;
    for (int at = 0; at < plain.Length; at++) sum += plain[at].Price + plain[at].Level;
    kept = sum;
}
Race("read", ReadTyped, ReadPlain, () => { });

long allocated = GC.GetAllocatedBytesForCurrentThread();
ReadTyped();
return GC.GetAllocatedBytesForCurrentThread() == allocated && kept > 0 ? 0 : 1;

// The first seconds let the JIT finish with both sides.
static void Race(string name, Action ours, Action baseline, Action before)
{
    for (var warming = Stopwatch.StartNew(); warming.Elapsed.TotalSeconds < 3; baseline()) ours();
    var rounds = Enumerable.Range(0, 201).Select(_ => (Ours: Seconds(ours, before), Baseline: Seconds(baseline, before))).ToList();
    double Median(IEnumerable<double> times) => times.Order().ElementAt(100);
    Console.WriteLine(FormattableString.Invariant(
        $"{name} {Median(rounds.Select(it => it.Ours))} {Median(rounds.Select(it => it.Baseline))}"));
}

static double Seconds(Action work, Action before)
{
    before();
    long start = Stopwatch.GetTimestamp();
    work();
    return (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
}

// Built-in fields that are not listed are skipped, which favours the baseline.
record Json(Dictionary<string, Archetype> Archetypes, Dictionary<string, Dictionary<string, Goods>> Custom);

record Archetype(string Weapon, float Accuracy);

class Goods
{
    public double Price { get; set; }
    public double Weight { get; set; }
    public long Level { get; set; }
    public long? Stock { get; set; }
    public bool Rare { get; set; }
    public string Label { get; set; }
    public Goods0Slot Slot { get; set; }
    public string Upgrade { get; set; }
    public string[] Sellers { get; set; }
}

record struct Plain(double Price, long Level);
