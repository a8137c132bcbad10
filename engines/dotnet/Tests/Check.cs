using System;
using System.Collections.Generic;

namespace Appetite.Tests
{
    internal static class Check
    {
        public static void Equal<T>(T want, T got)
        {
            That(EqualityComparer<T>.Default.Equals(want, got), $"\n  want {want}\n  got  {got}");
        }

        public static void Holds(string part, string text) => That(text.Contains(part), $"\"{part}\" is not in \"{text}\"");

        public static void That(bool holds, string message = "it does not hold")
        {
            if (!holds)
            {
                throw new InvalidOperationException(message);
            }
        }

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        public static void Refuses(Status status, Action action) => Equal(status, Throws<AppetiteException>(action).Status);
    }
}
