// Spawns an elite of each enemy that drops something, through the types of `enfilade export --to csharp`.
// Usage: Loot TABLES.enf, baked from the starter workbook.
using System;
using System.IO;
using Enfilade;
using Enfilade.Generated;

static class Loot
{
    static void Main(string[] arguments)
    {
        using (var tables = Tables.Load(File.ReadAllBytes(arguments[0])))
        using (var director = new Director(tables, new Settings(seed: 1)))
        {
            var game = new GameTables(tables);  // Once, and again after a hot reload.
            foreach (LootRow loot in game.Loot)
            {
                foreach (ArchetypeRow dropper in loot.DroppedBy)
                {
                    EnemyId enemy = director.Spawn(dropper.Key);
                    director.AddModifier(enemy, ModifierKeys.Elite);
                    int health = director.GetScaledValue(enemy, FieldKeys.Health).Integer;
                    Console.WriteLine(
                        $"an elite {dropper.Name} has {health} health, and drops {loot.Name} {loot.Chance}% of the time");
                }
            }
        }
    }
}
