// Prints typed tables for compare.py.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using Enfilade;
using Enfilade.Generated;

static class Show
{
    static string Text(string text)
    {
        var units = Array.ConvertAll(text.ToCharArray(), unit => $"\\u{(int)unit:X4}");
        return $"\"{string.Concat(units)}\"";
    }

    static string All(IEnumerable items, Func<object, string> show)
    {
        var shown = new List<string>();
        foreach (object item in items) shown.Add(show(item));
        return $"[{string.Join(",", shown)}]";
    }

    static string Value(object value)
    {
        switch (value)
        {
            case null: return "null";
            case string text: return Text(text);
            case TypedRow row: return Text(row.Name);
            case bool flag: return flag ? "true" : "false";
            case long whole: return whole.ToString(CultureInfo.InvariantCulture);
            case Enum choice: return choice.ToString("D");
            case DateTime date: return Value((long)(date - new DateTime(1970, 1, 1)).TotalSeconds);
            case IDictionary map: return All(map.Keys, key => $"[{Value(key)},{Value(map[key])}]");
            case IEnumerable items: return All(items, Value);
            default: return Convert.ToDouble(value).ToString("E17", CultureInfo.InvariantCulture);
        }
    }

    static string Members(object owner, Func<object, string> show)
    {
        var properties = Array.FindAll(owner.GetType().GetProperties(), it => it.Name != "Key");
        return $"{{{string.Join(",", Array.ConvertAll(properties, it => $"{Text(it.Name)}:{show(it.GetValue(owner))}"))}}}";
    }

    static int Main(string[] arguments)
    {
        GameTables game;
        try
        {
            using (var tables = Tables.Load(File.ReadAllBytes(arguments[0]))) game = new GameTables(tables);
        }
        catch (EnfiladeException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
        foreach (ArchetypeRow row in game.Archetypes)
            if (game.Archetypes[row.Key] != row || game.Archetypes.Find(row.Name) != row) return 3;
        if (game.Archetypes.Find("nobody") != null || FieldKeys.Health != Tables.Key("Health")) return 3;
        try
        {
            return game.Archetypes[default(Key<KeyOf.Archetype>)] == null ? 4 : 5;
        }
        catch (EnfiladeException error) when (error.Code == ErrorCode.Invalid && default(FightEvent).Kind != EventKind.Shot) { }
        Func<object, string> fields = row => Members(row, Value);
        Console.WriteLine(Members(game, table => table is IEnumerable rows ? All(rows, fields) : fields(table)));
        return 0;
    }
}
