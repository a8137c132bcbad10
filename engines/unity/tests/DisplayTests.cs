using System.Linq;
using StandIns;
using UnityEngine;
using static Appetite.Tests.Helpers;

namespace Appetite.Tests
{
    static class DisplayTests
    {
        public static void TheInspectorShowsTheActionAndLiveScoresAsPlainText()
        {
            Food("<b>pie</b>");
            var npc = Npc(Import(), 90);
            var inspector = new AgentInspector { target = npc.Component };
            string Shown() => string.Join("\n", Engine.Paint(inspector.OnInspectorGUI).Select(item => item.text));
            Engine.Frames();
            Contains("Doing: eat <b>pie</b>", Shown());
            Contains($"hunger: {90:0.00} scores {0.9:0.00}", Shown());
            npc.hunger = 60;
            Engine.Frames(5);
            Contains($"{0.6:0.00}  eat", Shown());
            npc.Component.enabled = false;
            Contains("Not in the crowd", Shown());
            Engine.ExitPlayMode();
            Equal("", Shown());
        }

        public static void TheInspectorWarnsOfAKindThatNoBrainDeclares()
        {
            var pie = Food();
            var inspector = new TargetInspector { target = pie };
            Contains("declares its kind", Engine.Paint(inspector.OnInspectorGUI).Single().text);
            Npc(Import(), 90);
            Engine.Frames();
            Equal("Claims: 1", Engine.Paint(inspector.OnInspectorGUI).Single().text);
        }

        public static void TheOverlayFloatsAboveTheHeadOfAnAgentInView()
        {
            Food("<b>pie</b>");
            var npc = Npc(Import(), 90);
            npc.gameObject.AddComponent<AppetiteOverlay>().options = 1;
            npc.transform.position = new Vector3(200, 100, 5);
            Engine.Frames(4);
            Equal(0, Engine.Paint().Count);

            new GameObject("camera") { tag = "MainCamera" }.AddComponent<Camera>();
            var (place, text) = Engine.Paint().Single();
            Equal($"eat <b>pie</b>\n{0.9:0.00}  eat <b>pie</b>", text);
            Equal((200f, Screen.height - 102f), (place.x + place.width / 2, place.y + place.height));
            npc.transform.position = new Vector3(200, 100, -5);
            Equal(0, Engine.Paint().Count);
        }
    }
}
