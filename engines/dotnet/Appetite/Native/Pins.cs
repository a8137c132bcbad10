#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Appetite
{
    /// <summary>Pins arrays while the native library points into them.</summary>
    internal sealed unsafe class Pins : IDisposable
    {
        private readonly List<GCHandle> pins = new();

        public T* Add<T>(T[] array) where T : unmanaged
        {
            var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            pins.Add(pin);
            return (T*)pin.AddrOfPinnedObject();
        }

        public IntPtr Add(string? text) => text is null ? IntPtr.Zero : (IntPtr)Add(Native.Utf8(text));

        public void Dispose()
        {
            pins.ForEach(pin => pin.Free());
            pins.Clear();
        }
    }
}
