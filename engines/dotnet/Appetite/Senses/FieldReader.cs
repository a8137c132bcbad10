#nullable enable
using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Appetite
{
    /// <summary>Reads a field by its place in its object. Reflection would box each value, and IL2CPP cannot compile a getter at run time.</summary>
    internal static unsafe class FieldReader
    {
        public static T Read<T>(object source, int offset) where T : unmanaged
        {
            fixed (byte* start = &new Alias { Source = source }.Contents!.First)
            {
                return *(T*)(start + offset);
            }
        }

        /// <summary>No runtime gives a field's offset, so this writes a mark into the field of a blank object, and looks for the mark.</summary>
        [System.Diagnostics.CodeAnalysis.SuppressMessage("Usage", "CA1816", Justification = "The blank was never constructed.")]
        public static int OffsetOf(Type owner, FieldInfo field)
        {
            const long Ones = 0x0101010101010101;
            object blank = RuntimeHelpers.GetUninitializedObject(owner);
            GC.SuppressFinalize(blank);
            // No byte of a mark is 0, so the first nonzero byte is the field's first, in either byte order.
            field.SetValue(blank, Type.GetTypeCode(field.FieldType) switch
            {
                TypeCode.Single => BitConverter.Int32BitsToSingle(unchecked((int)Ones)),
                TypeCode.Double => BitConverter.Int64BitsToDouble(Ones),
                TypeCode.Int32 when field.FieldType.IsEnum => Enum.ToObject(field.FieldType, unchecked((int)Ones)),
                TypeCode.Int32 => unchecked((int)Ones),
                _ => (object)true,
            });
            int offset = 0;
            while (Read<byte>(blank, offset) == 0)
            {
                offset++;
            }
            return offset;
        }

        /// <summary>Stands for Unsafe.As, which netstandard2.1 lacks.</summary>
        [StructLayout(LayoutKind.Explicit)]
        private struct Alias
        {
            [FieldOffset(0)] public object? Source;
            [FieldOffset(0)] public Contents? Contents;
        }

        private sealed class Contents
        {
            public byte First;
        }
    }
}
