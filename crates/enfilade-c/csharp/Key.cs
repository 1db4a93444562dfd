// Keys that know what they name, so that an attack's cannot be spawned.
using System;

namespace Enfilade
{
    /// <summary>
    /// The key of one kind of name. A plain key or a row's number becomes one, but a key of another
    /// kind does not. Generated code has one for each name.
    /// </summary>
    public readonly struct Key<TOf> : IEquatable<Key<TOf>>
    {
        /// <summary>The plain key, for a struct or an array.</summary>
        public uint Value { get; }

        Key(uint value) { Value = value; }

        /// <summary>Takes a plain key, or a row's number.</summary>
        public static implicit operator Key<TOf>(uint value) => new Key<TOf>(value);

        /// <summary>Whether they are of one name.</summary>
        public static bool operator ==(Key<TOf> a, Key<TOf> b) => a.Value == b.Value;

        /// <summary>Whether they are of different names.</summary>
        public static bool operator !=(Key<TOf> a, Key<TOf> b) => a.Value != b.Value;

        /// <inheritdoc/>
        public bool Equals(Key<TOf> other) => this == other;

#pragma warning disable CS8765 // C# 7.3 cannot mark it as nullable.
        /// <inheritdoc/>
        public override bool Equals(object other) => other is Key<TOf> key && this == key;
#pragma warning restore CS8765

        /// <inheritdoc/>
        public override int GetHashCode() => (int)Value;
    }

    /// <summary>What a key can name.</summary>
    public static class KeyOf
    {
        /// <summary>A row of Archetypes.</summary>
        public enum Archetype { }

        /// <summary>A row of Weapons.</summary>
        public enum Weapon { }

        /// <summary>A row of Tickets.</summary>
        public enum Pool { }

        /// <summary>A row of Attacks.</summary>
        public enum Attack { }

        /// <summary>A row of Difficulties.</summary>
        public enum Difficulty { }

        /// <summary>A row of Modifiers.</summary>
        public enum Modifier { }

        /// <summary>A fallback task.</summary>
        public enum Task { }

        /// <summary>A field of Archetypes.</summary>
        public enum Field { }

        internal static uint OrNone<TOf>(this Key<TOf>? key) => key?.Value ?? Tables.None;
    }
}
