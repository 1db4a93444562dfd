// The value of a cell.
using System;

namespace Enfilade
{
    /// <summary>
    /// The value of a cell, or an item of a list. Reading it as a number throws if it is of another
    /// type or too large. A blank reads as 0.
    /// </summary>
    public struct Value
    {
        // Its texts belong to the tables, and are not read again.
        readonly RawValue raw;

        internal Value(RawValue raw, NativeObject owner)
        {
            this.raw = raw;
            Text = Marshalling.Text(raw.Text, owner);
            SecondText = Marshalling.Text(raw.SecondText, owner);
        }

        /// <summary>Which of the members below hold it.</summary>
        public ValueKind Kind => raw.Kind;

        /// <summary>A number, rounded; or an item's weight or count.</summary>
        public float Number =>
            Kind == ValueKind.Nothing ? 0 : Native.enf_value_number(raw, out var it).Then(it);

        /// <summary><c>Number</c>, with all its digits.</summary>
        public double Number64 => double.IsNaN(raw.Number64) ? Number : raw.Number64;

        /// <summary>A whole number, a flag, or the length of a list.</summary>
        public int Integer =>
            Kind == ValueKind.Nothing ? 0 : Native.enf_value_integer(raw, out var it).Then(it);

        /// <summary><c>Integer</c>, however large.</summary>
        public long Integer64 => Kind == ValueKind.Integer ? raw.Integer64 : Integer;

        /// <summary>A date, in no time zone. It throws for any other value, and for a blank.</summary>
        public DateTime Date => Kind == ValueKind.Date
            ? new DateTime(1970, 1, 1).AddTicks(raw.Integer64 * TimeSpan.TicksPerSecond)
            : throw new EnfiladeException(ErrorCode.Invalid, "the value is not a date");

        /// <summary>A text, a choice, a file, a name, or a date in ISO 8601. Reading one makes a string.</summary>
        public string Text { get; }

        /// <summary>In a substitution, the row that fights in place of <c>Text</c>.</summary>
        public string SecondText { get; }

        /// <summary>In a point of a curve, the metres at which it has the factor <c>Number</c>.</summary>
        public float Distance => raw.Distance;
    }
}
