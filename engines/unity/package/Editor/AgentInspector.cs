#nullable enable
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Appetite
{
    /// <summary>An agent's fields and, in play mode, its action, orders, inputs, senses and live scores.</summary>
    [CustomEditor(typeof(AppetiteAgent)), CanEditMultipleObjects]
    internal sealed class AgentInspector : Editor
    {
        const int MostOptions = 20;

        GUIStyle? plain;
        string[] header = { };
        ExplainedOption[] options = { };

        public override bool RequiresConstantRepaint() => Application.isPlaying;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (!Application.isPlaying) return;
            // Unity lays out and paints in two calls, which must draw the same controls.
            if (Event.current.type == EventType.Layout) Read(((AppetiteAgent)target).Agent);
            EditorGUILayout.Space();
            foreach (var line in header) Label(line);
            foreach (var option in options) Draw(option);
        }

        void Read(Agent? agent)
        {
            header = new[] { AppetiteWorld.LibraryFailure ?? "Not in the crowd: it is disabled, or has no working brain." };
            options = new ExplainedOption[0];
            if (agent == null) return;
            var explanation = agent.Explain();
            header = new[] { $"Doing: {ScoreText.Doing(agent)}", explanation.Summary }
                .Concat(ScoreText.Orders(agent))
                // A lazy value is not kept, so only the considerations below can show it.
                .Concat(agent.Brain.Inputs.Where(input => !input.IsLazy && !input.IsMeasured).Select(input => ScoreText.Input(agent, input)))
                .Concat(explanation.Measures.Select(measure => measure.ToString()))
                .Concat(explanation.Sights.Select(ScoreText.Sight))
                .Concat(ScoreText.Memories(agent).Take(MostOptions))
                .ToArray();
            options = ScoreText.Best(explanation, MostOptions).ToArray();
        }

        void Draw(ExplainedOption option)
        {
            Label(ScoreText.Line(option));
            EditorGUI.ProgressBar(EditorGUILayout.GetControlRect(), float.IsNaN(option.Score) ? 0 : Mathf.Clamp01(option.Score), "");
            EditorGUI.indentLevel++;
            if (option.Because != null) Label(option.Because);
            foreach (var consideration in option.Considerations)
                Label($"{consideration.Label}: {ScoreText.Number(consideration.Value)} scores {ScoreText.Number(consideration.Score)}");
            foreach (var measure in option.Measures) Label(measure.ToString());
            EditorGUI.indentLevel--;
        }

        void Label(string text) =>
            EditorGUILayout.LabelField(text, plain ??= new GUIStyle(EditorStyles.label) { richText = false, wordWrap = true });
    }
}
