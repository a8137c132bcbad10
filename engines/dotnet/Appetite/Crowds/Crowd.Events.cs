#nullable enable
using System;
using System.Collections.Generic;
using static Appetite.Native;

namespace Appetite
{
    // An event is matched with the game's objects at once, before a handler can remove them. Handlers then get one event at a time.
    public sealed unsafe partial class Crowd
    {
        private const int Batch = 32;

        private readonly Queue<(Moment Moment, Run Run, Reason Reason)> pending = new();
        private bool isDelivering;

        /// <summary>Any agent has started an action.</summary>
        public event Action<Run>? ActionStarted;

        /// <summary>Any agent has begun a step. An action's first step counts too.</summary>
        public event Action<Run>? StepStarted;

        /// <summary>Any agent's action has stopped.</summary>
        public event Action<Run, Reason>? ActionEnded;

        private enum Call { Start, Step, Update, End }

        /// <summary>Checks a command's status, and delivers the events that the command caused.</summary>
        internal void FinishCommand(Status status = Status.Ok)
        {
            Check(status);
            TakeEvents();
            Deliver();
        }

        private void TakeEvents()
        {
            var events = stackalloc Event[Batch];
            nint count;
            do
            {
                Check(appetite_crowd_take_events(Handle, events, sizeof(Event), Batch, out count));
                for (int index = 0; index < count; index++)
                {
                    Enqueue(events[index]);
                }
            }
            while (count == Batch);
        }

        private void Enqueue(in Event next)
        {
            if (next.Moment is not (Moment.Start or Moment.Step or Moment.End))
            {
                return;
            }
            var agent = agents[next.Run.Agent];
            var target = next.Run.Target == None ? null
                : agent.Run?.TargetRecord is { } running ? agent.LatestOf(running)
                : agent.Resolve(KindOf(next.Run.Kind), next.Run.Target);
            var run = new Run(agent, next, target, Names);
            agent.SetRun(next.Moment == Moment.End ? null : run);
            agent.StepIndex = (int)next.Run.StepIndex;
            pending.Enqueue((next.Moment, run, next.Reason));
        }

        private void Deliver()
        {
            if (isDelivering || pending.Count == 0)
            {
                return;
            }
            isDelivering = true;
            for (nint left = appetite_delivery_limit(pending.Count); left > 0 && pending.Count > 0; left--)
            {
                var (moment, run, reason) = pending.Dequeue();
                if (moment == Moment.Start)
                {
                    Dispatch(Call.Start, run);
                }
                Dispatch(moment == Moment.End ? Call.End : Call.Step, run, reason);
            }
            isDelivering = false;
        }

        /// <summary>Calls the agent's handlers and then the crowd's, and logs what they throw.</summary>
        private void Dispatch(Call call, in Run run, Reason reason = default, float seconds = 0)
        {
            var handlers = run.Agent.Handlers;
            for (int index = 0; index <= handlers.Length; index++)
            {
                try
                {
                    if (index < handlers.Length)
                    {
                        Dispatch(handlers[index], call, run, reason, seconds);
                    }
                    else if (call == Call.End)
                    {
                        ActionEnded?.Invoke(run, reason);
                    }
                    else if (call != Call.Update)
                    {
                        (call == Call.Start ? ActionStarted : StepStarted)?.Invoke(run);
                    }
                }
                catch (Exception error)
                {
                    Report(error);
                }
            }
        }

        private static void Dispatch(IActionHandler handler, Call call, in Run run, Reason reason, float seconds)
        {
            switch (call)
            {
                case Call.Start: handler.OnActionStart(run); break;
                case Call.Step: handler.OnStepStart(run); break;
                case Call.Update when run.IsCurrent: handler.OnActionUpdate(run, seconds); break;
                case Call.End: handler.OnActionEnd(run, reason); break;
            }
        }

        private void Report(Exception error)
        {
            try
            {
                Log(error);
            }
            catch (Exception failure)
            {
                Console.Error.WriteLine(new AggregateException(error, failure));
            }
        }
    }
}
