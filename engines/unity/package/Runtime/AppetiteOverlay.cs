#nullable enable
using System.Linq;
using UnityEngine;

namespace Appetite
{
    /// <summary>Shows an agent's action and best scores above its head, as the main camera sees it.</summary>
    [AddComponentMenu("Appetite/Appetite Overlay"), RequireComponent(typeof(AppetiteAgent))]
    public sealed class AppetiteOverlay : MonoBehaviour
    {
        const float SecondsBetweenReadings = 0.2f;

        /// <summary>How far above the object's origin the text floats, in world units.</summary>
        public float height = 2;

        /// <summary>How many options are listed.</summary>
        [Min(0)] public int options = 4;

        readonly GUIContent content = new("");
        GUIStyle? style;
        float nextReading;

        void OnEnable() => nextReading = 0;

        void Update()
        {
            if (Time.unscaledTime < nextReading) return;
            nextReading = Time.unscaledTime + SecondsBetweenReadings;
            content.text = GetComponent<AppetiteAgent>().Agent is Agent agent
                ? string.Join("\n", ScoreText.Best(agent.Explain(), options).Select(ScoreText.Line).Prepend(ScoreText.Doing(agent)))
                : "";
        }

        void OnGUI()
        {
            var viewer = Camera.main;
            if (viewer == null || content.text == "") return;
            var point = viewer.WorldToScreenPoint(transform.position + Vector3.up * height);
            if (point.z <= 0) return;

            style ??= new GUIStyle(GUI.skin.box) { richText = false };
            var size = style.CalcSize(content);
            // The screen's y runs up, and the GUI's down.
            GUI.Box(new Rect(point.x - size.x / 2, Screen.height - point.y - size.y, size.x, size.y), content, style);
        }
    }
}
