#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Appetite
{
    // Which native library is called, and whether it can be.
    internal static partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "appetite_c";
#endif
#if APPETITE_UNITY
        private const string Advice = "If the package was just installed or updated, restart Unity. "
            + "Otherwise see that its Plugins folder has a library for this system and CPU, and that the library's Inspector enables it here.";
#else
        private const string Advice = "Put the appetite_c library of this version of Appetite, built for this system and CPU, beside the program.";
#endif

        private static bool isChecked;

        /// <summary>Comes before any call that needs no handle. A static constructor would hide the message in another exception.</summary>
        public static void CheckLibrary()
        {
            if (isChecked)
            {
                return;
            }
            try
            {
                if (appetite_abi_version() != AbiVersion)
                {
                    throw Unusable("is from another version of Appetite", $"Its ABI is {appetite_abi_version()}, and not {AbiVersion}.");
                }
#if !ENABLE_IL2CPP
                // An older library has the same ABI, and lacks the newer functions. IL2CPP does not support this call.
                Marshal.PrelinkAll(typeof(Native));
#endif
                isChecked = true;
            }
            catch (EntryPointNotFoundException cause)
            {
                throw Unusable("is from another version of Appetite", cause.Message);
            }
            catch (Exception cause) when (cause is DllNotFoundException or BadImageFormatException)
            {
                throw Unusable($"could not be loaded on this {RuntimeInformation.ProcessArchitecture} CPU", cause.Message);
            }
        }

        private static AppetiteException Unusable(string problem, string cause) =>
            new(Status.System, $"Appetite's native library {problem}. {Advice}\nThe cause: {cause}");
    }
}
