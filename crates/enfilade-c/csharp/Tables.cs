// A baked file: its rows, fields and values.
using System;

namespace Enfilade
{
    /// <summary>A loaded file. The numbers of its tables, rows, fields and tasks belong to it.</summary>
    public sealed class Tables : NativeObject
    {
        /// <summary>No row, field or task.</summary>
        public const uint None = uint.MaxValue;

        Tables(IntPtr made) : base(made) { }

        /// <summary>Loads a baked file, and checks all of it.</summary>
        public static Tables Load(byte[] bytes) =>
            new Tables(Native.enf_tables_load_checked(Native.Abi, bytes, Marshalling.Length(bytes), out var it).Then(it));

        /// <summary>
        /// A number for a name, in any spelling. It stands for a row, field or task in any tables,
        /// and depends on nothing but the name.
        /// </summary>
        public static uint Key(string name) =>
            Native.enf_key(Marshalling.Utf8(name), out var it).Then(it);

        /// <summary>The key of a table's name, which stands for that table through a swap.</summary>
        public static Table TableKey(string name) => (Table)Key(name);

        /// <summary>The library's version, such as 0.1.0.</summary>
        public static string LibraryVersion => Marshalling.Text(Native.enf_version());

        /// <summary>Another handle to the same tables, to be disposed of apart. It copies nothing.</summary>
        public Tables Clone() => new Tables(Native.enf_tables_clone(this, out var it).Then(it));

        /// <summary>How many tables there are: the built-in ones, and then the team's own.</summary>
        public uint TableCount => Native.enf_tables_table_count(this, out var it).Then(it);

        /// <summary>The table with this name, in any spelling.</summary>
        public Table FindTable(string name) =>
            Native.enf_tables_find_table(this, Marshalling.Utf8(name), out var it).Then(it);

        /// <summary>A table's name.</summary>
        public string TableName(Table table) =>
            Marshalling.Text(Native.enf_tables_table_name(this, table, out var it).Then(it), this);

        /// <summary>How many rows a table has. Numbered rows keep the sheet's order.</summary>
        public uint RowCount(Table table) =>
            Native.enf_tables_row_count(this, table, out var it).Then(it);

        /// <summary>The row with this name, in any spelling.</summary>
        public uint FindRow(Table table, string name) =>
            Native.enf_tables_find_row(this, table, Marshalling.Utf8(name), out var it).Then(it);

        /// <summary>The number of the row that a key stands for.</summary>
        public uint RowNumber(Table table, uint row) =>
            Native.enf_tables_row_number(this, table, row, out var it).Then(it);

        /// <summary>A row's name.</summary>
        public string RowName(Table table, uint row) =>
            Marshalling.Text(Native.enf_tables_row_name(this, table, row, out var it).Then(it), this);

        /// <summary>How many fields a table has, the team's own included.</summary>
        public uint FieldCount(Table table) =>
            Native.enf_tables_field_count(this, table, out var it).Then(it);

        /// <summary>The field with this name, in any spelling. Look it up once.</summary>
        public uint FindField(Table table, string name) =>
            Native.enf_tables_find_field(this, table, Marshalling.Utf8(name), out var it).Then(it);

        /// <summary>A field's name.</summary>
        public string FieldName(Table table, uint field) =>
            Marshalling.Text(Native.enf_tables_field_name(this, table, field, out var it).Then(it), this);

        /// <summary>The table whose rows a field names, or null if it names none.</summary>
        public Table? RefersTo(Table table, uint field)
        {
            Native.enf_tables_refers_to(this, table, field, out var it).Check();
            return (uint)it == None ? (Table?)null : it;
        }

        /// <summary>A row's value of a field.</summary>
        public Value GetValue(Table table, uint row, uint field)
        {
            var it = new RawValue { size = Size<RawValue>.Bytes };
            Native.enf_tables_value64(this, table, row, field, ref it).Check();
            return new Value(it, this);
        }

