#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Appetite.Native;

namespace Appetite
{
    // Asking the game for values. One sensor that throws is logged, and spoils nothing else.
    public sealed unsafe partial class Crowd
    {
        // The delegate is kept so that its pointer stays valid.
        private static readonly Sensor Callback = Fetch;
        private static readonly IntPtr SensorPointer = Marshal.GetFunctionPointerForDelegate(Callback);

        private readonly Dictionary<Type, Member[]> members = new();
        // Logged afterwards, so that the log may use the crowd.
        private readonly Queue<Exception> sensorErrors = new();

        internal bool IsSensing { get; private set; }

        /// <summary>Counts the spells of sensing, so that an agent can tell whether its notes are of this one.</summary>
        internal long Round { get; private set; }

        internal Spelling Spelling { get; } = new();

        internal Member[] MembersOf(object source, Sort sort)
        {
            var type = source.GetType();
            if (!members.TryGetValue(type, out var found))
            {
                members[type] = found = Member.Of(type);
                foreach (var member in found)
                {
                    Spelling.Note(member.Name, sort, member.Title);
                }
            }
            return found;
        }

        /// <summary>Files a sensor among an agent's or a target's, or with null takes it out.</summary>
        internal void SetSensor<T>(Dictionary<string, T> sensors, string name, Sort sort, T? read) where T : class
        {
            if (read is null)
            {
                sensors.Remove(Member.KeyOf(name));
                return;
            }
            sensors[Member.KeyOf(name)] = read;
            Spelling.Note(name, sort, "SetSensor");
        }

        /// <summary>Refuses commands until the result is disposed of.</summary>
        internal Sensing Sense() => new(this);

        internal bool TryRead<T>(Func<T>? read, out T value) where T : struct
        {
            value = default;
            if (read is null)
            {
                return false;
            }
            try
            {
                value = read();
                return true;
            }
            catch (Exception error)
            {
                sensorErrors.Enqueue(error);
                return false;
            }
        }

        internal Explanation Explain(Handle handle, Agent agent)
        {
            IntPtr explanation;
            using (Sense())
            {
                agent.Note(handle);
                using var loan = new Loan(this);
                Check(appetite_crowd_explain(handle, agent.Id, Callback, loan.Pointer, out explanation));
            }
            return new Explanation(explanation, ItemOf);
        }

        [MonoPInvokeCallback(typeof(Sensor))]
        private static float Fetch(IntPtr user, Sense* sense)
        {
            var crowd = Loan.Of<Crowd>(user);
            try
            {
                return crowd.agents[sense->Agent].Fetch(*sense);
            }
            catch (Exception error)
            {
                crowd.sensorErrors.Enqueue(error);
                return sense->LastSet;
            }
        }

        /// <summary>Waits for a tick that has agents, since by then a scene has added its brains.</summary>
        private void CheckSpelling()
        {
            if (!Spelling.HasWork || Count == 0)
            {
                return;
            }
            foreach (string warning in Spelling.TakeWarnings(Handle, Names, minds.Values))
            {
                try
                {
                    Warn(warning);
                }
                catch (Exception error)
                {
                    Report(error);
                }
            }
        }

        private void ReadDue(nint count)
        {
            for (int index = 0; index < count; index++)
            {
                Guard(agents[due[index]], (agent, handle) => agent.Read(handle));
            }
            for (int index = 0; count > 0 && index < targets.Count; index++)
            {
                if (targets[index] is { IsAlive: true, IsDynamic: true } target && (target.Owner is null || Array.BinarySearch(due, 0, (int)count, target.Owner.Id) >= 0))
                {
                    Guard(target, (it, handle) => it.Read(handle));
                }
            }
        }

        private void Read(Target target)
        {
            using (Sense())
            {
                Guard(target, (it, handle) => it.Read(handle));
            }
        }

        /// <summary>The crowd may refuse what was read, as it does a position that is not finite.</summary>
        private void Guard<T>(T source, Action<T, Handle> read)
        {
            try
            {
                read(source, Handle);
            }
            catch (AppetiteException error)
            {
                sensorErrors.Enqueue(error);
            }
        }

        internal readonly struct Sensing : IDisposable
        {
            private readonly Crowd crowd;

            public Sensing(Crowd crowd)
            {
                this.crowd = crowd;
                crowd.IsSensing = true;
                crowd.Round++;
            }

            public void Dispose()
            {
                crowd.IsSensing = false;
                while (crowd.sensorErrors.TryDequeue(out var error))
                {
                    crowd.Report(error);
                }
            }
        }
    }
}
