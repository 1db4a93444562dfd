// The exception that an error code becomes.
using System;

namespace Enfilade
{
    /// <summary>A call was refused.</summary>
    public sealed class EnfiladeException : Exception
    {
        /// <summary>Why.</summary>
        public ErrorCode Code { get; }

        internal EnfiladeException(ErrorCode code, string message) : base(message) { Code = code; }
    }

    static class Errors
    {
        internal static void Check(this ErrorCode code)
        {
            if (code == ErrorCode.Ok) return;
            throw new EnfiladeException(code, Marshalling.Text(Native.enf_last_error()));
        }

        internal static T Then<T>(this ErrorCode code, T value)
        {
            code.Check();
            return value;
        }
    }
}
