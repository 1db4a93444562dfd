// Error codes, and the exception that they become.
using System;

namespace Enfilade
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorCode : uint
    {
        /// <summary>The call succeeded.</summary>
        Ok = 0,
        /// <summary>A pointer or an object is null.</summary>
        Null = 1,
        /// <summary>The object was freed, or the enemy, target or member is gone.</summary>
        Stale = 2,
        /// <summary>The library is older than this binding, and lacks a field that is set.</summary>
        Size = 3,
        /// <summary>A value is out of range, or a text is not UTF-8.</summary>
        Invalid = 4,
        /// <summary>There is no such row, field, item, task, weapon, attack or recorded position.</summary>
        NotFound = 5,
        /// <summary>The tables or the save are damaged, of another kind, or too new.</summary>
        BadFile = 6,
        /// <summary>The buffer is too small. The length that it needs was written.</summary>
        TooSmall = 7,
        /// <summary>No handles are left.</summary>
        Exhausted = 8,
        /// <summary>A bug in Enfilade. The object that it struck can only be freed.</summary>
        Internal = 9,
    }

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
