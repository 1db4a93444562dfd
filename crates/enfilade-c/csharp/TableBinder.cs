// Checks and reads the tables, for the code from `enfilade export --to csharp`.
using System;

namespace Enfilade
{
    /// <summary>For generated code: makes the rows of each table.</summary>
    public sealed class TableBinder
    {
        // A handle of its own, so that the game may dispose of the one that it loaded.
        internal readonly Tables Source;
        internal readonly Words Words = new Words();

        /// <summary>One for these tables.</summary>
        public TableBinder(Tables tables) { Source = tables.Clone(); }

        /// <summary>The rows of a table of the team's own, with only their names so far.</summary>
        public Rows<TRow> Open<TRow>(string title, Func<TRow> make) where TRow : TypedRow
        {
            var table = Source.FindTable(title);
            return new Rows<TRow>(Source, table, Named(table, make));
        }

        /// <summary>The rows of a built-in table, with only their names and keys so far.</summary>
        public KeyedRows<TRow, TOf> Open<TRow, TOf>(Table table, Func<TRow> make) where TRow : KeyedRow<TOf>
        {
            var rows = Named(table, make);
            foreach (var row in rows) row.Key = Tables.Key(row.Name);
            return new KeyedRows<TRow, TOf>(Source, table, rows);
        }

        /// <summary>The fields of some rows.</summary>
        public Columns<TRow> Columns<TRow>(Rows<TRow> rows) where TRow : TypedRow =>
            new Columns<TRow>(this, rows.Table, rows.All);

        /// <summary>The fields of a table of constants.</summary>
        public Columns<TRow> Constants<TRow>(string title, TRow row)
        {
            var table = Source.FindTable(title);
            Names(table, isConstants: true);
            return new Columns<TRow>(this, table, new[] { row });
        }

        TRow[] Named<TRow>(Table table, Func<TRow> make) where TRow : TypedRow
        {
            var names = Names(table, isConstants: false);
            var rows = new TRow[names.Length];
            for (int at = 0; at < rows.Length; at++) (rows[at] = make()).Name = names[at];
            return rows;
        }

        string[] Names(Table table, bool isConstants)
        {
            Fetch((long[] words, UIntPtr room, out UIntPtr length) =>
                Native.enf_tables_bind_names(Source, table, isConstants ? 1u : 0u, words, room, out length));
            Words.ReadTexts();
            return Words.Texts;
        }

        // The words are kept from column to column, so that few have to be asked for twice.
        internal void Fetch(Marshalling.Lister<long> call)
        {
            ErrorCode code;
            while ((code = call(Words.All, Marshalling.Length(Words.All), out var length)) == ErrorCode.TooSmall)
                Words.All = new long[2 * (int)length];
            code.Check();
            Words.At = 0;
        }
    }

    /// <summary>For generated code: fills in the rows of one table, a field at a time.</summary>
    public sealed class Columns<TRow>
    {
        readonly TableBinder binder;
        readonly Table table;
        readonly TRow[] rows;

        internal Columns(TableBinder binder, Table table, TRow[] rows)
        {
            this.binder = binder;
            this.table = table;
            this.rows = rows;
        }

        /// <summary>Checks and reads one of the team's own fields.</summary>
        public void Read<T>(string field, CellType<T> type, Action<TRow, T> set) => Read(field, type, set, 0);

        /// <summary>Checks and reads a built-in field.</summary>
        public void ReadBuiltIn<T>(string field, CellType<T> type, Action<TRow, T> set) => Read(field, type, set, 1);

        void Read<T>(string field, CellType<T> type, Action<TRow, T> set, uint isBuiltIn)
        {
            var declared = type.Declared;
            var words = binder.Words;
            binder.Fetch((long[] all, UIntPtr room, out UIntPtr length) => Native.enf_tables_bind_column(
                binder.Source, table, Marshalling.Utf8(field), Marshalling.Utf8(declared.TypeName),
                Marshalling.Utf8(declared.Choices), declared.RefersTo, declared.IsOptional ? 1u : 0u, isBuiltIn,
                all, room, out length));
            words.At = 1 + rows.Length;
            words.ReadTexts();
            var values = words.Many(type.Read);
            for (int row = 0; row < rows.Length; row++)
                if (words.All[1 + row] >= 0) set(rows[row], values[words.All[1 + row]]);
        }
    }
}
