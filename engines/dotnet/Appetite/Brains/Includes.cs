#nullable enable
using System;
using System.Runtime.ExceptionServices;
using static Appetite.Native;

namespace Appetite
{
    /// <summary>Lets the native parser ask the game for included files.</summary>
    internal sealed unsafe class Includes
    {
        private static readonly Resolver Callback = Resolve;

        private readonly Func<string, string?>? resolver;
        private readonly Pins pins;
        private ExceptionDispatchInfo? failure;

        private Includes(Func<string, string?>? resolver, Pins pins)
        {
            this.resolver = resolver;
            this.pins = pins;
        }

        public static Brain Parse(string text, string path, Func<string, string?>? resolver)
        {
            CheckLibrary();
            using var pins = new Pins();
            var includes = new Includes(resolver, pins);
            using var userData = new UserData(includes);
            byte[] contents = Utf8(text);
            var status = appetite_brain_parse_with(Utf8(path), contents, contents.Length - 1, Callback, userData.Pointer, out var brain);
            includes.failure?.Throw();
            Check(status);
            return new Brain(brain);
        }

        [MonoPInvokeCallback(typeof(Resolver))]
        private static byte Resolve(IntPtr user, IntPtr path, IntPtr* contents, nint* length)
        {
            var includes = UserData.Of<Includes>(user);
            try
            {
                if (includes.resolver?.Invoke(Text(path)) is string text)
                {
                    byte[] bytes = Utf8(text);
                    *contents = (IntPtr)includes.pins.Add(bytes);
                    *length = bytes.Length - 1;
                    return Flag(true);
                }
            }
            catch (Exception error)
            {
                // An exception must not unwind through native code.
                includes.failure ??= ExceptionDispatchInfo.Capture(error);
            }
            return Flag(false);
        }
    }
}
