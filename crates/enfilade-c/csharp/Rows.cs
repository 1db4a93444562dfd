// The tables and rows of the code from `enfilade export --to csharp`.
using System.Collections;
using System.Collections.Generic;

// C# 7.3 cannot mark a missing row as nullable.
#pragma warning disable CS8603

namespace Enfilade
{
    /// <summary>A generated row.</summary>
    public abstract class TypedRow
    {
        /// <summary>Its name, as the designer spelled it.</summary>
        public string Name { get; internal set; } = "";

        /// <summary>Its name.</summary>
        public override string ToString() => Name;
    }

    /// <summary>A generated row of a built-in table.</summary>
    public abstract class KeyedRow<TOf> : TypedRow
    {
        /// <summary>The key of its name, for a director.</summary>
        public Key<TOf> Key { get; internal set; }
    }

    /// <summary>The rows of one table, in its own order.</summary>
    public class Rows<TRow> : IReadOnlyList<TRow> where TRow : TypedRow
    {
        internal readonly Tables Source;
        internal readonly Table Table;
        internal readonly TRow[] All;

        internal Rows(Tables source, Table table, TRow[] all)
        {
            Source = source;
            Table = table;
            All = all;
        }

        /// <summary>How many there are.</summary>
        public int Count => All.Length;

        /// <summary>The row at a position.</summary>
        public TRow this[int position] => All[position];

        /// <summary>The row with this name, in any spelling; null if there is none.</summary>
        public TRow Find(string name) =>
            Native.enf_tables_find_row(Source, Table, Marshalling.Utf8(name), out var row) == ErrorCode.Ok
                ? All[row] : null;

        /// <inheritdoc/>
        public IEnumerator<TRow> GetEnumerator() => ((IEnumerable<TRow>)All).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => All.GetEnumerator();
    }

    /// <summary>The rows of a built-in table.</summary>
    public sealed class KeyedRows<TRow, TOf> : Rows<TRow> where TRow : KeyedRow<TOf>
    {
        internal KeyedRows(Tables source, Table table, TRow[] all) : base(source, table, all) { }

        /// <summary>The row with this key. It throws if there is none, or for a row's number or an unset key.</summary>
        public TRow this[Key<TOf> key] => key.Value >> 31 == 1
            ? All[Source.RowNumber(Table, key.Value)]
            : throw new EnfiladeException(ErrorCode.Invalid, $"{key.Value} is not a key");
    }
}
