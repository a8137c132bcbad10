#nullable enable
using System;
using System.Runtime.ExceptionServices;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>A crowd's state, by name. It outlives patches to the brains and to Appetite.</summary>
    public sealed unsafe class Save : IDisposable
    {
        private static readonly Remapper Callback = Remap;

        internal Save(IntPtr pointer) => Handle = new Handle(pointer, appetite_save_free);

        internal Handle Handle { get; }

        /// <summary>Reads what <see cref="ToBytes"/> gave, and refuses it if it is damaged.</summary>
        public static Save FromBytes(ReadOnlySpan<byte> bytes)
        {
            CheckLibrary();
            fixed (byte* first = bytes)
            {
                Check(appetite_save_from_bytes(first, bytes.Length, out var save));
                return new Save(save);
            }
        }

        /// <summary>Reads what <see cref="Write"/> wrote.</summary>
        public static Save Read(string path)
        {
            CheckLibrary();
            Check(appetite_save_read(Utf8(path), out var save));
            return new Save(save);
        }

        /// <summary>The save as bytes, for your own save file.</summary>
        public byte[] ToBytes() => ReadList((byte* bytes, nint capacity, out nint count) => appetite_save_to_bytes(Handle, bytes, capacity, out count));

        /// <summary>Replaces a file atomically: whatever happens, it holds either the old save or the new.</summary>
        public void Write(string path) => Check(appetite_save_write(Handle, Utf8(path)));

        /// <summary>The same save with other ids.</summary>
        /// <param name="newId">Gives the new id for a kind and an old id. The kind is null for an agent.</param>
        public Save Remap(Func<string?, ulong, ulong> newId)
        {
            ExceptionDispatchInfo? failure = null;
            using var userData = new UserData(new Func<string?, ulong, ulong>((kind, id) =>
            {
                try
                {
                    return newId(kind, id);
                }
                catch (Exception error)
                {
                    // An exception must not unwind through native code.
                    failure ??= ExceptionDispatchInfo.Capture(error);
                    return id;
                }
            }));
            var status = appetite_save_remap(Handle, Callback, userData.Pointer, out var pointer);
            var save = status == Status.Ok ? new Save(pointer) : null;
            if (failure is not null)
            {
                save?.Dispose();
                failure.Throw();
            }
            return save ?? throw LastError(status);
        }

        /// <summary>Frees the save.</summary>
        public void Dispose() => Handle.Dispose();

        [MonoPInvokeCallback(typeof(Remapper))]
        private static ulong Remap(IntPtr user, IntPtr kind, ulong id) => UserData.Of<Func<string?, ulong, ulong>>(user)(OptionalText(kind), id);
    }
}
