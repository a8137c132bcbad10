#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Appetite
{
    /// <summary>Holds arrays still while the native library points into them.</summary>
    internal sealed class Pins : IDisposable
    {
        private readonly List<GCHandle> pins = new();

        public IntPtr Add(Array array)
        {
            var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            pins.Add(pin);
            return pin.AddrOfPinnedObject();
        }

        public IntPtr Add(string? text) => text is null ? IntPtr.Zero : Add(Native.Utf8(text));

        public void Dispose()
        {
            pins.ForEach(pin => pin.Free());
            pins.Clear();
        }
    }
}
