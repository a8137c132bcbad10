using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;

namespace Appetite.Tests
{
    /// <summary>Plays a script's commands through the public API.</summary>
    internal sealed class CasePlayer
    {
        private static readonly string[] Keys =
            "do agent action at awareness brain budget capacity dt facing fields file id inputs kind name on orders outcome priority queue radius seconds target text ticket value".Split(' ');

        private readonly Fixture fixture;
        private readonly Crowd crowd;
        private readonly string folder;
        private readonly Dictionary<(ulong Agent, ulong Ticket), Run> runs = new();
        private string? firstBrain;

        public CasePlayer(Fixture fixture, string folder)
        {
            this.fixture = fixture;
            crowd = fixture.Crowd;
            this.folder = folder;
            crowd.ActionStarted += run => Events.Add(("start", run, run.ExitReason));
            crowd.ActionEnded += (run, reason) => Events.Add(("end", run, reason));
            crowd.OrderDropped += order => Events.Add(("dropped", order, null));
            crowd.StepStarted += run =>
            {
                runs[(run.Agent.Id, run.Ticket)] = run;
                // A script has no event for the step that an action starts at.
                if (Events.LastOrDefault().Name != "start")
                {
                    Events.Add(("step", run, run.ExitReason));
                }
            };
        }

        public List<(string Name, Run Run, Reason? Reason)> Events { get; } = new();

        /// <summary>The object that stands for a target.</summary>
        public static string? Item(Json id) => id.Exists ? $"thing {id.Text}" : null;

        /// <summary>The object that the library gave for a target. A point has none, so it goes by its id.</summary>
        public static string? ItemOf(Agent agent, string? kind, object? item, ulong? id) =>
            kind is not null && id is not null && agent.Crowd.KindOf(kind).IsGrid ? $"thing {id}" : item as string;

        public Agent? AgentOf(Json line) => line["agent"].Exists ? crowd.FindAgent(line["agent"].Id) : null;

        /// <summary>Returns a tick's report, an explanation, or null.</summary>
        public object? Play(Json line)
        {
            Events.Clear();
            if (line.Members.Keys.Except(Keys).Any())
            {
                throw new AppetiteException(Status.Refused, "a key is unknown");
            }
            var agent = AgentOf(line);
            if (agent is null && line["agent"].Exists && line["do"].Text is not ("spawn" or "despawn" or "finish") && !line["ticket"].Exists)
            {
                throw new AppetiteException(Status.Refused, "the agent is unknown");
            }
            string kind = line["kind"].Text!, file = line["file"].Text!;
            bool isOn = line["on"].Text != "false";
            switch (line["do"].Text)
            {
                case "tick":
                    crowd.Budget = line["budget"].Exists ? (int)line["budget"].Id : null;
                    return crowd.Tick(line["dt"].Number);
                case "explain": return agent!.Explain();
                case "seed": crowd.SetSeed(line["value"].Id); break;
                case "brain": string name = crowd.AddBrain(BrainOf(line)); firstBrain ??= name; break;
                case "reload": crowd.Reload(BrainOf(line)); break;
                case "spawn": Set(crowd.Spawn(line["brain"].Text ?? firstBrain!, id: line["agent"].Id), line); break;
                case "despawn": agent?.Dispose(); break;
                case "set": Set(agent, line); break;
                case "target": Place(agent, kind, line); break;
                case "remove_target": Remove(agent, kind, Item(line["id"])); break;
                case "emit": Emit(kind, line); break;
                case "tell": agent!.Tell(kind, Item(line["id"])!, (float)line["radius"].Number); break;
                case "finish": Finish(agent, line); break;
                case "order" when line["priority"].Exists || line["queue"].Exists:
                    float? priority = line["priority"].Exists ? (float)line["priority"].Number : null;
                    agent!.GiveOrder(line["action"].Text!, TargetOf(agent!, line), priority, line["queue"].Text == "true");
                    break;
                case "order": agent!.Order(line["action"].Text!, TargetOf(agent!, line)); break;
                case "claim" when line["ticket"].Exists: RunOf(line).Claim(kind, Find(kind, line["id"])!); break;
                case "release" when line["ticket"].Exists: RunOf(line).Release(kind, Find(kind, line["id"])!); break;
                case "release": agent!.Release(kind, Find(kind, line["id"])!); break;
                case "claim": agent!.Claim(kind, Find(kind, line["id"])!); break;
                case "lock": agent!.IsLocked = isOn; break;
                case "pause": agent!.IsPaused = isOn; break;
                case "enable": agent!.SetEnabled(line["name"].Text!, isOn); break;
                case "bar": agent!.Bar(line["action"].Text!, line["seconds"].Number, TargetOf(agent!, line)); break;
                case "unbar" when agent is null: crowd.Unbar(kind, Find(kind, line["id"])); break;
                case "unbar": agent.Unbar(kind, Find(kind, line["id"])); break;
                case "reset_cooldown": agent!.ResetCooldown(line["action"].Text!); break;
                case "swap": agent!.Swap(line["brain"].Text!); break;
                case "cancel" when line["orders"].Text == "true": agent!.CancelAll(); break;
                case "cancel": agent!.Cancel(); break;
                case "wake": agent!.Wake(); break;
                case "save": crowd.Save().Write(fixture.PathOf(file)); break;
                case "load": crowd.Load(Save.Read(fixture.PathOf(file))); break;
                default: throw new NotSupportedException(line["do"].Text);
            }
            return null;
        }

