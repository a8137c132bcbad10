#nullable enable
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Appetite
{
    /// <summary>Compares structs and strings by value, and other objects by reference, so that a changed object is still found.</summary>
    internal sealed class ItemComparer : IEqualityComparer<object?>
    {
        public static readonly ItemComparer Instance = new();

        public new bool Equals(object? left, object? right) => IsValue(left) ? left!.Equals(right) : ReferenceEquals(left, right);

        public int GetHashCode(object? item) => IsValue(item) ? item!.GetHashCode() : RuntimeHelpers.GetHashCode(item);

        private static bool IsValue(object? item) => item is System.ValueType or string;
    }
}
