#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Appetite
{
    /// <summary>The one crowd that every agent and target is in. It lasts across scenes, until play ends.</summary>
    public static class AppetiteWorld
    {
        static readonly HashSet<CrowdMember> Members = new();
        static readonly Queue<CrowdMember> Changed = new();
        static Crowd? crowd;
        static BrainCache? brains;
        static Ticker? ticker;
        static bool isApplying, hasEnded;
        static volatile bool haveAllChanged;

        /// <summary>The crowd, with every enabled component in it: for shared inputs, budgets, saves and recording.</summary>
        /// <exception cref="AppetiteException">The native library could not be loaded.</exception>
        public static Crowd Crowd
        {
            get
            {
                ApplyChanges();
                return crowd ?? Begin();
            }
        }

        /// <summary>Whether the crowd ticks each frame. Turn this off to call <c>Crowd.Tick</c> yourself, as a turn-based game does.</summary>
        /// <remarks>The tick has the execution order -100. There is none while <c>Time.timeScale</c> is 0.</remarks>
        public static bool AutoTick { get; set; } = true;

        /// <summary>Loads a save. Components that the save lacks start afresh, and saved agents and targets that the scene lacks are dropped.</summary>
        /// <remarks>
        /// A save names a brain by its file's path or its asset's name, and by the agent's overrides. If the crowd has no brain of that name,
        /// as after a move, the agent keeps the brain that it has in the scene. Such a save is refused only if the scene has none of its agents.
        /// An action on a dropped target starts with a null <c>run.Target</c>, and ends in the next tick.
        /// </remarks>
        public static void Load(Save save)
        {
            ApplyChanges();
            Brains.RemoveAmbiguous();
            SaveLoader.Load(Crowd, save);
            RefreshAll();
        }

        /// <summary>Makes an object heard where it stands, as <see cref="Crowd.Emit"/> does. A kind that no agent's brain declares is heard by nobody.</summary>
        public static void Emit(string kind, GameObject source, float radius, float awareness = 1) =>
            Emit(kind, source, source.transform.position, radius, awareness);

        /// <summary>Makes a noise that has no object. Noises at the very same position add to the same memory.</summary>
        public static void Emit(string kind, Vector3 position, float radius, float awareness = 1) =>
            Emit(kind, position.ToNumerics(), position, radius, awareness);

        internal static BrainCache Brains => brains ??= new BrainCache(Crowd);

        /// <summary>Why the native library could not be loaded in this play, or null.</summary>
        internal static string? LibraryFailure { get; private set; }

        /// <summary>A sensor is running, and the crowd takes no commands.</summary>
        static bool IsSensing => crowd is { IsSensing: true };

        internal static void Add(CrowdMember member)
        {
            Members.Add(member);
            Changed.Enqueue(member);
            if (ticker == null && !hasEnded) ticker = Ticker.Create();
        }

        internal static void Remove(CrowdMember member)
        {
            Members.Remove(member);
            if (IsSensing) Changed.Enqueue(member);
            else member.Leave();
        }

        internal static void Refresh(CrowdMember member) => Changed.Enqueue(member);

        /// <summary>Only sets a flag, since Unity may call OnValidate from its loading thread.</summary>
        internal static void RefreshAll() => haveAllChanged = true;

        internal static void Reimported(AppetiteBrain asset)
        {
            brains?.Replace(asset);
            RefreshAll();
        }

        /// <summary>Without the native library, one error is logged and the components do nothing.</summary>
        internal static bool HasLibrary()
        {
            if (LibraryFailure != null) return false;
            try
            {
                Native.CheckLibrary();
                return true;
            }
            catch (AppetiteException refusal)
            {
                LibraryFailure = refusal.Message;
                Debug.LogError(ConsoleText.Plain(LibraryFailure), ticker);
                return false;
            }
        }

        internal static bool IsTickedBy(Ticker candidate) => candidate == ticker;

        /// <summary>Applies queued changes. Components join here, because AddComponent enables a component before its fields can be set.</summary>
        internal static void ApplyChanges()
        {
            if (isApplying || hasEnded || IsSensing) return;
            if (!HasLibrary())
            {
                Changed.Clear();
                return;
            }
            isApplying = true;
            while (Changed.Count > 0 || haveAllChanged)
            {
                if (Changed.Count > 0)
                {
                    Apply(Changed.Dequeue());
                    continue;
                }
                haveAllChanged = false;
                foreach (var member in Members) Changed.Enqueue(member);
            }
            isApplying = false;
        }

        static void Apply(CrowdMember member)
        {
            try
            {
                if (Members.Contains(member)) member.Apply();
                else member.Leave();
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, member);
            }
        }

        static void Emit(string kind, object item, Vector3 position, float radius, float awareness)
        {
            if (hasEnded || !HasLibrary()) return;
            Crowd.NameChecker.Add(kind, Native.Sort.Kind, "AppetiteWorld.Emit");
            if (Brains.Declares(kind)) Crowd.Emit(kind, item, position.ToNumerics(), radius, awareness);
        }

        static Crowd Begin()
        {
            crowd = new Crowd { Log = Debug.LogException, Warn = warning => Debug.LogWarning(ConsoleText.Plain(warning)) };
            Application.quitting += End;
            return crowd;
        }

        /// <summary>Comes before any object is destroyed, so every action ends in a whole scene.</summary>
        static void End()
        {
            Application.quitting -= End;
            hasEnded = true;
            crowd?.Dispose();
        }

        /// <summary>With domain reload off, statics are left over from the last play.</summary>
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void Reset()
        {
            Members.Clear();
            Changed.Clear();
            crowd = null;
            brains = null;
            hasEnded = false;
            LibraryFailure = null;
            AutoTick = true;
        }
    }
}
