using System.IO;
using System.Linq;
using static Appetite.Tests.Check;

namespace Appetite.Tests
{
    /// <summary>The handler scripts that every binding plays.</summary>
    internal static class ScriptTests
    {
        public static void EveryScriptMakesTheCallsThatItLists()
        {
            string[] paths = Directory.GetFiles(ScriptPlayer.Folder, "*.txt");
            That(paths.Length > 0, "no script was found");
            foreach (string path in paths)
            {
                using var fixture = new Fixture();
                var player = new ScriptPlayer(fixture.Crowd);
                string[] script = File.ReadLines(path).Where(line => line != "" && line[0] != '#').ToArray();
                var transcript = script.Where(line => line[0] != '>').SelectMany(line => player.Play(line).Prepend(line));
                Equal(string.Join('\n', script.Prepend(path)), string.Join('\n', transcript.Prepend(path)));
                Equal("", fixture.TakeErrors());
            }
            System.Console.WriteLine($"{paths.Length} handler scripts");
        }
    }
}
