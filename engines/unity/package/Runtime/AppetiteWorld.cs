#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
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
        public static Crowd Crowd
        {
            get
            {
                ApplyChanges();
                return crowd ?? Begin();
            }
        }

        /// <summary>Whether the crowd ticks each frame. Turn this off to call <c>Crowd.Tick</c> yourself, as a turn-based game does.</summary>
        public static bool AutoTick { get; set; } = true;

        /// <summary>Loads a save. Components that the save lacks start afresh, and saved agents and targets that the scene lacks are dropped.</summary>
        public static void Load(Save save)
        {
            var present = Crowd.Agents;
            Crowd.Load(save, dropsUnknownTargets: true);
            foreach (var absent in Crowd.Agents.Except(present)) absent.Dispose();
            RefreshAll();
        }

        /// <summary>Makes an object heard where it stands, as <see cref="Crowd.Emit"/> does. A kind that no agent's brain declares is heard by nobody.</summary>
        public static void Emit(string kind, GameObject source, float radius, float awareness = 1) =>
            Emit(kind, source, source.transform.position, radius, awareness);

        /// <summary>Makes a noise that has no object. Noises at the very same position add to the same memory.</summary>
        public static void Emit(string kind, Vector3 position, float radius, float awareness = 1) =>
            Emit(kind, position.ToNumerics(), position, radius, awareness);

        internal static BrainCache Brains => brains ??= new BrainCache(Crowd);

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

        internal static bool IsTickedBy(Ticker candidate) => candidate == ticker;

        /// <summary>Applies queued changes. Components join here, because AddComponent enables a component before its fields can be set.</summary>
        internal static void ApplyChanges()
        {
            if (isApplying || hasEnded || IsSensing) return;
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
            if (hasEnded) return;
            Crowd.NameChecker.Add(kind, Native.Sort.Kind, "AppetiteWorld.Emit");
            if (Brains.Declares(kind)) Crowd.Emit(kind, item, position.ToNumerics(), radius, awareness);
        }

        static Crowd Begin()
        {
            Application.quitting += End;
            return crowd = new Crowd { Log = Debug.LogException, Warn = warning => Debug.LogWarning(ConsoleText.Plain(warning)) };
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
            AutoTick = true;
        }
    }
}
