using System;
using System.Linq;
using System.Reflection;
using StandIns;

namespace Appetite.Tests
{
    /// <summary>Runs each public method of each <c>*Tests</c> class in a play session of its own.</summary>
    static class Program
    {
        /// <param name="arguments">Nothing, or for <see cref="LibraryTests"/> the cause that the library must fail with.</param>
        static int Main(string[] arguments)
        {
            if (arguments.Length > 0) return Passes("without a library", () => LibraryTests.PlayWithout(arguments[0])) ? 0 : 1;
            var tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests"))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToList();
            var failures = tests.Count(test => !Passes(test.Name, () => test.Invoke(null, null)));
            Console.WriteLine($"Unity, against stand-ins: {tests.Count - failures} passed, {failures} failed");
            return failures == 0 && tests.Count > 0 ? 0 : 1;
        }

        static bool Passes(string name, Action test)
        {
            Engine.Errors.Clear();
            Engine.Warnings.Clear();
            Engine.EnterPlayMode();
            try
            {
                test();
            }
            catch (Exception thrown)
            {
                Engine.Errors.Add((thrown.InnerException ?? thrown).ToString());
            }
            Engine.ExitPlayMode();
            Project.Clear();
            foreach (var error in Engine.Errors) Console.WriteLine($"FAILED {name}: {error}");
            return Engine.Errors.Count == 0;
        }
    }
}
