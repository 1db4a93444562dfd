// The types that a generated field can have, and how each is read from the words of a column.
using System;
using System.Collections.Generic;
using System.Text;

namespace Enfilade
{
    /// <summary>For generated code: how to check and read one type of field.</summary>
    public sealed class CellType<T>
    {
        internal readonly Declared Declared;
        internal readonly Func<Words, T> Read;

        internal CellType(Declared declared, Func<Words, T> read)
        {
            Declared = declared;
            Read = read;
        }
    }

    /// <summary>For generated code: each type of field.</summary>
    public static class CellTypes
    {
        /// <summary>A number of the team's own.</summary>
        public static readonly CellType<double> Number = Of("number", words => words.Number());

        /// <summary>A built-in number.</summary>
        public static readonly CellType<float> Single = Of("number", words => (float)words.Number());

        /// <summary>A whole number.</summary>
        public static readonly CellType<long> Integer = Of("integer", words => words.Next());

        /// <summary>Yes or no.</summary>
        public static readonly CellType<bool> Flag = Of("yes/no", words => words.Next() != 0);

        /// <summary>A text, or a file's name.</summary>
        public static readonly CellType<string> Text = Of("text", words => words.Texts[words.Next()]);

        /// <summary>A date, in no time zone.</summary>
        public static readonly CellType<DateTime> Date =
            Of("date", words => new DateTime(1970, 1, 1).AddTicks(words.Next() * TimeSpan.TicksPerSecond));

        /// <summary>One of some choices, from its place among them.</summary>
        public static CellType<T> Choice<T>(Func<int, T> at, params string[] choices) => new CellType<T>(
            new Declared("choice") { Choices = string.Join("\n", choices) }, words => at((int)words.Next()));

        /// <summary>One of some rows.</summary>
        public static CellType<TRow> Row<TRow>(Rows<TRow> rows) where TRow : TypedRow => new CellType<TRow>(
            new Declared("reference") { RefersTo = rows.Table }, words => rows.All[words.Next()]);

        /// <summary>A list.</summary>
        public static CellType<IReadOnlyList<T>> List<T>(CellType<T> item) => new CellType<IReadOnlyList<T>>(
            item.Declared.With($"list of {item.Declared.TypeName}", item.Declared), words => words.Many(item.Read));

        // A key is never null, and C# 7.3 cannot say so.
#pragma warning disable CS8714
        /// <summary>A map.</summary>
        public static CellType<IReadOnlyDictionary<TKey, T>> Map<TKey, T>(CellType<TKey> key, CellType<T> value) =>
            new CellType<IReadOnlyDictionary<TKey, T>>(
                key.Declared.With($"map of {key.Declared.TypeName} to {value.Declared.TypeName}", value.Declared),
                words =>
                {
                    int count = (int)words.Next();
                    var entries = new Dictionary<TKey, T>(count);
                    while (count-- > 0) entries[key.Read(words)] = value.Read(words);
                    return entries;
                });
#pragma warning restore CS8714

        /// <summary>A text, a row, a list or a map that may be blank.</summary>
        public static CellType<T> OrNull<T>(CellType<T> type) where T : class =>
            new CellType<T>(type.Declared.Optional(), type.Read);

        /// <summary>Any other value that may be blank.</summary>
        public static CellType<T?> Nullable<T>(CellType<T> type) where T : struct =>
            new CellType<T?>(type.Declared.Optional(), words => type.Read(words));

        static CellType<T> Of<T>(string typeName, Func<Words, T> read) => new CellType<T>(new Declared(typeName), read);
    }

    // What the library checks a field against.
    struct Declared
    {
        const Table NoTable = (Table)Tables.None;

        internal string TypeName, Choices;
        internal Table RefersTo;
        internal bool IsOptional;

        internal Declared(string typeName)
        {
            TypeName = typeName;
            Choices = "";
            RefersTo = NoTable;
            IsOptional = false;
        }

        internal Declared With(string typeName, Declared other) => new Declared(typeName)
        {
            Choices = Choices == "" ? other.Choices : Choices,
            RefersTo = RefersTo == NoTable ? other.RefersTo : RefersTo,
        };

        internal Declared Optional()
        {
            var it = this;
            it.IsOptional = true;
            return it;
        }
    }

    // Reads the words of a column, which the library's src/columns.rs describes.
    sealed class Words
    {
        internal long[] All = new long[1 << 12];
        internal int At;
        internal string[] Texts = Array.Empty<string>();

        internal long Next() => All[At++];

        internal double Number() => BitConverter.Int64BitsToDouble(Next());

        internal T[] Many<T>(Func<Words, T> read)
        {
            var items = new T[Next()];
            for (int at = 0; at < items.Length; at++) items[at] = read(this);
            return items;
        }

        internal void ReadTexts()
        {
            Texts = new string[Next()];
            int lengths = At, total = 0;
            for (int at = 0; at < Texts.Length; at++) total += (int)Next();
            var bytes = new byte[total];
            Buffer.BlockCopy(All, At * sizeof(long), bytes, 0, total);
            At += (total + 7) / 8;
            for (int at = 0, start = 0; at < Texts.Length; start += (int)All[lengths + at++])
                Texts[at] = Encoding.UTF8.GetString(bytes, start, (int)All[lengths + at]);
        }
    }
}
