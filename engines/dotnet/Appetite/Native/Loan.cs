#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Appetite
{
    /// <summary>Lends an object to a static callback for the length of one call, as its `user` pointer.</summary>
    internal readonly struct Loan : IDisposable
    {
        public Loan(object user) => Pointer = GCHandle.ToIntPtr(GCHandle.Alloc(user));

        public IntPtr Pointer { get; }

        public static T Of<T>(IntPtr pointer) => (T)GCHandle.FromIntPtr(pointer).Target;

        public void Dispose() => GCHandle.FromIntPtr(Pointer).Free();
    }

    /// <summary>Has IL2CPP compile an entry point for a callback. It goes by the attribute's name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
