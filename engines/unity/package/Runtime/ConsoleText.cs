#nullable enable
using System.Text.RegularExpressions;

namespace Appetite
{
    /// <summary>The Console reads every message as rich text, and cannot be told not to.</summary>
    internal static class ConsoleText
    {
        /// <summary>Breaks up whatever looks like a tag, with a space that has no width.</summary>
        public static string Plain(string text) => Regex.Replace(text, "<(?=[/#A-Za-z])", "<\u200B");
    }
}
