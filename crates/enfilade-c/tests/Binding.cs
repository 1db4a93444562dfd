// The calls of the C# binding that the example fight does not make.
// Usage: Binding v1.enf v1-custom.enf archer.enf own.enf own-added.enf types.enf tiers.enf v2.enf
using System;
using System.IO;
using Enfilade;

static class Binding
{
    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("wrong: " + what);
    }

    static void Refused<T>(Action call, string message) where T : Exception
    {
        try { call(); }
        catch (T error) when (error.Message.Contains(message)) { return; }
        throw new Exception("not refused: " + message);
    }

    // In the later tables, an archer has the rifleman's number.
    static void KeysOutlastASwap(Tables before, Tables after)
    {
        uint rifleman = Tables.Key("rifleman"), reposition = Tables.Key("reposition");
        var director = new Director(before, new Settings(1));
        director.SetTables(after);
        var player = director.AddTarget(new Vec3(0, 0, 10));
        for (int n = 0; n < 3; n++)
            director.Observe(new Observation(director.Spawn(rifleman), new Vec3(), player));
        var status = director.GetStatus(director.GetEnemies()[0]);
        Expect(status.Archetype != before.FindRow(Table.Archetypes, "rifleman"), "the new number");
        Expect(status.ArchetypeKey == rifleman, "a row's key");
        Expect(Array.Exists(director.Step(1).Array, it => it.TaskKey == reposition), "a task's key");
        Refused<EnfiladeException>(() => director.Spawn(default(uint)), "unset key");

        var denied = Array.Find(director.GetEnemies(), it => director.GetStatus(it).Reason == Reason.Denied);
        Expect(director.GetHolders(denied)[0] == director.GetStatus(denied).Holder, "the holders");
        director.SetUserData(denied, 7);
        Expect(director.GetStatus(denied).UserData == 7, "the user data");
        director.Despawn(denied);
        Expect(!director.Observe(new Observation(denied, new Vec3(), player)), "a stale observation");
        Expect(director.GetStaleObservations().Length == 1 && Tables.LibraryVersion.Contains("."), "which");
    }

    // The later tables have one more table and one more item, which sort first.
    static void OwnTablesOutlastASwap(Tables before, Tables after)
    {
        Table waves = Tables.TableKey("waves");
        uint gives = Tables.Key("gives"), price = Tables.Key("price"), delay = Tables.Key("delay");
        Expect(before.FindTable("waves") != after.FindTable("waves"), "a table's new number");
        Expect(after.TableCount == before.TableCount + 1, "the number of tables");
        foreach (var tables in new[] { before, after })
        {
            Table items = tables.RefersTo(waves, gives).Value;
            Expect(tables.TableName(items) == "Items", "the table that is referred to");
            Expect(tables.RefersTo(waves, delay) == null, "no table");
            Value Price(uint item) => tables.GetValue(
                items, tables.FindRow(items, tables.GetItem(waves, 0, gives, item).Text), price);
            Expect(Price(0).Integer == 50 && Price(1).Kind == ValueKind.Nothing, "the prices");
            Expect(tables.GetValue(waves, 10, delay).Number == 10, "the order of numbered rows");
        }
        Refused<EnfiladeException>(() => before.RowCount(Tables.TableKey("armour")), $"{Tables.Key("armour"):X}");
    }

    static void EveryTypeReads(Tables tables)
    {
        Table items = Tables.TableKey("items");
        uint sword = Tables.Key("sword");
        Value Cell(string field) => tables.GetValue(items, sword, Tables.Key(field));
        Value Item(string field, uint at) => tables.GetItem(items, sword, Tables.Key(field), at);
        Expect(Cell("price").Number64 == 199999.99 && Cell("price").Number == 199999.98f, "a number");
        Expect(Cell("huge").Number64 == 1e300, "a large number");
        Expect(Cell("stock").Integer == int.MinValue && Cell("rare").Integer64 == 1, "integers");
        Expect(Cell("serial").Integer64 == 9007199254740993, "a large integer");
        Expect(Cell("released").Date == new DateTime(2025, 3, 1, 10, 30, 0), "a date");
        Expect(Cell("label").Text == "Épée" && Cell("unused").Kind == ValueKind.Nothing, "a text");
        Expect(Cell("offsets").Integer == 3 && Item("offsets", 1).Number64 == -2.5, "a list");
        Expect(Item("seeds", 0).Integer64 == 5000000000, "a large item");
        Expect(Item("sales", 1).Date == new DateTime(1969, 12, 31, 23, 59, 59), "an early date");
        Expect(Item("odds", 0).Text == "hit" && Item("odds", 0).Number64 == 0.7, "a weight");
        Expect(tables.GetEntryKey(items, sword, Tables.Key("ranks"), 1).Integer == 10, "a key");
        Expect(tables.GetEntryValue(items, sword, Tables.Key("cost"), 0).Integer64 == 5000000000, "its value");

        Refused<EnfiladeException>(() => _ = Cell("serial").Integer, "does not fit");
        Refused<EnfiladeException>(() => _ = Cell("huge").Number, "does not fit");
        Refused<EnfiladeException>(() => _ = Cell("price").Integer, "not a whole number");
        Refused<EnfiladeException>(() => _ = Cell("released").Integer64, "not a whole number");
        Refused<EnfiladeException>(() => _ = Cell("label").Number64, "not a number");
        Refused<EnfiladeException>(() => _ = Cell("stock").Date, "not a date");
    }

    static void AimFollowsAGivenVelocity(Tables tables)
    {
        var director = new Director(tables, new Settings(1));
        var player = director.AddTarget(new Vec3(0, 0, 40));
        director.Observe(new Observation(director.Spawn(Tables.Key("sniper")), new Vec3(), player));
        float LastAim()
        {
            float x = -1;
            for (int frame = 0; frame < 500; frame++)
                foreach (var it in director.Step(0.02))
                    if (it.Kind == EventKind.Shot) x = it.Aim.X;
            return x;
        }
        director.SetTargetVelocity(player, new Vec3(4, 0, 0));
        Expect(LastAim() > 0.1, "the lead");
        director.ClearTargetVelocity(player);
        Expect(LastAim() == 0, "no lead");

        var history = new AimHistory();
        for (int time = 0; time < 2; time++)
            history.RecordWithVelocity(time, new Vec3(0, 0, 20), new Vec3(4, 0, 0));
        var point = history.AimPoint(new Aim { Lag = 0.25f, Lead = 1 }, 1, new Vec3());
        Expect(point.X == 1, "a history's lead");
    }

    static void CurvesAndSubstitutesRead(Tables tables)
    {
        var point = tables.GetItem(Table.Archetypes, Tables.Key("rifleman"), Tables.Key("spread_by_distance"), 0);
        var pair = tables.GetItem(Table.Difficulties, Tables.Key("hard"), Tables.Key("substitutes"), 0);
        Expect(point.Distance == 4 && point.Number == 2, "a curve");
        Expect(pair.Text == "rifleman" && pair.SecondText == "veteran", "a substitute");
    }

    static void ModifiersAndPatternsReachTheParts(Tables tables)
    {
        uint officer = Tables.Key("officer"), elite = Tables.Key("elite"), flinch = Tables.Key("flinch");
        uint soldier = Tables.Key("soldier"), health = Tables.Key("health");
        Expect(tables.GetValue(Table.Modifiers, flinch, Tables.Key("duration")).Number == 0.75, "the table");
        Expect(tables.GetScaledValue(soldier, Tables.Key("hard"), health, elite).Integer == 165, "health");
        var gun = new Gun(tables, new GunSetup(officer) { Attack = Tables.Key("sidearm") }, flinch);
        Expect(gun.DrawBurst(true, 1, 1).Shots == 3 && gun.GetAim().Lag == 0.125f, "a second gun");
        Expect(gun.GetSpread().BulletSpreadScale == 3, "its modifiers");

        var level = new Gun(tables, new GunSetup(Tables.Key("zombie")) { Up = new Vec3(0, 0, 1) }).GetSpread();
        var ways = new Vec3[1];
        level.Draw(new Vec3(), new Vec3(9, 0, 0), 1, 1, ways, 1);
        Expect(level.SpreadShape == SpreadShape.Centred && level.Flattening == 1, "a pattern");
        Expect(ways[0].Y != 0 && ways[0].Z == 0, "a level shot");

        var director = new Director(tables, new Settings(1));
        var enemy = director.Spawn(officer);
        long before = 0;
        for (int frame = 0; frame < 20; frame++)
        {
            if (frame == 10) before = GC.GetAllocatedBytesForCurrentThread();
            director.AddModifier(enemy, flinch);
            director.RemoveModifier(enemy, flinch);
            Expect(director.HasModifier(enemy, elite) && !director.HasModifier(enemy, flinch), "modifiers");
            Expect(director.GetScaledValue(enemy, health).Integer == 188, "an enemy's health");
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "the garbage of modifiers");

        var history = new AimHistory();
        history.Record(0, new Vec3(0, 0, 20));
        history.RecordTeleport(1, new Vec3(8, 0, 20));
        Expect(history.AimPoint(new Aim { Lag = 0.5f }, 1, new Vec3()).X == 0, "a teleport");
    }

    static void Main(string[] arguments)
    {
        var tables = Tables.Load(File.ReadAllBytes(arguments[0]));
        KeysOutlastASwap(tables, Tables.Load(File.ReadAllBytes(arguments[2])));
        OwnTablesOutlastASwap(Tables.Load(File.ReadAllBytes(arguments[3])),
            Tables.Load(File.ReadAllBytes(arguments[4])));
        EveryTypeReads(Tables.Load(File.ReadAllBytes(arguments[5])));
        AimFollowsAGivenVelocity(tables);
        ModifiersAndPatternsReachTheParts(Tables.Load(File.ReadAllBytes(arguments[6])));
        CurvesAndSubstitutesRead(Tables.Load(File.ReadAllBytes(arguments[7])));
        uint sniper = tables.FindRow(Table.Archetypes, "Sniper");
        var custom = Tables.Load(File.ReadAllBytes(arguments[1]));
        uint customSniper = custom.FindRow(Table.Archetypes, "sniper");
        uint health = custom.FindField(Table.Archetypes, "health");
        uint tasks = tables.FindField(Table.Archetypes, "fallback_tasks");
        Expect(custom.FieldName(Table.Archetypes, health) == "health", "a field's name");
        string task = tables.GetItem(Table.Archetypes, sniper, tasks, 0).Text;
        Expect(tables.TaskName(tables.FindTask(task)) == task, "a task's name");
        Refused<EnfiladeException>(() => tables.FindRow(Table.Weapons, "épée"), "épée");
        Refused<EnfiladeException>(() => Tables.Load(new byte[0]), "file");
        Expect(Math.Abs(new Spread(1, 0.33f).HitChance(20, 0.3f) - 0.0804) < 1e-4, "hit chance");

        var director = new Director(tables, new Settings(7));
        var player = director.AddTarget(new Vec3(0, 0, 40));
        var enemy = director.Spawn(sniper, new Weapon(1, 0, 600, 17, 2, 5));
        var pool = new TicketPool(new Rules(1));
        var member = pool.Join();
        var history = new AimHistory();
        var directions = new Vec3[2];
        long before = 0;
        for (uint frame = 0; frame < 200; frame++)
        {
            if (frame == 100) before = GC.GetAllocatedBytesForCurrentThread();
            Expect(custom.GetValue(Table.Archetypes, customSniper, health).Integer == 60, "health");
            history.Record(frame, new Vec3(0, 0, 40));
            var point = history.AimPoint(tables.GetAim(sniper), frame, new Vec3());
            tables.GetSpread(sniper).Draw(new Vec3(), point, 1, frame, directions, 2);
            Expect(point.Z == 40 && directions[1].Z > 0.99, "aim");
            var answer = pool.Request(member, new Request(10, true));
            Expect(answer == (frame == 0 ? Answer.Waiting : Answer.Granted), "the answer");
            pool.Step(0.01);
            director.Observe(new Observation(enemy, new Vec3(), player) { Busy = true });
            director.Step(0.01);
            var status = director.GetStatus(enemy);
            Expect(status.Reason == Reason.Busy && status.RoundsLeft == 17, "the status");
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "garbage");

        var copy = Director.Restore(tables, director.Clone().Save());
        Expect(copy.GetEnemies()[0] == enemy && copy.Now == 2, "a save");
        Expect(copy.GetSettings().Seed == 7 && copy.GetSettings().UnitsPerMetre == 1, "settings");
        Expect(GC.GetAllocatedBytesForCurrentThread() > before, "the garbage meter");
        copy.Observe(new Observation(enemy, new Vec3(), player));
        var events = copy.Step(600);
        Expect(events.Count > 64 && events[0].Kind == EventKind.TicketGranted, "a long step");
        Expect(events[events.Count - 1].Time > 590 && copy.Step(0).Count == 0, "its last event");
        director.Despawn(enemy);
        Expect(!director.Observe(new Observation(enemy, new Vec3(), player)), "a stale enemy");
        Refused<EnfiladeException>(() => director.Despawn(enemy), "stale");
        Refused<ArgumentOutOfRangeException>(() => director.Observe(new Observation[1], 2), "count");
        director.Dispose();
        Refused<ObjectDisposedException>(() => director.Step(1), "");
    }
}
