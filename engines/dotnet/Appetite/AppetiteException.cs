#nullable enable
using System;

namespace Appetite
{
    /// <summary>Appetite has refused something, and so changed nothing.</summary>
    public sealed class AppetiteException : Exception
    {
        internal AppetiteException(Status status, string message) : base(message) => Status = status;

        /// <summary>The sort of refusal.</summary>
        public Status Status { get; }
    }

    /// <summary>How a call went. Later versions may add failures.</summary>
    public enum Status
    {
        /// <summary>The call worked.</summary>
        Ok,
        /// <summary>Something was missing.</summary>
        NullPointer,
        /// <summary>Text was not valid.</summary>
        BadText,
        /// <summary>A number, a time or a facing made no sense.</summary>
        BadArgument,
        /// <summary>An array was too short.</summary>
        ShortBuffer,
        /// <summary>An unknown name or target, an id in use, a full target, a value that is measured.</summary>
        Refused,
        /// <summary>A brain has mistakes. The message shows each with its line.</summary>
        BadBrain,
        /// <summary>A save is damaged, too new, or needs a brain that the crowd lacks.</summary>
        BadSave,
        /// <summary>A file could not be read or written, threads could not be started, or the native library could not be loaded.</summary>
        System,
        /// <summary>The crowd is in the middle of something, such as asking a sensor.</summary>
        Busy,
        /// <summary>A fault in Appetite. The crowd can then only be disposed of.</summary>
        Internal,
    }
}
