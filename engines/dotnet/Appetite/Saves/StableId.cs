#nullable enable
using System.Text;

namespace Appetite
{
    /// <summary>Ids that are the same in every run of a game, so that a save finds its objects again.</summary>
    public static class StableId
    {
        /// <summary>The id for a name, such as an object's path. A crowd's own numbering never reaches such an id.</summary>
        public static ulong Of(string name)
        {
            // FNV-1a. Saves depend on it, so it can never change.
            ulong hash = 0xCBF29CE484222325;
            foreach (byte next in Encoding.UTF8.GetBytes(name))
            {
                hash = unchecked((hash ^ next) * 0x100000001B3);
            }
            return (hash >> 2) | (1UL << 62);
        }
    }
}
