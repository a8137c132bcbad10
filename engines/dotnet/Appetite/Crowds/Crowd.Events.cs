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

        /// <summary>Any agent's waiting order could not start. The run names its action and target, and is never current.</summary>
        public event Action<Run>? OrderDropped;

        private enum Call { Start, Step, Update, End, Drop }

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
            if (next.Moment is not (Moment.Start or Moment.Step or Moment.End or Moment.Dropped))
            {
                return;
            }
            var agent = agents[next.Run.Agent];
            // A dropped order is no part of the running action.
            bool isOfRun = next.Moment != Moment.Dropped;
            var target = next.Run.Target == None ? null
                : isOfRun && agent.Run?.TargetRecord is { } running ? agent.LatestOf(running)
                : agent.RecordOf(KindOf(next.Run.Kind), next.Run.Target);
            var run = new Run(agent, next, target, Names);
            pending.Enqueue((next.Moment, run, next.Reason));
            if (isOfRun)
            {
                agent.SetRun(next.Moment == Moment.End ? null : run);
                agent.StepIndex = (int)next.Run.StepIndex;
            }
            // An order that is outscored goes back on the list.
            if (agent.HasOrderedTargets || next.Reason == Reason.Outscored)
            {
                agent.SyncOrderedTargets();
            }
            if (next is { Moment: Moment.End, Reason: Reason.Done } && target is not null)
            {
                agent.ForgetGoalIfConsumed(target.Identity);
            }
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
                Dispatch(moment switch { Moment.End => Call.End, Moment.Dropped => Call.Drop, _ => Call.Step }, run, reason);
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
                    else
                    {
                        Raise(call, run, reason);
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
                case Call.Drop: handler.OnOrderDropped(run); break;
            }
        }

        private void Raise(Call call, in Run run, Reason reason)
        {
            switch (call)
            {
                case Call.Start: ActionStarted?.Invoke(run); break;
                case Call.Step: StepStarted?.Invoke(run); break;
                case Call.End: ActionEnded?.Invoke(run, reason); break;
                case Call.Drop: OrderDropped?.Invoke(run); break;
            }
        }

        /// <summary>Nothing interrupts an exit step, so one that nobody hears of would hold its agent for ever.</summary>
        private void FinishUnheardExit(in Run run)
        {
            if (run.ExitReason is not null && run.Agent.Handlers.Length == 0 && StepStarted is null && !run.FinishesByItself)
            {
                run.Done();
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
