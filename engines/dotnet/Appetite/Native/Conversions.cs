#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Appetite
{
    // What the generated declarations and their callers need: text, flags, sizes and statuses.
    internal static unsafe partial class Native
    {
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw LastError(status);
            }
        }

        public static AppetiteException LastError(Status status) => new(status, Text(appetite_last_error()));

        /// <summary>UTF-8 that ends in a NUL.</summary>
        public static byte[] Utf8(string text) =>
            text is null ? throw new ArgumentNullException(nameof(text))
            : text.Contains('\0') ? throw new AppetiteException(Status.BadText, "text may not hold a NUL")
            : Encoding.UTF8.GetBytes(text + '\0');

        public static string Text(IntPtr text) => OptionalText(text) ?? "";

        public static string? OptionalText(IntPtr text) => text == IntPtr.Zero ? null : Marshal.PtrToStringUTF8(text);

        public static ulong? OptionalId(ulong id) => id == None ? null : id;

        public static Vector3? OptionalPoint(byte exists, Point point) => exists != 0 ? (Vector3)point : null;

        public static Reason? OptionalReason(Reason reason) => reason == 0 ? null : reason;

        public static string[] ReadTexts(IntPtr* texts, nint count) => ReadArray(count, index => Text(texts[index]));

        public static byte Flag(bool isOn) => isOn ? (byte)1 : (byte)0;

        /// <summary>A zeroed struct whose first field, `Size`, is set.</summary>
        public static T Sized<T>() where T : unmanaged
        {
            T value = default;
            *(int*)&value = sizeof(T);
            return value;
        }

        public static T[] ReadArray<T>(nint count, Func<int, T> read)
        {
            var items = new T[count];
            for (int index = 0; index < items.Length; index++)
            {
                items[index] = read(index);
            }
            return items;
        }

        public delegate Status Lister<T>(T* items, nint capacity, out nint count) where T : unmanaged;

        /// <summary>Calls a native function for the length of its list, and again for the items.</summary>
        public static T[] ReadList<T>(Lister<T> list) where T : unmanaged
        {
            var status = list(null, 0, out nint length);
            var items = status == Status.ShortBuffer ? new T[length] : Array.Empty<T>();
            fixed (T* first = items)
            {
                Check(items.Length > 0 ? list(first, length, out _) : status);
            }
            return items;
        }

        /// <summary>A `float[3]`. Runtimes differ in how they align a Vector3.</summary>
        public struct Point
        {
            public float X, Y, Z;

            public static implicit operator Point(Vector3 vector) => new() { X = vector.X, Y = vector.Y, Z = vector.Z };

            public static implicit operator Vector3(Point point) => new(point.X, point.Y, point.Z);
        }
    }
}
