#nullable enable
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Appetite
{
    /// <summary>Values and strings are the same if they are equal. Other objects are only themselves, however they change.</summary>
    internal sealed class Sameness : IEqualityComparer<object?>
    {
        public static readonly Sameness Instance = new();

        public new bool Equals(object? one, object? other) => IsValue(one) ? one!.Equals(other) : ReferenceEquals(one, other);

        public int GetHashCode(object? it) => IsValue(it) ? it!.GetHashCode() : RuntimeHelpers.GetHashCode(it);

        private static bool IsValue(object? it) => it is System.ValueType or string;
    }
}
