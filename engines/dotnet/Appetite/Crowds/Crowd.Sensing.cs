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

        internal Member[] MembersOf(object source)
        {
            var type = source.GetType();
            return members.TryGetValue(type, out var found) ? found : members[type] = Member.Of(type);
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
                Check(appetite_crowd_explain(handle, agent.Id, SensorPointer, loan.Pointer, out explanation));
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
