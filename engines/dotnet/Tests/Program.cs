using System;
using System.Linq;
using System.Reflection;

namespace Appetite.Tests
{
    /// <summary>Runs each public static method of each class named "…Tests". Start it in the repository's root.</summary>
    internal static class Program
    {
        private static int Main()
        {
            var tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            using var fixture = new Fixture();
            try
            {
                test.Invoke(null, test.GetParameters().Length == 0 ? null : new object[] { fixture });
                Check.Equal("", fixture.TakeErrors());
                return true;
            }
            catch (Exception error)
            {
                Console.WriteLine($"FAILED {test.Name}: {error.InnerException ?? error}\n");
                return false;
            }
        }
    }
}