        /// <summary>One item of a list; or a name and its weight or count, a point, or a pair.</summary>
        public Value GetItem(Table table, uint row, uint field, uint item)
        {
            var it = new RawValue { size = Size<RawValue>.Bytes };
            Native.enf_tables_item64(this, table, row, field, item, ref it).Check();
            return new Value(it, this);
        }

        /// <summary>The key of one item of any map.</summary>
        public Value GetEntryKey(Table table, uint row, uint field, uint item)
        {
            var it = new RawValue { size = Size<RawValue>.Bytes };
            Native.enf_tables_entry_key(this, table, row, field, item, ref it).Check();
            return new Value(it, this);
        }

        /// <summary>The value that goes with <c>GetEntryKey</c>.</summary>
        public Value GetEntryValue(Table table, uint row, uint field, uint item)
        {
            var it = new RawValue { size = Size<RawValue>.Bytes };
            Native.enf_tables_entry_value(this, table, row, field, item, ref it).Check();
            return new Value(it, this);
        }

        /// <summary>How many different fallback tasks there are.</summary>
        public uint TaskCount => Native.enf_tables_task_count(this, out var it).Then(it);

        /// <summary>The fallback task with this name, in any spelling.</summary>
        public uint FindTask(string name) =>
            Native.enf_tables_find_task(this, Marshalling.Utf8(name), out var it).Then(it);

        /// <summary>A fallback task's name.</summary>
        public string TaskName(Key<KeyOf.Task> task) =>
            Marshalling.Text(Native.enf_tables_task_name(this, task.Value, out var it).Then(it), this);

        /// <summary>The row that fights in place of an archetype: its own, as a rule.</summary>
        public uint StandIn(Key<KeyOf.Archetype> archetype, Key<KeyOf.Difficulty> difficulty) =>
            Native.enf_tables_stand_in(this, archetype.Value, difficulty.Value, out var it).Then(it);

        /// <summary>
        /// One of the team's own numeric fields of an archetype, as a difficulty or <c>None</c>, its
        /// own modifiers and these ones scale it.
        /// </summary>
        public Value GetScaledValue(Key<KeyOf.Archetype> archetype, Key<KeyOf.Difficulty> difficulty, Key<KeyOf.Field> field, params uint[] modifiers)
        {
            var it = new RawValue { size = Size<RawValue>.Bytes };
            Native.enf_tables_scaled_value(this, archetype.Value, difficulty.Value, field.Value, modifiers, Marshalling.Length(modifiers), ref it).Check();
            return new Value(it, this);
        }

        /// <summary>An archetype's spread, with its own weapon or another.</summary>
        public Spread GetSpread(Key<KeyOf.Archetype> archetype, Key<KeyOf.Weapon>? weapon = null, Key<KeyOf.Difficulty>? difficulty = null,
            float unitsPerMetre = 1)
        {
            var it = new Spread { size = Size<Spread>.Bytes };
            Native.enf_spread_from_row(this, archetype.Value, weapon.OrNone(), difficulty.OrNone(), unitsPerMetre, ref it).Check();
            return it;
        }

        /// <summary>An archetype's tracking, with its own weapon or another.</summary>
        public Aim GetAim(Key<KeyOf.Archetype> archetype, Key<KeyOf.Weapon>? weapon = null, Key<KeyOf.Difficulty>? difficulty = null,
            float unitsPerMetre = 1)
        {
            var it = new Aim { size = Size<Aim>.Bytes };
            Native.enf_aim_from_row(this, archetype.Value, weapon.OrNone(), difficulty.OrNone(), unitsPerMetre, ref it).Check();
            return it;
        }

        /// <summary>The rules of a row of the Tickets table.</summary>
        public Rules GetRules(Key<KeyOf.Pool> pool, Key<KeyOf.Difficulty>? difficulty = null)
        {
            var it = new Rules { size = Size<Rules>.Bytes };
            Native.enf_rules_from_row(this, pool.Value, difficulty.OrNone(), ref it).Check();
            return it;
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.enf_tables_free(handle) == ErrorCode.Ok;
    }
}
