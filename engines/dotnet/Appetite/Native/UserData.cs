#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Appetite
{
    /// <summary>Passes an object to a static callback as the `user` pointer, for the length of one call.</summary>
    internal readonly struct UserData : IDisposable
    {
        public UserData(object user) => Pointer = GCHandle.ToIntPtr(GCHandle.Alloc(user));

        public IntPtr Pointer { get; }

        public static T Of<T>(IntPtr pointer) => (T)GCHandle.FromIntPtr(pointer).Target;

        public void Dispose() => GCHandle.FromIntPtr(Pointer).Free();
    }

    /// <summary>Has IL2CPP compile an entry point for a callback. IL2CPP matches the attribute by name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
