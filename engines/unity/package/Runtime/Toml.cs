#nullable enable
using System.Globalization;
using System.Linq;

namespace Appetite
{
    /// <summary>Writes values as TOML, whatever is in them and whatever the player's locale.</summary>
    internal static class Toml
    {
        public static string Text(string text) => $"\"{string.Concat(text.Select(Escape))}\"";

        public static string Number(float number) =>
            float.IsNaN(number) ? "nan" : number.ToString("G9", CultureInfo.InvariantCulture).Replace("Infinity", "inf");

        public static string Numbers(params float[] numbers) => $"[{string.Join(", ", numbers.Select(Number))}]";

        static string Escape(char letter) =>
            char.IsControl(letter) || letter == '"' || letter == '\\' ? $"\\u{(int)letter:X4}" : letter.ToString();
    }
}
