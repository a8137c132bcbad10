#nullable enable
using System.Collections.Generic;

namespace Appetite
{
    /// <summary>How agents and targets file their sensors.</summary>
    internal static class Sensors
    {
        public static void Set<T>(Dictionary<string, T> sensors, string name, T? read) where T : class
        {
            if (read is null)
            {
                sensors.Remove(Member.KeyOf(name));
            }
            else
            {
                sensors[Member.KeyOf(name)] = read;
            }
        }
    }
}
