#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Appetite
{
    /// <summary>Loads a save into the scene's agents, even if their brains have been moved, renamed or overridden since.</summary>
    internal static class SaveLoader
    {
        public static void Load(Crowd crowd, Save save)
        {
            var present = crowd.Agents.ToDictionary(agent => agent, agent => agent.Brain.Name);
            var aliases = new List<string>();
            try
            {
                LoadWithAliases(crowd, save, aliases);
                foreach (var agent in crowd.Agents)
                {
                    if (!present.TryGetValue(agent, out var brain)) agent.Dispose();
                    else if (agent.IsAlive && aliases.Contains(agent.Brain.Name)) agent.Swap(brain);
                }
            }
            finally
            {
                aliases.ForEach(crowd.RemoveBrain);
            }
        }

        /// <summary>For each brain that the crowd lacks, the present brain of one of its agents is added under the saved name.</summary>
        static void LoadWithAliases(Crowd crowd, Save save, List<string> aliases)
        {
            try
            {
                crowd.Load(save, dropsUnknownTargets: true);
            }
            catch (AppetiteException refusal) when (MissingBrain(refusal) != null)
            {
                var heirs = AgentsByBrain(save).ToDictionary(ids => ids.Key, ids => ids.Select(crowd.FindAgent).FirstOrDefault(agent => agent != null));
                if (heirs.Values.All(heir => heir == null)) throw;
                foreach (var (name, heir) in heirs.Where(pair => !crowd.HasBrain(pair.Key)))
                {
                    using var alias = heir?.Brain.WithName(name) ?? Blank(name);
                    aliases.Add(crowd.AddBrain(alias));
                }
                crowd.Load(save, dropsUnknownTargets: true);
            }
        }

        /// <summary>Only a crowd that has loaded a save can say what is in it.</summary>
        static ILookup<string, ulong> AgentsByBrain(Save save)
        {
            using var scratch = new Crowd();
            while (true)
            {
                try
                {
                    scratch.Load(save);
                    return scratch.Agents.ToLookup(agent => agent.Brain.Name, agent => agent.Id);
                }
                catch (AppetiteException refusal) when (MissingBrain(refusal) is string name)
                {
                    using var blank = Blank(name);
                    scratch.AddBrain(blank);
                }
            }
        }

        /// <summary>The native library gives the name only in its message.</summary>
        static string? MissingBrain(AppetiteException refusal)
        {
            var match = Regex.Match(refusal.Message, "the brain `(.*)`, which the crowd lacks", RegexOptions.Singleline);
            return refusal.Status == Status.BadSave && match.Success ? match.Groups[1].Value : null;
        }

        static Brain Blank(string name) => Brain.Parse($"name = {Toml.Text(name)}\nactions.idle = {{}}");
    }
}