        private static void Write(Json values, Action<string, float> set, Action<string, string> setNamed)
        {
            foreach (var (name, value) in values.Members)
            {
                if (value.IsName)
                {
                    setNamed(name, value.Text!);
                }
                else
                {
                    set(name, (float)value.Number);
                }
            }
        }

        public static Vector3? Vector(Json list)
        {
            float[] at = list.Items.Select(part => (float)part.Number).ToArray();
            return at.Length == 0 ? null : new Vector3(at[0], at[1], at.ElementAtOrDefault(2));
        }

        private Brain BrainOf(Json line)
        {
            var brain = line["text"].Text is string text ? Brain.Parse(text) : Brain.Load(Path.Combine(folder, line["file"].Text));
            return line["name"].Text is string name ? brain.WithName(name) : brain;
        }

        private void Set(Agent? agent, Json line)
        {
            Func<string, float> get = agent is null ? crowd.GetShared : agent.Get;
            Action<string, float> set = agent is null ? crowd.SetShared : agent.Set;
            Action<string, string> setNamed = agent is null ? crowd.SetShared : agent.Set;
            // A line is refused whole, so every name is tried first.
            line["inputs"].Members.Keys.ToList().ForEach(input => get(input));
            if (Vector(line["facing"]) is Vector3 facing)
            {
                agent!.Facing = facing;
            }
            Write(line["inputs"], set, setNamed);
            if (Vector(line["at"]) is Vector3 position)
            {
                agent!.Position = position;
            }
        }

        private void Emit(string kind, Json line)
        {
            var fields = new Dictionary<string, float>();
            Write(line["fields"], fields.Add, (field, name) => fields.Add(field, crowd.GetFieldValue(kind, field, name)));
            float awareness = line["awareness"].Exists ? (float)line["awareness"].Number : 1;
            var at = Vector(line["at"]) ?? throw new AppetiteException(Status.Refused, "`at` is missing");
            crowd.Emit(kind, Item(line["id"])!, at, (float)line["radius"].Number, awareness, fields, line["id"].Id);
        }

        private void Place(Agent? agent, string kind, Json line)
        {
            var item = Item(line["id"])!;
            var id = line["id"].Id;
            var target = agent?.SetGoal(kind, new Goal(item) { Id = id }) ?? crowd.AddTarget(kind, item, id);
            Write(line["fields"], target.Set, target.Set);
            if (Vector(line["at"]) is Vector3 position)
            {
                // Otherwise a target in a kind with `agents` would go on following its agent.
                target.PositionSource = null;
                target.SetPosition(position);
            }
            if (line["capacity"].Exists)
            {
                target.SetCapacity((int)line["capacity"].Id);
            }
        }

        private void Remove(Agent? agent, string kind, string? item)
        {
            switch (agent, item)
            {
                case (null, null): crowd.RemoveTargets(kind); break;
                case (null, _): crowd.FindTarget(kind, item)?.Dispose(); break;
                case (_, null): agent.RemoveGoals(kind); break;
                default: agent.RemoveGoal(kind, item); break;
            }
        }

        /// <summary>A script can name an id that stands for no object, such as a point's.</summary>
        private object? Find(string? kind, Json id) =>
            kind is null || !id.Exists || crowd.Find(kind, Item(id)!) is not null ? Item(id) : crowd.Placeholder(crowd.KindOf(kind).Of(id.Id), null);

        private object? TargetOf(Agent agent, Json line) =>
            Find(agent.Brain.Actions.FirstOrDefault(action => action.Name == line["action"].Text)?.Kind, line["target"]);

        private Run RunOf(Json line) => runs.GetValueOrDefault((line["agent"].Id, line["ticket"].Id));

        private void Finish(Agent? agent, Json line)
        {
            var run = line["ticket"].Exists ? RunOf(line) : agent!.Run.GetValueOrDefault();
            if (line["outcome"].Text == "failed")
            {
                run.Fail();
            }
            else
            {
                run.Done();
            }
        }
    }
}
